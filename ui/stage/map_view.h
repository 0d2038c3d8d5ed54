#pragma once

#include "core/views/topic_map.h"
#include "ui/kit/spoken.h"
#include "ui/kit/text_line.h"
#include "ui/session/ui_context.h"
#include "ui/stage/map_layout.h"

#include <QTimer>

namespace offsetlab {

/// One topic from far away: a cell for each group and partition. A click opens a cell's log, and pointing at one offers
/// to crash its owner.
class MapView : public QWidget, public Spoken {
    Q_OBJECT

public:
    /// It is built for one number of partitions and one set of groups.
    MapView(const UiContext& context, TopicId topic, std::vector<GroupId> groups, QWidget* parent = nullptr);

    TopicId topic() const { return m_topic; }
    const TopicMap& map() const { return m_map; }
    /// Of one group, or of all of them. Empty for a group that is not on it.
    QRectF rectOf(PartitionId partition, std::optional<GroupId> group) const;
    QString spoken() const override;
    QSize sizeHint() const override;

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    using Place = MapLayout::Place;

    MapLayout layoutIn(QSize room) const;
    const MapCell& cellAt(Place place) const;
    SelectedLag selectionAt(Place place) const;
    /// The selected cell, or else the one that was last in focus.
    std::optional<Place> cursor() const;
    QString describe(Place place) const;
    void refresh();
    void open();
    void offerOwnerOf(std::optional<Place> place);

    UiContext m_context;
    TopicId m_topic;
    std::vector<GroupId> m_groups;
    TopicMap m_map;
    MapLayout m_layout;
    /// A click waits to see whether it is the first of two, or the second would land on another view.
    QTimer m_opening{this};
    QTimer m_hovering{this};
    std::optional<Place> m_underPointer;
    QWidget* m_offer = nullptr;
    TextLine* m_offerNote = nullptr;
    std::optional<ConsumerId> m_offered;
    Place m_offeredAt;
};

} // namespace offsetlab
