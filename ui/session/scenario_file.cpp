#include "ui/session/scenario_file.h"

#include "core/course/course_file.h"
#include "core/files/journal_text.h"
#include "core/files/scenario_writer.h"
#include "core/practice/practice.h"
#include "core/scenario/classroom.h"
#include "ui/host/host.h"
#include "ui/text/words.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>

namespace offsetlab {

tl::expected<ScenarioFile, QString> ScenarioFile::load(const QString& path)
{
    constexpr qint64 largestFile = 16'000'000;

    const auto fault = [&path](const QString& cause) {
        return tl::make_unexpected(locate(path, {0, cause.toStdString()}));
    };
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        return fault(QFileInfo(path).isDir() ? tr("this is a folder, not a scenario file") : file.errorString());
    }
    QByteArray bytes = file.read(largestFile + 1);
    const auto journalSize = [&bytes] {
        return std::ssize(JournalledText({bytes.constData(), indexOf(bytes.size())}).table);
    };
    if (bytes.size() > largestFile && journalSize() > 0) {
        bytes += file.read(largestJournalText);
    }
    if (bytes.size() - std::min<std::int64_t>(journalSize(), largestJournalText) > largestFile) {
        return fault(phrase(tr("a scenario file can be %1 at most"), Words::bytes(largestFile)));
    }
    auto result = parse(bytes, path);
    if (result) {
        result->isBuiltIn = path.startsWith(u':');
        result->path = result->isBuiltIn ? QString() : QFileInfo(path).absoluteFilePath();
    }
    return result;
}

tl::expected<ScenarioFile, QString> ScenarioFile::parse(const QByteArray& text, const QString& path,
                                                        std::int64_t mostWork)
{
    auto loaded = readCourseFile({text.constData(), static_cast<std::size_t>(text.size())},
                                 QFileInfo(path).completeBaseName().toStdString(), mostWork);
    if (!loaded) {
        return tl::make_unexpected(locate(path, loaded.error()));
    }
    ScenarioFile result{
        .scenario = std::move(loaded->scenario), .text = text, .name = QFileInfo(path).completeBaseName()};

    if (loaded->script) {
        result.script = Shared(*std::move(loaded->script));
    }
    if (loaded->challenge) {
        result.challenge = Shared(*std::move(loaded->challenge));
    }
    if (loaded->assignment) {
        result.assignment = Shared(*std::move(loaded->assignment));
    }
    result.unsupported = std::move(loaded->unsupported);
    return result;
}

ScenarioFile ScenarioFile::blank()
{
    return {{.run = {.title = tr("New scene").toStdString()}, .broker = classroom::broker}};
}

ScenarioFile ScenarioFile::openingScene()
{
    return load(QStringLiteral(":/scenarios/online-shop.toml")).value();
}

ScenarioFile ScenarioFile::firstLook()
{
    return load(QStringLiteral(":/scenarios/first-look.toml")).value();
}

QList<QList<ScenarioFile>> ScenarioFile::examples()
{
    QList<QList<ScenarioFile>> sections;
    for (const QFileInfo& folder : QDir(QStringLiteral(":/examples")).entryInfoList(QDir::Dirs, QDir::Name)) {
        sections.emplace_back();
        for (const QFileInfo& file : QDir(folder.filePath()).entryInfoList(QDir::Files, QDir::Name)) {
            sections.last() << load(file.filePath()).value();
        }
    }
    return sections;
}

QString ScenarioFile::locate(const QString& path, const Diagnostic& diagnostic)
{
    const QString file = Host::current().shown(path);
    return diagnostic.line == 0 ? phrase(QStringLiteral("%1: %2"), file, diagnostic.message)
                                : phrase(QStringLiteral("%1:%2: %3"), file, diagnostic.line, diagnostic.message);
}

tl::expected<ScenarioFile, QString> ScenarioFile::withoutUnsupported() const
{
    auto file = parse(QByteArray::fromStdString(withoutSettings(text.toStdString(), unsupported)),
                      path.isEmpty() ? name : path);
    if (file) {
        file->path = path;
    }
    return file;
}

tl::expected<ScenarioFile, QString> ScenarioFile::withSeed(std::int64_t seed) const
{
    ScenarioFile file = *this;
    file.scenario.run.seed = seed;
    if (script) {
        auto replayed = Script::of(file.scenario, script->lesson());
        if (!replayed) {
            return tl::make_unexpected(locate(path, replayed.error()));
        }
        file.script = Shared(withFreshPractice(*std::move(replayed), seed));
    }
    return file;
}

ScenarioFile ScenarioFile::withPractice(std::int64_t seed) const
{
    ScenarioFile file = *this;
    if (script) {
        file.script = Shared(withFreshPractice(*script, seed));
    }
    return file;
}

Scenario ScenarioFile::whole() const
{
    return script ? script->after(script->lastOfItsOwn()) : scenario;
}

Millis ScenarioFile::end() const
{
    if (!script) {
        return std::max(scenario.run.duration, scenario.clock.value_or(Clock{}).reached);
    }
    Millis last = script->result(script->lastOfItsOwn()).end;
    for (const Expectation& each : scenario.expectations) {
        last = std::max(last, each.at);
    }
    return last;
}

} // namespace offsetlab
