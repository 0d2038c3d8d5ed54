#pragma once

#include "core/views/trips.h"
#include "ui/session/ui_context.h"

#include <deque>
#include <functional>

namespace offsetlab {

/// What is seen to travel on the stage: one thing at a time, in the order in which it happened. The run itself is
/// there already, so whatever cannot be shown in time is left out.
class Traffic : public QObject {
    Q_OBJECT

public:
    /// Make it before the widgets that ask it, so that it hears of each change first.
    Traffic(const UiContext& context, std::function<bool(const Trip&)> isOnStage, QObject* parent);

    /// They set out together, as the records of one poll do.
    std::span<const Trip> moving() const;
    /// From 0 to 1, eased.
    double progress() const;
    /// Whether such a trip of the group's has yet to arrive: any, or else one with that record.
    bool awaits(Trip::Kind kind, GroupId group, TopicPartition partition, std::optional<Offset> record = {}) const;

signals:
    void moved();
    /// Something has arrived, or been given up.
    void landed();
    void revoked(offsetlab::GroupId group, offsetlab::TopicPartition partition);

private:
    using Convoy = std::vector<Trip>;

    void startAfresh();
    void takeNewTrips();
    void admit(Convoy convoy);
    void advance(Millis elapsed);
    Millis duration() const;

    UiContext m_context;
    std::function<bool(const Trip&)> m_isOnStage;
    TripWatcher m_watcher;
    /// The first is moving.
    std::deque<Convoy> m_convoys;
    /// Of the way, and not of the time, so that a change of pace does not make it jump.
    double m_share = 0;
};

} // namespace offsetlab
