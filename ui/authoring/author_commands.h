#pragma once

#include "ui/authoring/author.h"
#include "ui/authoring/step_draft.h"
#include "ui/kit/theme.h"

class QMenu;

namespace offsetlab {

class CourseCommands;
class FileCommands;
class ViewState;

/// Writing a lesson in the window: the list of its steps, the form of one, and its preview.
class AuthorCommands : public QObject {
    Q_OBJECT

public:
    AuthorCommands(Session& session, const ViewState& view, FileCommands& files, CourseCommands& course,
                   QWidget* window);
    ~AuthorCommands() override;

    /// Null unless a lesson is being written.
    Author* author() const { return m_author.get(); }
    /// Null unless a step's form is open.
    Guide* guide() const { return m_draft.get(); }
    /// There must be an author. It is to be deleted when panelChanged() is emitted.
    QWidget* makePanel(const Theme& theme);
    void fillMenu(QMenu& menu);

signals:
    /// The old author and guide last until this returns.
    void panelChanged();

private:
    void begin();
    void edit(const ScenarioFile& file, bool isSaved);
    void replaceAuthor(std::unique_ptr<Author> author);
    void addStep();
    void openForm(std::size_t step, bool isNew);
    void closeForm();
    void preview(std::size_t step);
    void close();

    Session& m_session;
    const ViewState& m_view;
    FileCommands& m_files;
    CourseCommands& m_course;
    QWidget* m_window;
    std::unique_ptr<Author> m_author;
    std::unique_ptr<StepDraft> m_draft;
    bool m_isNew = false;
    std::size_t m_selected = 0;
};

} // namespace offsetlab
