#pragma once

#include "core/base/shared.h"
#include "core/course/assignment.h"
#include "core/files/scenario_reader.h"
#include "core/teaching/challenge.h"
#include "core/teaching/script.h"

#include <QCoreApplication>
#include <QStringList>

namespace offsetlab {

/// A scenario read from disk or from the built-in resources. Its messages read "file:line: cause".
class ScenarioFile {
    Q_DECLARE_TR_FUNCTIONS(ScenarioFile)

public:
    static tl::expected<ScenarioFile, QString> load(const QString& path);
    /// `path` is only for the title and the messages.
    static tl::expected<ScenarioFile, QString> parse(const QByteArray& text, const QString& path,
                                                     std::int64_t mostWork = Script::anyWork);
    static ScenarioFile blank();
    static ScenarioFile openingScene();
    static ScenarioFile firstLook();
    /// One list for each subject.
    static QList<QList<ScenarioFile>> examples();
    static QString locate(const QString& path, const Diagnostic& diagnostic);

    bool isGuided() const { return script || challenge; }
    /// The same file, read again without those settings.
    tl::expected<ScenarioFile, QString> withoutUnsupported() const;
    /// A lesson is played through again, which can fail.
    tl::expected<ScenarioFile, QString> withSeed(std::int64_t seed) const;
    /// With other numbers in its practice steps, and all else the same.
    ScenarioFile withPractice(std::int64_t seed) const;
    /// With whatever the steps of a lesson do.
    Scenario whole() const;
    /// Where a run without a window stops.
    Millis end() const;

    Scenario scenario;
    /// A file has one of these three, or none.
    Shared<Script> script;
    Shared<Challenge> challenge;
    Shared<ClassAssignment> assignment;
    /// The settings that it cannot be run with.
    std::vector<Diagnostic> unsupported;
    QByteArray text;
    /// Empty unless it is a file that could be saved to.
    QString path;
    /// Its file name, without the folder or the suffix.
    QString name;
    bool isBuiltIn = false;
};

} // namespace offsetlab
