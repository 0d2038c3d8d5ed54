#include "app/complaints.h"

#include "ui/lessons/course.h"
#include "ui/narration/narrator.h"

#include <QFile>
#include <QTextStream>

namespace offsetlab {

void complain(const QString& message)
{
    QTextStream(stderr) << message << '\n';
}

std::optional<ScenarioFile> loadOrComplain(const QString& path, std::optional<std::int64_t> seed)
{
    const QString builtIn = QFile::exists(path) ? QString() : Course::pathOf(path);
    auto file = ScenarioFile::load(builtIn.isEmpty() ? path : builtIn);
    if (file && seed) {
        file = file->withSeed(*seed);
    }
    if (!file) {
        complain(file.error());
        return std::nullopt;
    }
    std::ranges::for_each(std::as_const(file->warnings), complain);
    return *std::move(file);
}

bool complainIfHalted(const QString& path, const World& world)
{
    const std::optional<RunLimit> limit = world.limitReached();
    if (limit) {
        complain(ScenarioFile::locate(
            path, {0, phrase(QStringLiteral("%1  %2"), Words::clock(world.now()), Narrator::halted(*limit).whole())
                          .toStdString()}));
    }
    return limit.has_value();
}

} // namespace offsetlab
