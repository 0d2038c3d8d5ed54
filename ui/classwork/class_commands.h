#pragma once

#include "ui/classwork/homework.h"
#include "ui/kit/theme.h"

#include <QPointer>

class QAction;
class QMenu;

namespace offsetlab {

class ClassReportDialog;
class CourseCommands;
class FileCommands;
class HomeworkDialog;
struct Slip;

/// Setting an assignment, working through one, and reading the class's hand-ins.
class ClassCommands : public QObject {
    Q_OBJECT

public:
    ClassCommands(FileCommands& files, CourseCommands& course, QWidget* window);
    ~ClassCommands() override;

    void setTheme(const Theme& theme) { m_theme = theme; }
    void fillMenu(QMenu& menu);
    QAction* reportCommand() const { return m_report; }
    /// The ways back to an assignment and to a report, which are there only once one has been opened.
    QList<QAction*> returnCommands() const { return {m_toHomework, m_toReport}; }

    void open(const ClassAssignment& assignment);
    void report(const QString& folder);

signals:
    void linkWanted(const offsetlab::ClassAssignment& assignment, QWidget* over);

private:
    void showHomework();
    void startItem(std::size_t item);
    void showSlip(const Slip& slip);

    const FileCommands& m_files;
    CourseCommands& m_course;
    QWidget* m_window;
    Theme m_theme;
    std::unique_ptr<Homework> m_homework;
    QPointer<HomeworkDialog> m_list;
    QPointer<ClassReportDialog> m_results;
    QAction* m_report;
    QAction* m_toHomework;
    QAction* m_toReport;
};

} // namespace offsetlab
