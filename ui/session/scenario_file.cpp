#include "ui/session/scenario_file.h"

#include "core/model/classroom.h"
#include "ui/narration/words.h"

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
    const QByteArray bytes = file.read(largestFile + 1);
    if (bytes.size() > largestFile) {
        return fault(phrase(tr("a scenario file can be %1 at most"), Words::bytes(largestFile)));
    }
    auto result = parse(bytes, path);
    if (result && !path.startsWith(u':')) {
        result->path = QFileInfo(path).absoluteFilePath();
    }
    return result;
}

tl::expected<ScenarioFile, QString> ScenarioFile::parse(const QByteArray& text, const QString& path)
{
    auto loaded = readScenario({text.constData(), static_cast<std::size_t>(text.size())});
    if (!loaded) {
        return tl::make_unexpected(locate(path, loaded.error()));
    }
    ScenarioFile result{.scenario = std::move(loaded->scenario), .text = text};
    if (result.scenario.run.title.empty()) {
        result.scenario.run.title = QFileInfo(path).completeBaseName().toStdString();
    }
    for (const Diagnostic& warning : loaded->warnings) {
        result.warnings << locate(path, {warning.line, phrase(tr("warning: %1"), warning.message).toStdString()});
    }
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
    const QString file = QDir::toNativeSeparators(path);
    return diagnostic.line == 0 ? phrase(QStringLiteral("%1: %2"), file, diagnostic.message)
                                : phrase(QStringLiteral("%1:%2: %3"), file, diagnostic.line, diagnostic.message);
}

} // namespace offsetlab
