#pragma once

#include "ui/course/guide.h"

namespace offsetlab {

/// Where a student is in a lesson. Every move puts the scene as the script has it, so none can be stuck.
class LessonPlayer : public Guide {
    Q_OBJECT

public:
    /// A step with nothing to it but reading is only ever Ready. One with a goal is Trying in place of Ready, until the
    /// student asks to be shown.
    enum class Phase : std::uint8_t { Ready, Trying, Playing, Played };

    /// It shows nothing until goTo().
    LessonPlayer(const ScenarioFile& file, Session& session, Occasion occasion);

    const Script& script() const { return *file().script; }
    const Step& step() const { return script().step(m_index); }
    std::size_t index() const { return m_index; }
    Phase phase() const { return m_phase; }
    std::size_t tasksDone() const { return m_tasksDone; }
    /// What the student has answered.
    const std::optional<Reply>& given() const { return m_given; }
    /// The question takes an answer, or another one.
    bool isAsking() const { return m_phase == Phase::Ready && step().question && !m_isAnswerFinal; }
    bool mayGoOn() const { return occasion() != Occasion::Classwork || !isAsking() || m_given; }
    std::size_t hintsShown() const { return m_hints; }
    /// The student has reached the step's goal, and the scene is as they left it.
    bool hasSolved() const { return m_hasSolved; }
    /// The student has done something that the script does not have; or, while Trying, anything at all.
    bool hasStrayed() const { return m_strayed; }
    /// Going on has just taken back something that the student did.
    bool wasPutBack() const { return m_wasPutBack; }
    bool isAtStart() const { return m_index == 0 && m_phase <= Phase::Trying && m_tasksDone == 0 && !m_strayed; }
    bool isAtEnd() const { return m_index + 1 == script().size() && (m_phase == Phase::Played || !step().unfolds()); }

    WindowParts windowParts() const override { return step().windowParts; }
    Pointing pointing() const override;
    bool isOpenEnded() const override { return m_phase == Phase::Trying; }
    void next() override;
    void back() override;
    void reply(const Reply& reply) override;

    void goTo(std::size_t index);
    /// The same, but in an assignment it stops at what is still to be answered, which a later step would give away.
    void jumpTo(std::size_t index);
    /// To the end of the present step, at once.
    void skip();
    void withdrawReply();
    void showHint();

signals:
    // What a record of the student's work is made from. Steps count from 0.
    void reached(std::size_t step);
    void seenToTheEnd();
    /// Only the first time that the answer is revealed, while given() is whatever had been answered by then.
    void settled(std::size_t step);
    /// Giving up at once counts as a try.
    void tried(std::size_t step);
    void hinted(std::size_t step, std::size_t hints);
    /// Not once the student has been shown how.
    void solved(std::size_t step, const offsetlab::Solution& solution);

    void sweepWanted();

private:
    void enter(std::size_t index);
    void prepare(std::size_t tasksDone = 0);
    void beginTrying();
    void play();
    void performActions();
    void conclude();
    void noteRevealed();
    void advanceTask();
    void noteGesture(const Action& action);
    void watch();
    void watchGoal();
    /// Restages the scene unless it is like that already.
    void stage(const Scenario& scene);
    Scenario scripted() const;
    std::optional<StageAnswer> stageAnswer() const;

    std::size_t m_index = 0;
    Phase m_phase = Phase::Ready;
    std::size_t m_tasksDone = 0;
    std::optional<Reply> m_given;
    bool m_isAnswerFinal = false;
    std::size_t m_hints = 0;
    bool m_hasSolved = false;
    bool m_strayed = false;
    bool m_wasPutBack = false;
    /// The steps whose answer or solution has been on the screen.
    std::set<std::size_t> m_revealed;
    /// Set while the lesson itself acts on the session.
    bool m_driving = false;
};

} // namespace offsetlab
