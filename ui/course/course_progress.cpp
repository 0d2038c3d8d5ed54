#include "ui/course/course_progress.h"

#include "ui/export/csv.h"
#include "ui/host/host.h"
#include "ui/session/writing.h"
#include "ui/text/lesson_text.h"
#include "ui/text/words.h"

#include <QCryptographicHash>
#include <QDir>
#include <QStandardPaths>

namespace offsetlab {

namespace {

QString keyPrefix(const ScenarioFile& file)
{
    return phrase(QStringLiteral("%1-%2-"), QString::fromLatin1(file.isBuiltIn ? "course" : "own"),
                  QString::fromLatin1(file.script ? "lesson" : "challenge"));
}

QString keyByName(const ScenarioFile& file)
{
    return keyPrefix(file) + QString(file.name).replace(u'\\', u'-');
}

/// The same through every link. Empty for one that is built in, or came in a link.
QString realPathOf(const ScenarioFile& file)
{
    const QString real = file.path.isEmpty() ? QString() : QFileInfo(file.path).canonicalFilePath();
    return real.isEmpty() ? file.path : real;
}

QString textDigestOf(const ScenarioFile& file)
{
    return file.path.isEmpty()
               ? QString()
               : QString::fromLatin1(QCryptographicHash::hash(file.text, QCryptographicHash::Sha256).toHex());
}

QStringList stepsAnswered(const CourseProgress::Entry& entry, bool right)
{
    QStringList steps;
    for (const int step : entry.answers.keys(right)) {
        steps << QString::number(step);
    }
    return steps;
}

QString stepList(const QSet<int>& steps)
{
    QList<int> sorted = steps.values();
    std::ranges::sort(sorted);
    QStringList numbers;
    for (const int step : std::as_const(sorted)) {
        numbers << QString::number(step);
    }
    return numbers.join(u' ');
}

QVariantMap progressFields(const ScenarioFile& file, const CourseProgress::Entry& entry)
{
    QVariantMap fields{{"title", asText(file.scenario.run.title)},
                       {"done", entry.done},
                       {"standing", asText(standingNames.at(indexOf(entry.standing(file))))},
                       {"lastUsed", QDateTime::currentDateTime().toString(Qt::ISODate)}};
    if (!file.path.isEmpty()) {
        fields["file"] = realPathOf(file);
        fields["digest"] = textDigestOf(file);
    }
    if (file.script) {
        fields["step"] = entry.step;
        fields["right"] = stepsAnswered(entry, true).join(u' ');
        fields["wrong"] = stepsAnswered(entry, false).join(u' ');
        fields["mastered"] = stepList(entry.mastered);
        fields["cases"] = entry.casesSeen;
    } else {
        fields["attempts"] = entry.attempts;
        fields["hints"] = entry.hints;
        fields["atPar"] = entry.atPar;
        fields["best"] = entry.best ? asText(entry.best) : QString();
    }
    return fields;
}

} // namespace

Standing CourseProgress::Entry::standing(const ScenarioFile& file) const
{
    if (file.challenge) {
        const Standing unsolved = attempts > 0 ? Standing::Answered : Standing::NotStarted;
        return done ? Standing::Right : unsolved;
    }
    std::map<int, bool> judged = answers.toStdMap();
    for (const int each : mastered) {
        judged[each] = true;
    }
    return standingIn(file.script->lesson(), step > 0, done, judged);
}

QString CourseProgress::usualPath()
{
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + QLatin1String("/progress.ini");
}

void CourseProgress::keepIn(const QString& path)
{
    auto opened = m_store.emplace(path).load();
    if (opened && m_store->isDamaged()) {
        opened = m_store->change([](QVariantMap& values) { values["format"] = 1; });
        if (opened) {
            emit failed(phrase(tr("Some lines of %1 could not be read. It is kept as it was in %2."),
                               Host::current().shown(path), Host::current().shown(m_store->damagedCopy())));
        }
    }
    m_failing = !opened;
    if (!opened) {
        emit failed(opened.error());
    }
}

tl::expected<void, QString> CourseProgress::readFrom(const QString& path)
{
    auto loaded = m_store.emplace(path).load();
    if (loaded && m_store->isDamaged()) {
        return fileFailure(path, tr("some of its lines cannot be read. Mend them, or open the window once, which "
                                    "keeps a copy and goes on with the rest"));
    }
    return loaded;
}

CourseProgress::Entry CourseProgress::of(const ScenarioFile& file) const
{
    return read(keyOf(file));
}

void CourseProgress::update(const ScenarioFile& file, const std::function<void(Entry&)>& change)
{
    // The entry is read in here, since another window may have got further.
    store([&](QVariantMap& values) {
        const QString known = keyOf(file);
        const Entry before = read(known);
        Entry entry = before;
        change(entry);
        const bool isAsRecorded = known.isEmpty()
                                  || (value(known, "file").toString() == realPathOf(file)
                                      && value(known, "digest").toString() == textDigestOf(file));
        if (entry == before && isAsRecorded) {
            return;
        }
        const QString key = claimKey(file);
        const QVariantMap fields = progressFields(file, entry);
        for (auto field = fields.begin(); field != fields.end(); ++field) {
            values[key + u'/' + field.key()] = field.value();
        }
        values["format"] = 1;
    });
}

void CourseProgress::forgetAll()
{
    store([](QVariantMap& values) { values.clear(); });
    emit forgotten();
}

Tutor CourseProgress::tutor() const
{
    const QString section = QStringLiteral("practice");
    Tutor tutor;
    for (std::size_t skill = 0; skill < skillNames.size(); ++skill) {
        const QStringList counts = value(section, std::string(skillNames.at(skill)).c_str()).toString().split(u' ');
        tutor.scores.at(skill) = {counts.value(0).toInt(), counts.value(1).toInt()};
    }
    for (const QString& name : value(section, "owed").toString().split(u' ')) {
        if (const DrillKind* kind = findDrillKind(name.toStdString())) {
            tutor.owed.push_back(kind);
        }
    }
    return tutor;
}

void CourseProgress::recordPractice(const DrillKind& kind, bool isRight)
{
    if (!kind.skill) {
        return;
    }
    store([&](QVariantMap& values) {
        Tutor now = tutor();
        now.record(kind, isRight);
        const Tally score = now.scores.at(indexOf(*kind.skill));
        values["practice/" + asText(skillNames.at(indexOf(*kind.skill)))] =
            phrase(QStringLiteral("%1 %2"), score.right, score.asked);
        QStringList owed;
        for (const DrillKind* each : now.owed) {
            owed << asText(each->name);
        }
        values["practice/owed"] = owed.join(u' ');
        values["format"] = 1;
    });
}

void CourseProgress::keep(const QString& name, const std::function<QString(const QString&)>& change)
{
    store([&](QVariantMap& values) {
        values["kept/" + name] = change(kept(name));
        values["format"] = 1;
    });
}

QByteArray CourseProgress::csv(const QList<ScenarioFile>& files) const
{
    const QStringList columns{
        "kind",     "name",  "title", "status",    "step_reached", "right_first_time", "wrong_first_time",
        "attempts", "hints", "best",  "last_used", "file",         "standing"};
    QByteArray text = csvHeader(columns);
    QStringList others = keys();
    for (const ScenarioFile& file : files) {
        const QString key = claimKey(file);
        text +=
            csvRowOf(key, asText(file.scenario.run.title), asText(standingNames.at(indexOf(read(key).standing(file)))));
        others.removeAll(key);
    }
    for (const QString& key : std::as_const(others)) {
        text += csvRowOf(key, value(key, "title").toString(), value(key, "standing").toString());
    }
    const Tutor practice = tutor();
    for (const Skill skill : allSkills()) {
        if (const Tally score = practice.scores.at(indexOf(skill)); score.asked > 0) {
            QList<CsvCell> cells{QStringLiteral("practice"),
                                 asText(skillNames.at(indexOf(skill))),
                                 LessonText::skill(skill),
                                 QStringLiteral("started"),
                                 {},
                                 score.right,
                                 score.asked - score.right};
            cells.resize(columns.size());
            text += csvRow(cells);
        }
    }
    return text;
}

QByteArray CourseProgress::csvRowOf(const QString& key, const QString& title, const QString& standing) const
{
    const Entry entry = read(key);
    const QString kind = key.section(u'-', 1, 1);
    const auto only = [&kind](const char* wanted, std::int64_t figure) {
        return kind == QLatin1String(wanted) ? CsvCell(figure) : CsvCell();
    };
    const QString unfinished = QString::fromLatin1(entry.lastUsed.isValid() ? "started" : "not started");
    const QString finished = QString::fromLatin1(entry.atPar ? "done at par" : "done");
    const QString file = value(key, "file").toString();
    const QString name = file.isEmpty() ? key.section(u'-', 2) : QFileInfo(file).completeBaseName();
    return csvRow({kind, name, title, entry.done ? finished : unfinished, only("lesson", entry.step),
                   only("lesson", entry.answers.keys(true).size()), only("lesson", entry.answers.keys(false).size()),
                   only("challenge", entry.attempts), only("challenge", entry.hints),
                   entry.best ? CsvCell(*entry.best) : CsvCell(), entry.lastUsed,
                   file.isEmpty() ? CsvCell() : CsvCell(Host::current().shown(file)), standing});
}

QVariant CourseProgress::value(const QString& key, const char* field) const
{
    return m_store ? m_store->values().value(key + u'/' + QLatin1String(field)) : QVariant();
}

QStringList CourseProgress::keys() const
{
    QStringList sections;
    for (const QString& name : m_store ? m_store->values().keys() : QStringList()) {
        if (name.startsWith(QLatin1String("course-")) || name.startsWith(QLatin1String("own-"))) {
            sections << name.section(u'/', 0, 0);
        }
    }
    sections.sort();
    sections.removeDuplicates();
    return sections;
}

QString CourseProgress::keyOf(const ScenarioFile& file) const
{
    QString byName = keyByName(file);
    if (file.path.isEmpty()) {
        return byName;
    }
    const QString prefix = keyPrefix(file);
    const QString digest = textDigestOf(file);
    const QStringList all = keys();
    QString moved;
    for (const QString& key : all) {
        const QString recorded = key.startsWith(prefix) ? value(key, "file").toString() : QString();
        if (isSameFile(recorded, file.path)) {
            return key;
        }
        if (!recorded.isEmpty() && value(key, "digest").toString() == digest && !QFileInfo::exists(recorded)) {
            moved = key;
        }
    }
    // Version 0.1 recorded only the name.
    const bool isUnclaimed = all.contains(byName) && !value(byName, "file").isValid();
    return moved.isEmpty() && isUnclaimed ? byName : moved;
}

QString CourseProgress::claimKey(const ScenarioFile& file) const
{
    // An entry that has only a name, and another title, may be a namesake's. That must still find it.
    QString key = keyOf(file);
    if (file.path.isEmpty() || value(key, "file").isValid()
        || (!key.isEmpty() && value(key, "title").toString() == asText(file.scenario.run.title))) {
        return key;
    }
    const QStringList taken = keys();
    key = keyByName(file);
    for (int ordinal = 2; taken.contains(key); ++ordinal) {
        key = phrase(QStringLiteral("%1-%2"), keyByName(file), ordinal);
    }
    return key;
}

CourseProgress::Entry CourseProgress::read(const QString& key) const
{
    Entry entry{.step = value(key, "step").toInt(),
                .casesSeen = value(key, "cases").toInt(),
                .done = value(key, "done").toBool(),
                .attempts = value(key, "attempts").toInt(),
                .hints = value(key, "hints").toInt(),
                .atPar = value(key, "atPar").toBool(),
                .lastUsed = value(key, "lastUsed").toDateTime()};
    for (const bool right : {true, false}) {
        for (const QString& step : value(key, right ? "right" : "wrong").toString().split(u' ', Qt::SkipEmptyParts)) {
            entry.answers.insert(step.toInt(), right);
        }
    }
    for (const QString& step : value(key, "mastered").toString().split(u' ', Qt::SkipEmptyParts)) {
        entry.mastered << step.toInt();
    }
    if (!value(key, "best").toString().isEmpty()) {
        entry.best = value(key, "best").toLongLong();
    }
    return entry;
}

void CourseProgress::store(const std::function<void(QVariantMap&)>& edit)
{
    if (!m_store) {
        return;
    }
    const QVariantMap before = m_store->values();
    const auto written = m_store->change(edit);
    if (!std::exchange(m_failing, !written) && !written) {
        emit failed(written.error());
    }
    if (m_store->values() != before) {
        emit changed();
    }
}

} // namespace offsetlab
