#pragma once

#include "ui/course/guide.h"
#include "ui/kit/theme.h"

#include <QPointer>

class QAction;
class QMenu;

namespace offsetlab {

class FileCommands;
class GuidePanel;
class LessonBrowser;

/// The Lessons menu, and whichever lesson or challenge is under way.
class CourseCommands : public QObject {
    Q_OBJECT

public:
    CourseCommands(Session& session, FileCommands& files, QString folder, QWidget* window);

    /// Null in free play.
    Guide* guide() const { return m_guide.get(); }
    /// That of the guide, or of the one whose scene is now in free play; otherwise null.
    const ScenarioFile* file() const { return m_file ? &*m_file : nullptr; }
    CourseProgress& progress() { return m_progress; }
    /// For the present guide.
    GuidePanel* makePanel() const;

    void setTheme(const Theme& theme) { m_theme = theme; }
    void fillMenu(QMenu& menu);
    /// Adds the present lesson's worksheet and answer key.
    void fillExports(QMenu& menu);
    QAction* startCommand() const { return m_start; }
    QAction* browseCommand() const { return m_browse; }
    /// They are there only in the free play after a lesson or a challenge.
    QList<QAction*> onwardCommands() const { return {m_return, m_onward}; }

    /// `step` counts from 0.
    void start(const ScenarioFile& file, std::size_t step = 0);

signals:
    /// The old guide, if there was one, lasts until this returns.
    void guideChanged();
    void folderChosen(const QString& folder);

private:
    void begin(const ScenarioFile& file);
    void leave();
    void replaceGuide(std::unique_ptr<Guide> guide);
    void browse();
    void askToForget();

    Session& m_session;
    FileCommands& m_files;
    QWidget* m_window;
    QString m_folder;
    Theme m_theme;
    CourseProgress m_progress;
    std::unique_ptr<Guide> m_guide;
    std::optional<ScenarioFile> m_file;
    std::optional<ScenarioFile> m_following;
    /// Where the lesson was left.
    std::size_t m_leftAt = 0;
    QPointer<LessonBrowser> m_browser;
    QAction* m_start = nullptr;
    QAction* m_browse = nullptr;
    QList<QAction*> m_whileGuided;
    QAction* m_return = nullptr;
    QAction* m_onward = nullptr;
};

} // namespace offsetlab
