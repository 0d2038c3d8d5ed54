#pragma once

#include "ui/course/guide.h"

namespace offsetlab {

/// Where a student is in a lesson. Every move puts the scene as the script has it, so none can be stuck.
class LessonPlayer : public Guide {
    Q_OBJECT

public:
    /// A step with nothing to it but reading is only ever Ready.
    enum class Phase : std::uint8_t { Ready, Playing, Played };

    LessonPlayer(const ScenarioFile& file, Session& session, CourseProgress& progress);

    const Script& script() const { return *file().script; }
    const Step& step() const { return script().step(m_index); }
    std::size_t index() const { return m_index; }
    Phase phase() const { return m_phase; }
    std::size_t tasksDone() const { return m_tasksDone; }
    /// The answer that the student has picked.
    std::optional<std::size_t> choice() const { return m_choice; }
    /// The student has done something that the script does not have.
    bool hasStrayed() const { return m_strayed; }
    bool isAtStart() const { return m_index == 0 && m_phase == Phase::Ready && m_tasksDone == 0 && !m_strayed; }

    WindowParts windowParts() const override { return step().windowParts; }
    Pointing pointing() const override;
    void next() override;
    void back() override;

    void goTo(std::size_t index);
    /// To the end of the present step, at once.
    void skip();
    void choose(std::size_t answer);

private:
    void prepare(std::size_t index, std::size_t tasksDone = 0);
    void play();
    void conclude();
    void advanceTask();
    void noteGesture(const Action& action);
    void watch();
    /// Restages the scene unless it is like that already.
    void stage(const Scenario& scene);
    Scenario scripted() const;

    std::size_t m_index = 0;
    Phase m_phase = Phase::Ready;
    std::size_t m_tasksDone = 0;
    std::optional<std::size_t> m_choice;
    bool m_strayed = false;
    /// Set while the lesson itself acts on the session.
    bool m_driving = false;
};

} // namespace offsetlab
