#pragma once

#include "ui/workspace/stage_page.h"

#include <QScrollArea>
#include <QTimer>

#include <optional>

namespace offsetlab {

class Traffic;
class WireLayer;

/// The Logs view: producers, logs, consumers and the world from left to right, joined by wires.
class LogsPage : public StagePage {
    Q_OBJECT

public:
    LogsPage(const UiContext& context, QWidget* parent);

    void prune() override;
    /// In a crowded scene, the groups after the first follow one by one, between events.
    void fill() override;
    int naturalHeight() const override;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    /// How the groups' cards make do with the room that there is.
    struct Fit {
        bool isCompact = false;
        /// The world goes below each group, and not beside it.
        bool isStacked = false;
    };

    QWidget* makeHeading(const QString& title, const QString& gloss, std::optional<Scope> adds) const;
    QLayout* makeProducers();
    QLayout* makeTopics();
    QLayout* makeGroups();
    WidgetList::Made makeTopic(std::size_t id);
    WidgetList::Made makeGroup(std::size_t id) const;
    WidgetList::Keys groupKeys() const;
    Fit fit() const;
    void fitColumns();
    void revealFocus() const;

    Traffic* m_traffic;
    QTimer m_remainder{this};
    std::optional<WidgetList> m_producers;
    std::optional<WidgetList> m_topics;
    std::optional<WidgetList> m_groups;
    QScrollArea* m_stage = nullptr;
    QScrollArea* m_groupColumn = nullptr;
    QWidget* m_worldHeading = nullptr;
    WireLayer* m_wires = nullptr;
};

} // namespace offsetlab
