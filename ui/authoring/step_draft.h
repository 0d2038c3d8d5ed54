#pragma once

#include "core/course/lesson_draft.h"
#include "ui/course/guide.h"

namespace offsetlab {

/// A step while its form is open. The stage has its end, as students will see it, and a click there points at a part.
class StepDraft : public Guide {
    Q_OBJECT

public:
    StepDraft(const ScenarioFile& file, std::size_t index, StepForm form, Session& session);

    std::size_t index() const { return m_index; }
    const Step& step() const { return file().script->step(m_index); }
    /// As it was opened, but for its spots.
    const StepForm& form() const { return m_form; }

    WindowParts windowParts() const override;
    Pointing pointing() const override { return {.spots = m_form.spots, .picksSpots = !step().practice}; }
    /// Points at it, or no longer does. Records that follow each other become one run.
    void pick(const Spot& spot) override;
    void clearSpots();

private:
    std::size_t m_index;
    StepForm m_form;
};

} // namespace offsetlab
