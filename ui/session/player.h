#pragma once

#include "core/events/cue.h"
#include "core/events/importance.h"
#include "core/settings/limits.h"
#include "ui/session/job.h"
#include "ui/session/playback_clock.h"

#include <QDeadlineTimer>

#include <cstdint>
#include <functional>
#include <optional>
#include <set>

namespace offsetlab {

class Session;

/// What stops the clock by itself.
struct PauseRule {
    std::set<Cue::Kind> cues;
    /// So that a class can predict what is about to happen.
    bool tickBefore = false;
};

/// Moves a session forward: against the wall clock, or in steps.
class Player : public QObject {
    Q_OBJECT

public:
    /// Stops the clock without pausing, for as long as a drag or a question lasts.
    class Hold {
        Q_DISABLE_COPY_MOVE(Hold)

    public:
        explicit Hold(Player& player);
        ~Hold();

    private:
        Player& m_player;
    };

    explicit Player(Session& session);

    bool isPlaying() const { return m_playing; }
    bool isHeld() const { return m_holds > 0; }
    double speed() const { return m_clock.speed(); }
    std::optional<double> speedReached() const { return m_clock.speedReached(); }
    const PauseRule& pauseRule() const { return m_pauseRule; }
    Millis stop() const { return m_stop; }

    void setPlaying(bool playing);
    void setSpeed(double speed);
    void setPauseRule(PauseRule rule);
    /// The clock goes no further than this, until another scene is opened.
    void setStop(Millis time) { m_stop = time; }

    /// Pauses after `showWhy`, which sees the clock as stopped already.
    void halt(const std::function<void()>& showWhy);

    void stepTick();
    void stepToEvent(Importance least);
    /// Lets this much of the wall clock pass, as a frame does.
    void playFor(Millis elapsed);
    /// Plays forward to `time` at once, with the banner that playing would have left.
    void skipTo(Millis time, const std::function<void(Millis now)>& onProgress = {});
    /// The same, and nothing is left to be seen on its way.
    void cutTo(Millis time);

signals:
    void cut();
    void playbackChanged();
    void speedReachedChanged();
    /// Someone wanted the clock to go on, and it stands at its stop.
    void heldAtStop();

private:
    void runFrame(Millis elapsed);
    void playFrame(Millis elapsed);
    /// Returns the cue that has stopped it short, if one has.
    std::optional<Cue> advanceWatchfully(Millis time, const QDeadlineTimer& budget);
    std::int64_t mostStored() const;
    void updateClock();
    Millis now() const;
    Millis tick() const;

    Session& m_session;
    PlaybackClock m_clock;
    bool m_playing = false;
    int m_holds = 0;
    Millis m_stop = longestRun;
    PauseRule m_pauseRule;
};

} // namespace offsetlab
