#include "ui/course/course.h"

#include "ui/text/words.h"

#include <QCollator>
#include <QDir>
#include <QHash>

namespace offsetlab {

namespace {

QStringList namesIn(const QDir& folder)
{
    QStringList names = folder.entryList({QStringLiteral("*.toml")}, QDir::Files);
    QCollator order(QLocale::English);
    order.setNumericMode(true);
    std::ranges::sort(names, order);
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

Task<Course::Shelf> Course::inFolder(QString folder)
{
    const QStringList names = namesIn(folder);
    Shelf shelf;
    for (qsizetype index = 0; index < names.size(); ++index) {
        const QString path = QDir(folder).filePath(names[index]);
        if (builtInFilesRead().contains(path)) {
            shelf.files << builtInFilesRead().value(path);
            continue;
        }
        // Reading one plays it through, so it counts as a whole slice.
        const Progress progress{workInSlice, static_cast<double>(index) / static_cast<double>(names.size())};
        co_yield progress;
        const auto file = ScenarioFile::load(path);
        if (!file) {
            shelf.faults << file.error();
        } else if (file->isGuided()) {
            shelf.files << *file;
            if (file->path.isEmpty()) {
                builtInFilesRead().insert(path, *file);
            }
        }
    }
    co_return shelf;
}

QString Course::pathOf(const QString& name)
{
    for (const char* shelf : {"lessons", "challenges"}) {
        if (QString path = phrase(QStringLiteral(":/%1/%2.toml"), std::string_view(shelf), name); QFile::exists(path)) {
            return path;
        }
    }
    return {};
}

std::optional<ScenarioFile> Course::after(const ScenarioFile& file)
{
    const QDir builtIn(file.script ? lessonFolder : challengeFolder);
    const QDir folder = file.path.isEmpty() ? builtIn : QFileInfo(file.path).dir();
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
