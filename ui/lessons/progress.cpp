#include "ui/lessons/progress.h"

#include "ui/export/csv.h"
#include "ui/narration/words.h"

#include <QDir>
#include <QStandardPaths>

namespace offsetlab {

namespace {

/// By file name, so that a lesson keeps its progress when it is retitled or moved.
QString keyFor(const ScenarioFile& file)
{
    return phrase(QStringLiteral("%1-%2-%3"), QString::fromLatin1(file.path.isEmpty() ? "course" : "own"),
                  QString::fromLatin1(file.script ? "lesson" : "challenge"), QString(file.name).replace(u'\\', u'-'));
}

QStringList stepsAnswered(const Progress::Entry& entry, bool right)
{
    QStringList steps;
    for (const int step : entry.answers.keys(right)) {
        steps << QString::number(step);
    }
    return steps;
}

} // namespace

QString Progress::usualPath()
{
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + QLatin1String("/progress.ini");
}

void Progress::keepIn(const QString& path)
{
    m_store = std::make_unique<QSettings>(path, QSettings::IniFormat);
    if (m_store->status() == QSettings::FormatError) {
        // The next write would drop the lines that could not be read.
        const QString copy = path + QDateTime::currentDateTime().toString(u".yyyyMMdd-hhmmss'.bak'");
        QFile::copy(path, copy);
        emit failed(phrase(tr("Some lines of %1 could not be read. It is kept as it was in %2."),
                           QDir::toNativeSeparators(path), QDir::toNativeSeparators(copy)));
        m_store->setValue("format", 1);
        m_store.reset();
        m_store = std::make_unique<QSettings>(path, QSettings::IniFormat);
    }
}

Progress::Entry Progress::of(const ScenarioFile& file) const
{
    return read(keyFor(file));
}

void Progress::update(const ScenarioFile& file, const std::function<void(Entry&)>& change)
{
    if (!m_store) {
        return;
    }
    // Another window may have got further.
    m_store->sync();
    const Entry before = of(file);
    Entry entry = before;
    change(entry);
    if (entry == before) {
        return;
    }
    m_store->setValue("format", 1);
    m_store->beginGroup(keyFor(file));
    m_store->setValue("title", asText(file.scenario.run.title));
    m_store->setValue("done", entry.done);
    m_store->setValue("lastUsed", QDateTime::currentDateTime().toString(Qt::ISODate));
    if (file.script) {
        m_store->setValue("step", entry.step);
        m_store->setValue("right", stepsAnswered(entry, true).join(u' '));
        m_store->setValue("wrong", stepsAnswered(entry, false).join(u' '));
    } else {
        m_store->setValue("attempts", entry.attempts);
        m_store->setValue("hints", entry.hints);
        m_store->setValue("atPar", entry.atPar);
        m_store->setValue("best", entry.best ? asText(entry.best) : QString());
    }
    m_store->endGroup();
    flush();
}

void Progress::forgetAll()
{
    if (m_store) {
        m_store->clear();
        flush();
    }
}

QByteArray Progress::csv(const QList<ScenarioFile>& files) const
{
    QList<std::pair<QString, QString>> titles;
    QStringList others = m_store ? m_store->childGroups() : QStringList();
    for (const ScenarioFile& file : files) {
        titles.append({keyFor(file), asText(file.scenario.run.title)});
        others.removeAll(keyFor(file));
    }
    for (const QString& key : std::as_const(others)) {
        titles.append({key, m_store->value(key + QLatin1String("/title")).toString()});
    }

    QByteArray text = csvHeader({"kind", "name", "title", "status", "step_reached", "right_first_time",
                                 "wrong_first_time", "attempts", "hints", "best", "last_used"});
    for (const auto& [key, title] : std::as_const(titles)) {
        const Entry entry = read(key);
        const QString kind = key.section(u'-', 1, 1);
        const auto only = [&kind](const char* wanted, std::int64_t figure) {
            return kind == QLatin1String(wanted) ? CsvCell(figure) : CsvCell();
        };
        const QString unfinished = QString::fromLatin1(entry.lastUsed.isValid() ? "started" : "not started");
        const QString finished = QString::fromLatin1(entry.atPar ? "done at par" : "done");
        text += csvRow({kind, key.section(u'-', 2), title, entry.done ? finished : unfinished,
                        only("lesson", entry.step), only("lesson", entry.answers.keys(true).size()),
                        only("lesson", entry.answers.keys(false).size()), only("challenge", entry.attempts),
                        only("challenge", entry.hints), entry.best ? CsvCell(*entry.best) : CsvCell(), entry.lastUsed});
    }
    return text;
}

Progress::Entry Progress::read(const QString& key) const
{
    const auto value = [&](const char* name) {
        return m_store ? m_store->value(key + u'/' + QLatin1String(name)) : QVariant();
    };
    Entry entry{.step = value("step").toInt(),
                .done = value("done").toBool(),
                .attempts = value("attempts").toInt(),
                .hints = value("hints").toInt(),
                .atPar = value("atPar").toBool(),
                .lastUsed = value("lastUsed").toDateTime()};
    for (const bool right : {true, false}) {
        for (const QString& step : value(right ? "right" : "wrong").toString().split(u' ', Qt::SkipEmptyParts)) {
            entry.answers.insert(step.toInt(), right);
        }
    }
    if (!value("best").toString().isEmpty()) {
        entry.best = value("best").toLongLong();
    }
    return entry;
}

void Progress::flush()
{
    m_store->sync();
    const bool failing = m_store->status() == QSettings::AccessError;
    if (!std::exchange(m_failing, failing) && failing) {
        emit failed(phrase(tr("%1 cannot be written to."), QDir::toNativeSeparators(m_store->fileName())));
    }
    emit changed();
}

} // namespace offsetlab
