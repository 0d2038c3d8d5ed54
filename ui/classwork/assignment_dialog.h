#pragma once

#include "core/course/assignment.h"
#include "ui/course/course.h"
#include "ui/kit/theme.h"
#include "ui/session/job.h"

#include <QDialog>

class QLabel;
class QLineEdit;
class QListWidget;
class QSpinBox;

namespace offsetlab {

class SkillBoxes;

/// A teacher picks lessons, challenges and practice, and gets one file or link.
class AssignmentDialog : public QDialog {
    Q_OBJECT

public:
    /// It offers the teacher's own from `folder`, which may be empty, and from `recentFiles`. Deletes itself when it is
    /// closed.
    AssignmentDialog(const QString& folder, const QStringList& recentFiles, const Theme& theme, QWidget* parent);

    ClassAssignment assignment() const;
    /// Ticks it. Says why if it is no lesson or challenge.
    void addFile(const QString& path);

signals:
    void linkWanted(const offsetlab::ClassAssignment& assignment);

private:
    void readShelves(QList<QStringList> shelves);
    void insertRow(int place, const ScenarioFile& file, Qt::CheckState state);
    void summarise();
    /// Once it is sure that students will be able to open it.
    void whenSound(const std::function<void(const ClassAssignment&)>& then);
    void save(const ClassAssignment& assignment);

    QList<ScenarioFile> m_files;
    std::int64_t m_seed;
    QLineEdit* m_title;
    QListWidget* m_list;
    QSpinBox* m_questions;
    SkillBoxes* m_skills;
    QLabel* m_summary;
    QList<QPushButton*> m_outlets;
    Job m_job;
};

} // namespace offsetlab
