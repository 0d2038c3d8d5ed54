#include "ui/classwork/homework.h"

#include "ui/course/challenge_player.h"
#include "ui/course/course_progress.h"
#include "ui/course/lesson_player.h"

#include <QCryptographicHash>

namespace offsetlab {

namespace {

constexpr QLatin1String latestKey{"assignment"};

QString shortDigestOf(const std::string& text)
{
    return QString::fromLatin1(
        QCryptographicHash::hash(QByteArray::fromStdString(text), QCryptographicHash::Sha256).toHex().left(16));
}

} // namespace

Homework::Homework(Coursework coursework, CourseProgress& progress)
    : m_coursework(std::move(coursework))
    , m_progress(progress)
    , m_digest(shortDigestOf(m_coursework.assignment.text()))
{
    progress.keep(latestKey, [this](const QString&) { return asText(m_coursework.assignment.text()); });
    setStudent(progress.kept(QLatin1String("name-") + m_digest));
}

std::optional<ClassAssignment> Homework::latest(const CourseProgress& progress)
{
    const auto file = ScenarioFile::parse(progress.kept(latestKey).toUtf8(), latestKey);
    return file && file->assignment ? std::optional(*file->assignment) : std::nullopt;
}

std::int64_t Homework::seedFor(std::size_t item) const
{
    return m_coursework.assignment.seedFor(Coursework::studentKey(student()), item);
}

QByteArray Homework::handIn() const
{
    HandIn stamped = m_handIn;
    stamped.savedAt = QDateTime::currentDateTimeUtc().toString(Qt::ISODate).toStdString();
    return QByteArray::fromStdString(writeHandIn(stamped, m_coursework.exercises));
}

void Homework::setStudent(const QString& name)
{
    const bool isSame = !m_handIn.work.empty() && Coursework::studentKey(name) == Coursework::studentKey(student());
    m_handIn.student = name.simplified().toStdString();
    if (!isSame) {
        m_handIn.assignment = m_coursework.assignment;
        m_handIn.work.assign(m_coursework.exercises.size(), {});
    }
    takeUp(m_progress.kept(keyOfWork()));
}

void Homework::follow(const Guide& guide, std::size_t item)
{
    if (const auto* lesson = qobject_cast<const LessonPlayer*>(&guide)) {
        followLesson(*lesson, item);
    } else {
        followChallenge(*qobject_cast<const ChallengePlayer*>(&guide), item);
    }
    m_progress.keep(QLatin1String("name-") + m_digest, [this](const QString&) { return student(); });
}

void Homework::followLesson(const LessonPlayer& player, std::size_t item)
{
    // Once the name has changed, this player's questions are somebody else's.
    const auto note = [this, item, key = keyOfWork()](const std::function<void(Work&)>& edit) {
        if (key == keyOfWork()) {
            change(item, edit);
        }
    };
    const auto notePart = [note](std::size_t step, const std::function<void(Work::Part&)>& edit) {
        note([&](Work& work) { edit(work.steps[static_cast<int>(step) + 1]); });
    };
    connect(&player, &LessonPlayer::reached, this, [note](std::size_t step) {
        note([step](Work& work) { work.reached = std::max(work.reached, static_cast<int>(step) + 1); });
    });
    connect(&player, &LessonPlayer::seenToTheEnd, this,
            [note] { note([](Work& work) { work.isSeenToTheEnd = true; }); });
    connect(&player, &LessonPlayer::settled, this, [notePart, &player](std::size_t step) {
        const std::optional<Reply>& given = player.given();
        notePart(step, [&given](Work::Part& part) { part.firstReply = part.firstReply ? part.firstReply : given; });
    });
    connect(&player, &LessonPlayer::tried, this,
            [notePart](std::size_t step) { notePart(step, [](Work::Part& part) { ++part.attempts; }); });
    connect(&player, &LessonPlayer::hinted, this, [notePart](std::size_t step, std::size_t hints) {
        notePart(step,
                 [hints](Work::Part& part) { part.hints = std::max(part.hints, static_cast<std::int64_t>(hints)); });
    });
    connect(&player, &LessonPlayer::solved, this, [notePart](std::size_t step, const Solution& solution) {
        notePart(step, [&solution](Work::Part& part) { part.solution = part.solution.value_or(solution); });
    });
}

void Homework::followChallenge(const ChallengePlayer& player, std::size_t item)
{
    connect(&player, &ChallengePlayer::hinted, this, [this, item](std::size_t hints) {
        change(item, [hints](Work& work) { work.hints = std::max(work.hints, static_cast<std::int64_t>(hints)); });
    });
    connect(&player, &ChallengePlayer::judged, this, [this, item](const Attempt& attempt, const Verdict& verdict) {
        change(item, [&](Work& work) {
            ++work.attempts;
            if (verdict.isAtPar() || (verdict.isSolved() && !work.solution)) {
                work.solution = attempt;
            }
        });
    });
}

void Homework::change(std::size_t item, const std::function<void(Work&)>& edit)
{
    bool isEdited = false;
    m_progress.keep(keyOfWork(), [&](const QString& kept) {
        takeUp(kept);
        edit(m_handIn.work.at(item));
        isEdited = true;
        return asText(writeHandIn(m_handIn, m_coursework.exercises));
    });
    // Where nothing is kept, it lasts as long as the window.
    if (!isEdited) {
        edit(m_handIn.work.at(item));
    }
}

void Homework::takeUp(const QString& text)
{
    const auto kept =
        readHandIn(text.toStdString(), [this](const ClassAssignment&) { return &m_coursework.exercises; });
    if (kept) {
        m_handIn.work = kept->work;
    }
}

QString Homework::keyOfWork() const
{
    return phrase(QStringLiteral("work-%1-%2"), m_digest, shortDigestOf(Coursework::studentKey(student())));
}

} // namespace offsetlab
