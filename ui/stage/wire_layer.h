#pragma once

#include "core/views/wire.h"
#include "ui/stage/log_view.h"
#include "ui/stage/traffic.h"

#include <map>

namespace offsetlab {

/// Lies over the Logs view. It joins each producer to its logs and each track to its owner, and carries the traffic.
class WireLayer : public QWidget {
    Q_OBJECT

public:
    /// The cards that are there at the moment.
    struct Ends {
        std::map<ProducerId, const QWidget*> producers;
        std::map<TopicId, const LogView*> logs;
        std::map<ConsumerId, const QWidget*> consumers;
    };

    /// A wire as it is drawn.
    struct Drawn {
        /// One of these two is set.
        std::optional<ProducerId> producer;
        std::optional<GroupId> group;
        TopicPartition partition;
        Wire wire;
        QPointF from;
        QPointF to;
        /// How much of the way it goes, from 0 to 1.
        double reach = 1;

        bool operator==(const Drawn&) const = default;
    };

    WireLayer(const UiContext& context, std::function<Ends()> ends, const Traffic& traffic, QWidget* parent);

    std::vector<Drawn> wires() const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    /// A wire lets go of one owner before it reaches for the next.
    struct Motion {
        Wire shown;
        double reach = 1;
        bool letsGo = false;
    };

    void follow();
    void advance(Millis elapsed);
    void repaintWhatChanged();
    void repaintTraffic();
    void addProducers(const Ends& ends, std::vector<Drawn>& wires) const;
    void addTracks(const Ends& ends, const LogView& log, std::vector<Drawn>& wires) const;
    /// The part of a widget that is in sight, in this one's coordinates. What is scrolled away comes to the edge.
    QRectF placeOf(const QWidget& widget) const;
    void paintWire(QPainter& painter, const Drawn& wire) const;
    /// Each moving thing, and the box that it is in now.
    std::vector<std::pair<const Trip*, QRectF>> travellers() const;

    UiContext m_context;
    std::function<Ends()> m_ends;
    const Traffic& m_traffic;
    std::map<std::pair<GroupId, TopicPartition>, Motion> m_motions;
    std::vector<Drawn> m_painted;
    QRegion m_travelled;
};

} // namespace offsetlab
