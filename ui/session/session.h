#pragma once

#include "core/timeline/timeline.h"
#include "core/views/outlook.h"
#include "core/views/scene_outline.h"
#include "ui/kit/key_tints.h"
#include "ui/session/player.h"
#include "ui/text/words.h"

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace offsetlab {

class Commentary;
class Forecaster;
class RealClients;
class TerminalSession;

/// The run that a window shows. Widgets read it through views, change it only by these commands and its player, and
/// hear of each change from its signals.
class Session : public QObject {
    Q_OBJECT

public:
    /// A scenario with a clock always starts paused, at its time.
    enum class Start : std::uint8_t { Playing, Paused };

    Session(Scenario scenario, Start start, QObject* parent = nullptr);
    ~Session() override;

    const Timeline& timeline() const { return m_timeline; }
    const World& world() const { return m_timeline.world(); }
    const KeyTints& keyTints() const { return m_keyTints; }
    Player& player() const { return *m_leader->m_player; }
    TerminalSession& terminal() const { return *m_terminal; }
    RealClients& realClients() const { return *m_realClients; }
    Sentence banner() const;
    /// None while it is being worked out, and then outlookChanged() follows. Nobody can tell that of real consumers.
    std::optional<Outlook> outlook(GroupId group) const;

    void open(Scenario scenario, Start start);
    /// Puts another state of the same scene in place, paused and with nothing to undo.
    void restage(Scenario scenario);
    void announce(Sentence sentence);
    /// From now on `follower` keeps to this clock, and a gesture in either is made in both. It must last as long.
    void lead(Session& follower);
    /// Keeps the banner to one group, and has it open with this sentence.
    void setFocus(const std::string& group, const Sentence& opening);
    /// Does at once whatever would be done between events.
    void finishJobs();
    /// Gives up a long replay or a search where it has got to, and brings the follower there.
    void stayHere();

    // Each of these is one step of undo.
    void perform(const Action& action) { performAll({action}); }
    void performAll(const std::vector<Action>& actions);
    void revise(const Scenario& scenario, const Edit& edit);
    void restart();
    void forgetFuture();

    void undo();
    void redo();

    // Time travel. Each of these pauses.
    void goTo(Millis time) { travel(time, Move::Jumped); }
    void goTo(const Event& event);
    /// The same, without the gestures that followed it in one paused moment.
    void showUpTo(const Event& event);
    void goTo(const Cue& cue);
    /// Plays on from there if asked to, once it has arrived.
    void returnTo(Millis time, bool playing);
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
    /// For whoever keeps another scenario in step. The clock is still where the change is made.
    void aboutToEdit(const offsetlab::Editing& editing);
    /// The scenario is no longer what it was.
    void edited();
    void performed(const offsetlab::Action& action);
    void landmarksChanged();
    void outlookChanged();

private:
    friend class Player;
    friend class RealClients;

    enum class Move : std::uint8_t { Played, Jumped };
    /// Has the last word on one run's banner, once the run has arrived.
    using Telling = std::function<void(Session&)>;

    /// This one, and its follower.
    std::vector<Session*> runs();
    void load(Scenario scenario);
    void edit(const Editing& editing, Move move, const Telling& telling = {});
    void travel(Millis time, Move move, const Telling& telling = {});
    void publish(Move move, const Telling& telling = {});
    void show(Move move, const Telling& telling);
    void tell(Move move);
    std::optional<Millis> destination() const;
    void catchUp();
    void withinMemory(const std::function<void()>& work);
    void abandonRuns();
    Millis tickOf(Millis time) const { return roundUp(time, m_timeline.scenario().run.tick); }

    Timeline m_timeline;
    std::unique_ptr<Commentary> m_commentary;
    std::unique_ptr<Forecaster> m_forecaster;
    std::unique_ptr<Player> m_player;
    std::unique_ptr<TerminalSession> m_terminal;
    std::unique_ptr<RealClients> m_realClients;
    SceneOutline m_outline;
    KeyTints m_keyTints{Scenario()};
    Session* m_leader = this;
    Session* m_follower = nullptr;
    /// Up to here, nobody has set the clock going. It is `never` while a scene that started by itself plays on.
    Millis m_preparingUntil{0};
    /// For the next event.
    Job m_search;
    QTimer m_catchUpTimer;
    Telling m_onArrival;
};

} // namespace offsetlab
