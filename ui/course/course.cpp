#include "ui/course/course.h"

#include "ui/text/words.h"

#include <QDir>
#include <QHash>
#include <QRegularExpression>

namespace offsetlab {

namespace {

/// It puts 2 before 10. QCollator would too, but not in a browser.
QString shelfMark(const QString& name)
{
    static const QRegularExpression digitsOrRest(QStringLiteral("([0-9]+)|[^0-9]+"));
    QString mark;
    for (const QRegularExpressionMatch& run : digitsOrRest.globalMatch(name)) {
        mark += run.hasCaptured(1) ? run.captured().rightJustified(20, u'0')
                                   : run.captured().normalized(QString::NormalizationForm_D).toCaseFolded();
    }
    return mark;
}

QStringList namesIn(const QDir& folder)
{
    QStringList names = folder.entryList({QStringLiteral("*.toml")}, QDir::Files);
    std::ranges::stable_sort(names, {}, shelfMark);
    return names;
}

/// By path.
QHash<QString, ScenarioFile>& builtInFilesRead()
{
    static QHash<QString, ScenarioFile> files;
    return files;
}

} // namespace

const QList<ScenarioFile>& Course::lessons()
{
    static const QList<ScenarioFile> files = inFolder(lessonFolder).finish().files;
    return files;
}

const QList<ScenarioFile>& Course::challenges()
{
    static const QList<ScenarioFile> files = inFolder(challengeFolder).finish().files;
    return files;
}

Task<Course::Shelf> Course::inFolder(const QString& folder)
{
    return among(pathsIn(folder));
}

QStringList Course::pathsIn(const QString& folder)
{
    QStringList paths;
    for (const QString& name : namesIn(folder)) {
        paths << QDir(folder).filePath(name);
    }
    return paths;
}

Task<Course::Shelf> Course::among(QStringList paths)
{
    Shelf shelf;
    for (qsizetype index = 0; index < paths.size(); ++index) {
        const QString& path = paths.at(index);
        if (builtInFilesRead().contains(path)) {
            shelf.files << builtInFilesRead().value(path);
            continue;
        }
        // Reading one plays it through, so it counts as a whole slice.
        const Progress progress{workInSlice, static_cast<double>(index) / static_cast<double>(paths.size())};
        co_yield progress;
        const auto file = ScenarioFile::load(path);
        if (!file) {
            shelf.faults << file.error();
        } else if (file->isGuided()) {
            shelf.files << *file;
            if (file->isBuiltIn) {
                builtInFilesRead().insert(path, *file);
            }
        }
    }
    co_return shelf;
}

QString Course::pathOf(const QString& name)
{
    const QString file = name + QLatin1String(".toml");
    for (const QDir& shelf : {QDir(lessonFolder), QDir(challengeFolder)}) {
        if (shelf.entryList().contains(file)) {
            return shelf.filePath(file);
        }
    }
    return {};
}

std::optional<ScenarioFile> Course::builtIn(const QString& name)
{
    const QString path = pathOf(name);
    if (!path.isEmpty() && !builtInFilesRead().contains(path)) {
        builtInFilesRead().insert(path, ScenarioFile::load(path).value());
    }
    return path.isEmpty() ? std::nullopt : std::optional(builtInFilesRead().value(path));
}

std::optional<ScenarioFile> Course::challengeOf(const ScenarioFile& lesson)
{
    const QString name = lesson.script ? asText(lesson.script->lesson().challenge) : QString();
    const QDir folder = QFileInfo(lesson.path).dir();
    std::optional<ScenarioFile> found = builtIn(name);
    if (const QString file = name + QLatin1String(".toml"); !lesson.path.isEmpty() && namesIn(folder).contains(file)) {
        const auto own = ScenarioFile::load(folder.filePath(file));
        found = own ? std::optional(*own) : std::nullopt;
    }
    return found && found->challenge ? found : std::nullopt;
}

QString Course::titleOf(const ScenarioFile& file)
{
    const QString title = asText(file.scenario.run.title).simplified();
    return numberOf(file) > 0 ? phrase(QCoreApplication::translate("Course", "%1. %2"), numberOf(file), title) : title;
}

std::optional<ScenarioFile> Course::after(const ScenarioFile& file)
{
    const QDir shelf(file.script ? lessonFolder : challengeFolder);
    const QDir folder = file.path.isEmpty() ? shelf : QFileInfo(file.path).dir();
    const QStringList names = namesIn(folder);
    const qsizetype here = names.indexOf(file.name + QLatin1String(".toml"));
    for (const QString& name : here < 0 ? QStringList() : names.mid(here + 1)) {
        if (const auto next = ScenarioFile::load(folder.filePath(name)); next && next->isGuided()) {
            return *next;
        }
    }
    return std::nullopt;
}

} // namespace offsetlab
