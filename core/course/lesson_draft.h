#pragma once

#include "core/teaching/lesson.h"

#include <tl/expected.hpp>

namespace offsetlab {

/// What the window lets an author change of a step. Its texts are as the file has them, with any marks.
struct StepForm {
    std::string title;
    std::string text;
    std::string then;
    std::string notes;
    std::vector<Spot> spots;
    std::optional<Question> question;
    std::optional<Aim> aim;
    std::optional<Skill> skill;
};

/// A stretch of free play that is to become a step.
struct Recording {
    /// Those made before any time had passed, and the rest.
    std::vector<Action> atOnce;
    std::vector<Step::Later> later;
    Millis length{};
    /// None if it is that of the step before.
    std::optional<StageView> view;
};

/// The text of any scenario file, with that title.
std::string withTitle(const std::string& text, const std::string& title);

/// The text of a lesson file, edited a step at a time. All that an edit is not about stays, comments included. An edit
/// can leave a text that is no lesson, so read it before relying on it.
class LessonDraft {
public:
    /// With no step yet. It starts at the scene's clock.
    static LessonDraft startingWith(const Scenario& scene);
    /// `text` must be a lesson. Fails if its steps are not each under a [[step]] of their own, one after another.
    static tl::expected<LessonDraft, std::string> of(std::string_view text);

    std::string text() const;
    std::size_t size() const { return m_steps.size(); }
    /// `read` is that step, as the text gives it.
    StepForm form(std::size_t index, const Step& read) const;

    void setTitle(const std::string& title) { m_head = withTitle(m_head, title); }
    /// `scene` is the one that it was played in.
    void append(const Recording& recording, const std::string& text, const Scenario& scene);
    /// Writes only what differs.
    void change(std::size_t index, const StepForm& before, const StepForm& after);
    /// Moves what a step does at once between the student's tasks and the lesson's own actions.
    void setStudentActs(std::size_t index, const Step& read, bool acts, const Scenario& scene);
    void swapWithNext(std::size_t index) { std::swap(m_steps.at(index), m_steps.at(index + 1)); }
    /// A lesson must keep one step.
    void remove(std::size_t index);

private:
    std::string m_head;
    /// Each with the comments above it.
    std::vector<std::string> m_steps;
    std::string m_tail;
};

} // namespace offsetlab
