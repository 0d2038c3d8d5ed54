#pragma once

#include "ui/narration/storyteller.h"

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

namespace offsetlab {

/// Plays a timeline against the wall clock. Widgets read its world, and change it only through perform().
class Session : public QObject {
    Q_OBJECT

public:
    enum class Start : std::uint8_t { Playing, Paused };

    Session(Scenario scenario, Start start, QObject* parent = nullptr);

    const Timeline& timeline() const { return m_timeline; }
    const World& world() const { return m_timeline.world(); }
    Sentence banner() const;
    bool isPlaying() const { return m_playing; }
    bool isHeld() const { return m_held; }
    double speed() const { return m_speed; }

    void open(Scenario scenario, Start start);
    /// Back to time 0, without the gestures.
    void restart();
    void perform(const Action& action);

    void setPlaying(bool playing);
    /// Stops the clock without pausing, for as long as a drag lasts.
    void setHeld(bool held);
    void setSpeed(double speed);
    void stepTick();
    void stepToEvent(Importance least);
    /// Gets to `time` at once, with the banner that playing would have left.
    void skipTo(Millis time);

signals:
    /// The ids of the present world are about to lose their meaning.
    void aboutToOpen();
    void opened();
    /// At most once a frame, however many ticks ran.
    void changed();
    void performed(const offsetlab::Action& action);
    void playbackChanged();

private:
    void runFrame();
    void updateTimer();
    void followEvents();
    Millis nextTick() const;

    Timeline m_timeline;
    Storyteller m_storyteller;
    bool m_playing = false;
    bool m_held = false;
    /// When the last gesture was made.
    std::optional<Millis> m_gestureTime;
    double m_speed = 1;
    QTimer m_frameTimer;
    QElapsedTimer m_sinceLastFrame;
    /// Simulated milliseconds that the wall clock has earned and no tick has yet spent.
    double m_owed = 0;
};

} // namespace offsetlab
