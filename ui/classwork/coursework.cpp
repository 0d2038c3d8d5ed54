#include "ui/classwork/coursework.h"

#include "ui/course/course.h"
#include "ui/documents/link.h"
#include "ui/session/job.h"

namespace offsetlab {

Task<tl::expected<Coursework, QString>> Coursework::load(ClassAssignment assignment)
{
    Coursework work{std::move(assignment)};
    const std::size_t count = work.assignment.items.size();
    for (std::size_t item = 0; item < count; ++item) {
        // Reading one plays it through.
        const Progress progress{workInSlice / 2, static_cast<double>(item) / static_cast<double>(count)};
        co_yield progress;
        const auto file = work.read(item);
        if (!file) {
            co_return tl::make_unexpected(file.error());
        }
        work.files << *file;
        work.exercises.push_back({file->scenario, file->script, file->challenge});
    }
    co_return work;
}

std::string Coursework::studentKey(const QString& name)
{
    return name.normalized(QString::NormalizationForm_KC).toCaseFolded().simplified().toStdString();
}

QString Coursework::titleOf(std::size_t item) const
{
    const ScenarioFile& file = files.at(static_cast<qsizetype>(item));
    const QString own = asText(file.scenario.run.title).simplified();
    return file.challenge ? phrase(tr("Challenge: %1"), own) : own;
}

tl::expected<ScenarioFile, QString> Coursework::read(std::size_t item) const
{
    const ClassAssignment::Item& wanted = assignment.items.at(item);
    const QString place = phrase(tr("item %1"), static_cast<std::int64_t>(item) + 1);
    if (!wanted.name.empty()) {
        if (std::optional<ScenarioFile> file = Course::builtIn(asText(wanted.name))) {
            return *std::move(file);
        }
        return tl::make_unexpected(
            phrase(tr("%1: this Offset Lab has no lesson or challenge named “%2”. A newer one may have"), place,
                   asText(wanted.name).left(80)));
    }
    const std::string text =
        wanted.questions > 0 ? assignment.practiceText(item, tr("Practice").toStdString()) : wanted.text;
    auto file = ScenarioFile::parse(QByteArray::fromStdString(text), place, Link::mostWorkInLesson);
    if (file && !file->unsupported.empty()) {
        return tl::make_unexpected(ScenarioFile::locate(place, file->unsupported.front()));
    }
    if (file && !file->isGuided()) {
        return tl::make_unexpected(phrase(tr("%1: this is no lesson and no challenge"), place));
    }
    return file;
}

} // namespace offsetlab
