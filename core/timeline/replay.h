#pragma once

#include "core/timeline/checkpoints.h"
#include "core/timeline/landmarks.h"

#include <cstdint>
#include <optional>

namespace offsetlab {

/// Gets to any moment of a run. Nothing runs backwards: it takes the checkpoint before that and replays the actions.
class Replay {
public:
    explicit Replay(Keep keep);

    /// Stands before anything has happened, in a run that has been played up to `reached`.
    void start(const Scenario& scenario, Millis reached);
    /// Changes to the run of another scenario, which is at `clock`, and keeps what the two share.
    void follow(const Scenario& scenario, Clock clock);
    /// Gives back what the run held, and stands before anything has happened.
    void abandon();
    /// Goes to the last checkpoint by `time`, if that brings it nearer.
    void rewindFor(Millis time);
    /// Plays forward until it gets there or has done that much work, and returns the work.
    std::int64_t play(Millis time, std::int64_t workLimit) { return play(m_main, time, workLimit); }
    /// `journal` has gained one call, which is of this very moment.
    std::shared_ptr<CallReply> receive(const Journal& journal);
    /// Takes back the gestures of this moment that came after `event`, until finishMoment().
    void showUpTo(const Event& event);
    void finishMoment();
    /// Plays ahead out of sight, to find the landmarks up to reached(); and frees what an edit has left behind.
    void survey(std::int64_t workLimit);

    Millis reached() const { return m_reached; }
    bool isSurveyed() const { return m_surveyed >= m_reached && !m_checkpoints.holdsDropped(); }
    const ActionLog& log() const { return m_log; }
    const Playback& playback() const { return m_main.playback; }
    const Checkpoints& checkpoints() const { return m_checkpoints; }
    const Landmarks& landmarks() const { return m_landmarks; }

private:
    /// A playback, and how far it has come since it was last worth a checkpoint.
    struct Cursor {
        Playback playback;
        Millis since = playback.now();
        std::int64_t work = 0;
    };

    bool onlyAddsGestures(const ActionLog& log, Clock clock) const;
    void forgetFrom(Millis time);
    void restore(Millis time);
    std::int64_t play(Cursor& cursor, Millis time, std::int64_t workLimit);

    Keep m_keep;
    /// The scenario as far as it decides the world at time 0.
    Scenario m_setUp;
    ActionLog m_log;
    Journal m_journal;
    Cursor m_main;
    bool m_isPartway = false;
    Millis m_reached{0};
    Checkpoints m_checkpoints;
    Landmarks m_landmarks;
    /// The landmarks are complete up to here, and no checkpoint lies beyond.
    Millis m_surveyed{-1};
    std::optional<Cursor> m_surveyor;
};

} // namespace offsetlab
