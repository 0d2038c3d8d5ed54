#pragma once

#include "ui/course/course_progress.h"
#include "ui/course/guide.h"
#include "ui/kit/theme.h"

#include <QPointer>

class QAction;
class QMenu;

namespace offsetlab {

class FileCommands;
class GuidePanel;
class LessonBrowser;
class NotesWindow;

/// How one lesson or challenge is to be taken.
struct Visit {
    Occasion occasion = Occasion::Course;
    /// For its practice steps. Without one, each time through a lesson has new ones.
    std::optional<std::int64_t> seed;
    /// Before the guide has shown anything.
    std::function<void(Guide&)> onBegin;
    /// In place of free play, once it has come to its end. A showing also ends when it is closed.
    std::function<void()> onEnd;
    /// The file that a link is to hold, in place of the lesson's.
    QByteArray linked;
};

/// The Lessons menu, and whichever lesson or challenge is under way.
class CourseCommands : public QObject {
    Q_OBJECT

public:
    CourseCommands(Session& session, FileCommands& files, QString folder, QWidget* window);

    /// Null in free play.
    Guide* guide() const { return m_guide.get(); }
    const Visit& visit() const { return m_visit; }
    /// That of the guide, or of the one whose scene is now in free play; otherwise null.
    const ScenarioFile* file() const { return m_file ? &*m_file : nullptr; }
    /// Of the teacher's own lessons.
    const QString& folder() const { return m_folder; }
    CourseProgress& progress() { return m_progress; }
    /// For the present guide.
    GuidePanel* makePanel();
    /// A lesson has just ended, and a clicker's keys lead to the next or back to it.
    bool hasClicker() const { return m_hasEnded && m_following; }

    void setTheme(const Theme& theme);
    QAction* startCommand() const { return m_start; }
    QAction* browseCommand() const { return m_browse; }
    /// They are there only in the free play after a lesson or a challenge.
    QList<QAction*> onwardCommands() const { return {m_return, m_challenge, m_onward}; }
    /// Adds those for moving within a lesson, and for progress.
    void fillMenu(QMenu& menu);
    /// Adds the present lesson's worksheet and answer key.
    void fillExports(QMenu& menu);

    /// `step` counts from 0.
    void start(const ScenarioFile& file, std::size_t step = 0, const Visit& visit = {});
    /// The same within the document that is open, which it leaves as it is.
    void begin(const ScenarioFile& file, std::size_t step, const Visit& visit);
    void pause();
    /// The scene is no longer that of a lesson or a challenge, so there is no way back to one or onward from it.
    void forget();

signals:
    /// The old guide, if there was one, lasts until this returns.
    void guideChanged();
    void folderChosen(const QString& folder);
    void practiceWanted();
    void sweepWanted(const offsetlab::Scenario& scenario);

private:
    void makeCommands();
    void leave(bool hasEnded);
    void bringToLife();
    void replaceGuide(std::unique_ptr<Guide> guide);
    /// A lesson is under way, and not as part of an assignment.
    bool mayShowAnswers() const;
    void placeNotes();
    void browse();
    void askToForget();

    Session& m_session;
    FileCommands& m_files;
    QWidget* m_window;
    QString m_folder;
    Theme m_theme;
    CourseProgress m_progress;
    std::unique_ptr<Guide> m_guide;
    Visit m_visit;
    /// What start() has asked for, while its file is being opened.
    std::pair<std::size_t, Visit> m_wanted;
    std::optional<ScenarioFile> m_file;
    std::optional<ScenarioFile> m_following;
    /// Where the lesson was left.
    std::size_t m_leftAt = 0;
    bool m_hasEnded = false;
    QPointer<LessonBrowser> m_browser;
    QPointer<NotesWindow> m_notes;
    QAction* m_start = nullptr;
    QAction* m_browse = nullptr;
    QList<QAction*> m_whileGuided;
    QList<QAction*> m_clicker;
    QAction* m_showNotes = nullptr;
    QAction* m_return = nullptr;
    QAction* m_challenge = nullptr;
    QAction* m_onward = nullptr;
};

} // namespace offsetlab
