#pragma once

#include "ui/course/course.h"
#include "ui/course/course_progress.h"
#include "ui/kit/theme.h"
#include "ui/session/job.h"

#include <QDialog>

class QLabel;
class QListWidget;
class QTabBar;

namespace offsetlab {

/// The course's lessons, its challenges and a teacher's own, as cards to choose from.
class LessonBrowser : public QDialog {
    Q_OBJECT

public:
    /// Deletes itself when it is closed.
    LessonBrowser(const CourseProgress& progress, QString folder, const Theme& theme, QWidget* parent);

    /// Selects the card of a built-in one.
    void showFile(const ScenarioFile& file);

signals:
    /// `step` counts from 0.
    void chosen(const offsetlab::ScenarioFile& file, std::size_t step);
    void practiceWanted();
    void folderChosen(const QString& folder);

private:
    QLayout* makeFooter();
    void readShelf();
    void showShelf(Course::Shelf shelf);
    void showChosen();
    Task<std::monostate> drawPictures();
    QImage pictureFor(const ScenarioFile& file) const;
    void chooseFolder();
    void start(bool resume);
    QString statusOf(const ScenarioFile& file) const;
    const ScenarioFile* current() const;

    const CourseProgress& m_progress;
    QString m_folder;
    Theme m_theme;
    Course::Shelf m_shelf;
    QTabBar* m_shelves;
    QListWidget* m_cards;
    QLabel* m_note;
    QLabel* m_description;
    QPushButton* m_chooseFolder;
    QPushButton* m_more;
    QPushButton* m_resume;
    QPushButton* m_start;
    QList<QAction*> m_sheets;
    /// The card to select once the shelf has been read.
    std::optional<int> m_wantedRow;
    /// Reads the shelf, and then draws its pictures.
    Job m_job;
};

} // namespace offsetlab
