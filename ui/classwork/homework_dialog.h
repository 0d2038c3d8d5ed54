#pragma once

#include "core/course/marking.h"
#include "ui/kit/theme.h"
#include "ui/session/job.h"

#include <QDialog>

class QLabel;
class QLineEdit;
class QTreeWidget;

namespace offsetlab {

class Homework;

/// A student's list of what is set, how far each has got, and Hand in.
class HomeworkDialog : public QDialog {
    Q_OBJECT

public:
    /// Deletes itself when it is closed, and must be deleted before the homework.
    HomeworkDialog(Homework& homework, const Theme& theme, QWidget* parent);

signals:
    void chosen(std::size_t item);

private:
    void takeName();
    void showGrades(const Grades& grades);
    void start();
    void askToHandIn();
    void handIn();

    Homework& m_homework;
    QLineEdit* m_name;
    QTreeWidget* m_items;
    QLabel* m_note;
    QPushButton* m_handIn;
    QPushButton* m_start;
    /// Rows.
    QList<int> m_unfinished;
    Marker m_marker;
    /// After the marker, which its task refers to.
    Job m_marking;
};

} // namespace offsetlab
