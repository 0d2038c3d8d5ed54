#include "app/complaints.h"

#include "core/views/directory.h"
#include "ui/course/course.h"
#include "ui/text/narrator.h"

#include <QFile>
#include <QTextStream>

namespace offsetlab {

void complain(const QString& message)
{
    QTextStream(stderr) << message << '\n';
}

std::optional<ScenarioFile> openOrComplain(const QString& path)
{
    const QString builtIn = QFile::exists(path) ? QString() : Course::pathOf(path);
    auto file = ScenarioFile::load(builtIn.isEmpty() ? path : builtIn);
    if (!file) {
        complain(file.error());
        return std::nullopt;
    }
    return *std::move(file);
}

std::optional<ScenarioFile> loadOrComplain(const QString& path, std::optional<std::int64_t> seed)
{
    std::optional<ScenarioFile> file = openOrComplain(path);
    if (!file) {
        return std::nullopt;
    }
    if (file->assignment) {
        complain(ScenarioFile::locate(path, {0, "this is an assignment, which only the window opens"}));
        return std::nullopt;
    }
    for (const Diagnostic& setting : file->unsupported) {
        complain(ScenarioFile::locate(path, setting));
    }
    if (!file->unsupported.empty()) {
        return std::nullopt;
    }
    auto seeded = seed ? file->withSeed(*seed) : *std::move(file);
    if (!seeded) {
        complain(seeded.error());
        return std::nullopt;
    }
    return *std::move(seeded);
}

bool complainIfHalted(const QString& path, const World& world)
{
    const std::optional<RunLimit> limit = limitReached(world);
    if (limit) {
        complain(ScenarioFile::locate(
            path, {0, phrase(QStringLiteral("%1  %2"), Words::clock(timeOf(world)), Narrator::halted(*limit).whole())
                          .toStdString()}));
    }
    return limit.has_value();
}

} // namespace offsetlab
