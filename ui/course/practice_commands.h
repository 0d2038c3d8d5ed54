#pragma once

#include "core/practice/tutor.h"

#include <QObject>

class QMenu;
class QWidget;

namespace offsetlab {

class CourseCommands;

/// Practice without end, one generated question after another; and the same questions as a quiz to export.
class PracticeCommands : public QObject {
    Q_OBJECT

public:
    PracticeCommands(CourseCommands& course, QWidget* window);

    void fillMenu(QMenu& menu);
    void fillExports(QMenu& menu);
    /// `seed` decides the first question, and the others follow from it.
    void start(std::vector<Skill> skills, std::int64_t seed);

private:
    void choose();
    void askNext();

    CourseCommands& m_course;
    QWidget* m_window;
    std::vector<Skill> m_skills = allSkills();
    std::int64_t m_seed = 0;
    const DrillKind* m_last = nullptr;
    /// Since start().
    Tally m_score;
};

} // namespace offsetlab
