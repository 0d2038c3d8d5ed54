#include "ui/course/course.h"

#include "ui/text/words.h"

#include <QCollator>
#include <QDir>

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

} // namespace

const QList<ScenarioFile>& Course::lessons()
{
    static const QList<ScenarioFile> files = inFolder(QStringLiteral(":/lessons")).files;
    return files;
}

const QList<ScenarioFile>& Course::challenges()
{
    static const QList<ScenarioFile> files = inFolder(QStringLiteral(":/challenges")).files;
    return files;
}

Course::Shelf Course::inFolder(const QString& folder)
{
    Shelf shelf;
    for (const QString& name : namesIn(folder)) {
        const auto file = ScenarioFile::load(QDir(folder).filePath(name));
        if (!file) {
            shelf.faults << file.error();
        } else if (file->isGuided()) {
            shelf.files << *file;
        }
    }
    return shelf;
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
    const QDir builtIn(file.script ? QStringLiteral(":/lessons") : QStringLiteral(":/challenges"));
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
