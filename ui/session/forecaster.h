#pragma once

#include "core/views/outlook.h"
#include "ui/session/job.h"

#include <QDeadlineTimer>

#include <optional>

namespace offsetlab {

class Timeline;

/// Keeps every group's outlook for a while, and works it out afresh for as long as it is asked for.
class Forecaster : public QObject {
    Q_OBJECT

public:
    explicit Forecaster(const Timeline& timeline);

    /// None while the first one is being worked out.
    std::optional<Outlook> outlook(GroupId group, bool isPlaying);
    /// For a frame that has time to spare.
    void renewIfDueWithin(Millis time);
    /// The run is no longer the one that was played ahead.
    void forget();
    void finish() { m_job.finish(); }

signals:
    /// One that could not be given when it was asked for is ready.
    void renewed();

private:
    bool expiresWithin(Millis time, bool isPlaying) const;
    void renew();

    const Timeline& m_timeline;
    Job m_job;
    Outlooks m_outlooks;
    Millis m_madeAt{};
    /// The scenario's next action, of which they know nothing.
    Millis m_validUntil = never;
    QDeadlineTimer m_fresh;
    bool m_wasRead = false;
    bool m_isLate = false;
};

} // namespace offsetlab
