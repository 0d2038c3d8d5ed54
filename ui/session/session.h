#pragma once

#include "core/views/outlook.h"
#include "ui/text/storyteller.h"
#include "ui/session/cast.h"

#include <QDeadlineTimer>
#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

namespace offsetlab {

/// What stops the clock by itself.
struct PauseRule {
    std::set<Cue::Kind> cues;
    /// So that a class can predict what is about to happen.
    bool tickBefore = false;
};

/// Plays a timeline against the wall clock. Widgets read its world, and change it only through the commands here.
///
/// A command that may change the cast deletes the panels, so a panel must queue such a call.
class Session : public QObject {
    Q_OBJECT

public:
    /// A scenario with a clock always starts paused, at its time.
    enum class Start : std::uint8_t { Playing, Paused };
    using Editing = std::function<void(Timeline&)>;

    /// Stops the clock without pausing, for as long as a drag or a question lasts.
    class Hold {
        Q_DISABLE_COPY_MOVE(Hold)

    public:
        explicit Hold(Session& session);
        ~Hold();

    private:
        Session& m_session;
    };

    Session(Scenario scenario, Start start, QObject* parent = nullptr);

    const Timeline& timeline() const { return m_timeline; }
    const World& world() const { return m_timeline.world(); }
    Sentence banner() const;
    bool isPlaying() const { return m_leader->m_playing; }
    bool isHeld() const { return m_leader->m_holds > 0; }
    double speed() const { return m_leader->m_speed; }
    /// Set while the machine does not keep up with speed().
    std::optional<double> speedReached() const { return m_leader->m_speedReached; }
    const PauseRule& pauseRule() const { return m_pauseRule; }
    /// Why an action would be refused now, if it would.
    std::optional<Refusal> refusalOf(const Action& action) const;
    /// Kept for a while, and worked out afresh for as long as it is asked for.
    const Outlook& outlook(GroupId group) const;

    void open(Scenario scenario, Start start);
    /// Puts another state of the same scene in place, paused and with nothing to undo.
    void restage(Scenario scenario);
    /// The clock goes no further than this, until another scene is opened.
    void setStop(Millis time) { m_stop = time; }
    void announce(Sentence sentence);
    /// From now on `follower` keeps to this clock, and a gesture in either is made in both. It must last as long.
    void lead(Session& follower);

    void setFocus(const Storyteller::Focus& focus);

    // Each of these is one step of undo.
    void perform(const Action& action);
    void performAll(const std::vector<Action>& actions);
    void revise(const Scenario& scenario, const Edit& edit);
    void restart();
    void forgetFuture();

    void undo();
    void redo();

    void setPlaying(bool playing);

    void setSpeed(double speed);
    void setPauseRule(PauseRule rule);
    void stepTick();
    void stepToEvent(Importance least);
    /// Lets this much of the wall clock pass, as a frame does.
    void playFor(Millis elapsed);
    /// Plays forward to `time` at once, with the banner that playing would have left.
    void skipTo(Millis time, const std::function<void(Millis now)>& onProgress = {});

    // Time travel. Each of these pauses.
    void goTo(Millis time);
    void goTo(const Event& event);
    void goTo(const Cue& cue);
    void stepBack();
    void goToPreviousEvent(Importance least);
    /// Past the last landmark it goes to the present, and before the first to time 0.
    void goToNextLandmark();
    void goToPreviousLandmark();

signals:
    void opened();
    /// Topics, partitions, producers or groups have come or gone, so ids may have lost their meaning.
    void structureChanged();
    /// The world did not get here by playing on from where it was. Comes before changed().
    void jumped();
    /// At most once a frame, however many ticks ran.
    void changed();
    /// For whoever keeps another timeline in step. The clock is still where the change is made.
    void aboutToEdit(const offsetlab::Session::Editing& change);
    /// The scenario is no longer what it was.
    void edited();
    void performed(const offsetlab::Action& action);
    void landmarksChanged();
    void speedReachedChanged();
    void playbackChanged();
    /// Someone wanted the clock to go on, and it stands at its stop.
    void heldAtStop();

private:
    enum class Move : std::uint8_t { Played, Jumped };
    /// Has the last word on one run's banner.
    using Telling = std::function<void(Session&)>;

    /// This one, and its follower.
    std::vector<Session*> runs();
    void load(Scenario scenario);
    void edit(const Editing& change, Move move, const Telling& telling = {});
    void travel(Millis time, const Telling& telling = {});
    void publish(Move move, const Telling& telling = {});
    void show(Move move, const Telling& telling);
    /// If memory runs out in `work`, it pauses and says so, with the scenario still whole.
    void withinMemory(const std::function<void()>& work);

    void playFrame(Millis elapsed);
    void tell(Move move);
    void notify(Move move);
    /// Both clocks must have moved on for it to expire.
    bool forecastExpiresWithin(Millis time) const;
    void renewForecast() const;
    void runFrame();
    void measureSpeed();
    /// Returns the cue that has stopped it short, if one has.
    std::optional<Cue> advanceWatchfully(Millis time, const QDeadlineTimer& budget);
    std::int64_t mostStored();
    void catchUp();
    void updateTimer();
    Millis tick() const { return m_timeline.scenario().run.tick; }

    Timeline m_timeline;
    Storyteller m_storyteller;
    std::optional<Storyteller::Focus> m_focus;
    Cast m_cast;
    Session* m_leader = this;
    Session* m_follower = nullptr;
    bool m_playing = false;
    int m_holds = 0;
    double m_speed = 1;
    Millis m_stop = longestRun;
    /// Up to here, nobody has set the clock going. It is `never` while a scene that started by itself plays on.
    Millis m_preparingUntil{0};
    PauseRule m_pauseRule;
    /// The cue that the clock has stopped one tick before.
    std::optional<Cue> m_awaited;
    /// When the last gesture was made, and what to say of the future that it replaced, if it did.
    std::optional<Millis> m_gestureTime;
    QString m_forkNote;
    QTimer m_frameTimer;
    QTimer m_catchUpTimer;
    QElapsedTimer m_sinceLastFrame;
    /// Simulated milliseconds that the wall clock has earned and no tick has yet spent.
    double m_owed = 0;
    /// When the present measurement of the speed began, on both clocks.
    QElapsedTimer m_sinceMeasured;
    Millis m_measuredFrom{};
    std::optional<double> m_speedReached;

    struct Forecast {
        std::map<GroupId, Outlook> outlooks;
        Millis madeAt{};
        /// The scenario's next action, of which it knows nothing.
        Millis validUntil = never;
        QDeadlineTimer fresh;
        bool wasRead = false;
    };
    mutable std::optional<Forecast> m_forecast;
};

} // namespace offsetlab
