#include "app/complaints.h"

#include "ui/lessons/course.h"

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

} // namespace offsetlab
