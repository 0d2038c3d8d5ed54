#pragma once

#include "core/course/marking.h"
#include "ui/classwork/coursework.h"

namespace offsetlab {

/// A folder of hand-ins, judged again.
struct ClassResults {
    static constexpr qsizetype mostFiles = 5000;

    struct Student {
        QString name;
        /// From the folder.
        QString file;
        QString savedAt;
    };

    /// A file that does not count.
    struct Problem {
        QString file;
        QString cause;
    };

    /// It takes the assignment that most of them are for, and looks in folders within the folder too. It fails only if
    /// there is no hand-in at all.
    static Task<tl::expected<ClassResults, QString>> read(QString folder);

    /// Those that the assignment has anything on.
    std::vector<Skill> skills() const;
    Credit total(Skill skill) const;
    static Credit total(const Grades& grades);

    QString folder;
    Coursework coursework;
    /// By name, and each with the grades at the same place.
    std::vector<Student> students;
    std::vector<Grades> grades;
    std::vector<CommonSlip> slips;
    std::vector<Problem> problems;
    /// Every hand-in that was found, whether it counts or not.
    QStringList paths;
};

} // namespace offsetlab
