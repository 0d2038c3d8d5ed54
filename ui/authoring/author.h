#pragma once

#include "core/course/lesson_draft.h"
#include "ui/documents/document.h"

namespace offsetlab {

/// A lesson that is being written. The session stands at its end, and what is played from there becomes the next step.
/// It has no widgets; both references must outlive it. An edit that would leave no lesson is refused with the reason.
class Author : public QObject {
    Q_OBJECT

public:
    using Outcome = tl::expected<void, QString>;

    /// A new one, which starts where the session is.
    Author(Session& session, Document& document);
    /// The document must have been given its text.
    Author(Session& session, Document& document, LessonDraft draft, ScenarioFile file);

    /// Null until it has a step.
    const ScenarioFile* file() const { return m_file ? &*m_file : nullptr; }
    QString title() const;
    std::size_t size() const { return m_draft.size(); }
    StepForm form(std::size_t index) const { return m_draft.form(index, m_file->script->step(index)); }
    /// What has been played since the last step. Fails if the scene has been changed before that.
    tl::expected<Recording, QString> recording() const;
    Session& session() const { return m_session; }

    /// The session is about to show something else. What has been played is kept for comeBack().
    void stepAside();
    void comeBack();
    /// Gives up what has been played.
    void returnToTheEnd();

    Outcome setTitle(const QString& title);
    /// It steps aside. The step is on trial, and no part of the document, until change() or dropStep().
    Outcome addStep(StageView view);
    void dropStep();
    /// `studentActs`: what it does at once is for the student to do.
    Outcome change(std::size_t index, const StepForm& form, bool studentActs);
    Outcome swapWithNext(std::size_t index);
    Outcome remove(std::size_t index);

signals:
    void changed();

private:
    /// The state before a step that is on trial.
    struct Earlier {
        LessonDraft draft;
        std::optional<ScenarioFile> file;
        Recording played;
    };

    Outcome edit(const std::function<void(LessonDraft&)>& change);
    void followScene();
    Scenario end() const;

    Session& m_session;
    Document& m_document;
    /// Where a lesson without a step starts.
    Scenario m_start;
    LessonDraft m_draft;
    std::optional<ScenarioFile> m_file;
    /// While the session shows something else.
    std::optional<Recording> m_played;
    std::optional<Earlier> m_earlier;
};

} // namespace offsetlab
