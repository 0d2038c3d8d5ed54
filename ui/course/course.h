#pragma once

#include "core/base/task.h"
#include "ui/session/scenario_file.h"

namespace offsetlab {

/// The lessons and challenges that are built in, and those in a teacher's folder.
struct Course {
    struct Shelf {
        QList<ScenarioFile> files;
        /// Of the files that could not be read.
        QStringList faults;
    };

    static constexpr QLatin1String lessonFolder{":/lessons"};
    static constexpr QLatin1String challengeFolder{":/challenges"};

    // These two make their first caller wait. The window reads the folders in a job.
    static const QList<ScenarioFile>& lessons();
    static const QList<ScenarioFile>& challenges();
    /// Plain scenarios are passed over, and what is built in is read only once.
    static Task<Shelf> among(QStringList paths);
    static Task<Shelf> inFolder(const QString& folder);
    /// In the order of their names.
    static QStringList pathsIn(const QString& folder);
    /// The resource of a built-in one with this name; empty if there is none.
    static QString pathOf(const QString& name);
    /// A built-in one, which is read only once. None if there is none of that name.
    static std::optional<ScenarioFile> builtIn(const QString& name);
    /// The one that a lesson names: beside the lesson's file, or else built in.
    static std::optional<ScenarioFile> challengeOf(const ScenarioFile& lesson);
    /// The next on its shelf, if there is one.
    static std::optional<ScenarioFile> after(const ScenarioFile& file);
    /// A built-in one's number. It is 0 for the lesson to start with, and for any other file.
    static int numberOf(const ScenarioFile& file) { return file.isBuiltIn ? file.name.section(u'-', 0, 0).toInt() : 0; }
    /// With its number, if it has one.
    static QString titleOf(const ScenarioFile& file);
    static std::int64_t minutesOf(const ScenarioFile& file)
    {
        if (file.script) {
            return file.script->lesson().minutes;
        }
        return file.challenge ? file.challenge->minutes : 0;
    }
};

} // namespace offsetlab
