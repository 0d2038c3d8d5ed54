#pragma once

#include "ui/documents/link.h"
#include "ui/kit/theme.h"

class QAction;

namespace offsetlab {

class CourseCommands;
class FileCommands;
class Session;
class ViewState;

/// Copy link and Open link. A link is opened as a file is, so it replaces no unsaved work without asking.
class LinkCommands : public QObject {
    Q_OBJECT

public:
    LinkCommands(Session& session, ViewState& view, FileCommands& files, CourseCommands& course, QUrl site,
                 QWidget* window);

    /// Why it cannot be opened; empty if it can.
    static QString faultOf(const QString& link);

    void setTheme(const Theme& theme) { m_theme = theme; }
    QAction* openCommand() const { return m_open; }
    QAction* copyCommand() const { return m_copy; }

    /// To what the window shows.
    Link here() const;
    /// Says why if it cannot, and then leaves the running scene as it is.
    void open(const QString& text);
    /// Its dialog opens over `window`.
    void copyAssignment(const ClassAssignment& assignment, QWidget* window);

signals:
    void otherTextPasted(const QString& text);
    void opened(const offsetlab::Link& link);
    void siteChosen(const QUrl& site);

private:
    void ask();
    void copy();
    void offer(const Link& link, const QString& contents, QWidget* window);
    QString contents(const Link& link) const;
    void show(const Link& link);

    Session& m_session;
    ViewState& m_view;
    FileCommands& m_files;
    CourseCommands& m_course;
    QUrl m_site;
    QWidget* m_window;
    Theme m_theme;
    QAction* m_open;
    QAction* m_copy;
};

} // namespace offsetlab
