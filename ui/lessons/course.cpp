#include "ui/lessons/course.h"

#include "ui/narration/words.h"

#include <QCollator>
#include <QDir>

namespace offsetlab {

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
    QStringList names = QDir(folder).entryList({QStringLiteral("*.toml")}, QDir::Files);
    QCollator order(QLocale::English);
    order.setNumericMode(true);
    std::ranges::sort(names, order);
    Shelf shelf;
    for (const QString& name : std::as_const(names)) {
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
    const QList<ScenarioFile> builtIn = file.script ? lessons() : challenges();
    const QList<ScenarioFile> shelf = file.path.isEmpty() ? builtIn : inFolder(QFileInfo(file.path).path()).files;
    const auto here = std::ranges::find(shelf, file.name, &ScenarioFile::name);
    return shelf.end() - here > 1 ? std::optional(*std::next(here)) : std::nullopt;
}

} // namespace offsetlab
