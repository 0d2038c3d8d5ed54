#include "ui/classwork/grades_text.h"

#include "ui/text/lesson_text.h"
#include "ui/text/words.h"

#include <QRegularExpression>

namespace offsetlab {

namespace {

/// Without a text document, which the command that writes CSV has no fonts for.
QString withoutEmphasis(const std::string& markdown)
{
    static const QRegularExpression emphasis(QStringLiteral(R"((\*\*|`)(.+?)\1)"));
    return asText(markdown).simplified().replace(emphasis, QStringLiteral("\\2"));
}

} // namespace

QString GradesText::score(Credit score)
{
    if (score.answered == 0) {
        return score.set == 0 ? QStringLiteral("–") : tr("not answered");
    }
    const QString ofThoseAnswered = phrase(tr("%1 of %2"), score.right, score.answered);
    return score.answered == score.set ? ofThoseAnswered
                                       : phrase(tr("%1, %2\u00a0left"), ofThoseAnswered, score.set - score.answered);
}

QString GradesText::share(Credit score)
{
    return score.answered == 0 ? tr("not answered")
                               : phrase(tr("%1% right"), qRound(100.0 * score.right / score.answered));
}

QColor GradesText::fillFor(Credit score, const Colours& colours)
{
    if (score.answered == 0) {
        return {};
    }
    const QColor unlessGood = score.right * 5 >= score.answered * 2 ? colours.cautionFill : colours.harmFill;
    return score.right * 4 >= score.answered * 3 ? colours.goodFill : unlessGood;
}

QString GradesText::status(const Grades::Item& item, bool isChallenge)
{
    if (item.standing == Standing::NotStarted) {
        return LessonText::standing(item.standing);
    }
    if (isChallenge) {
        const QString solved = item.isAtPar ? tr("✓ solved at par") : tr("✓ solved");
        return item.standing == Standing::Right ? solved : tr("not solved yet");
    }
    return item.score.answered == 0 ? LessonText::standing(item.standing)
                                    : phrase(tr("%1 · %2"), LessonText::standing(item.standing), score(item.score));
}

QString GradesText::detail(const Grades::Item& item, bool isChallenge)
{
    return item.attempts + item.hints == 0
               ? status(item, isChallenge)
               : phrase(tr("%1; attempts: %2; hints: %3"), status(item, isChallenge), item.attempts, item.hints);
}

QString GradesText::question(const Slip& slip)
{
    return slip.title.empty() ? withoutEmphasis(slip.question)
                              : phrase(tr("%1: %2"), withoutEmphasis(slip.title), withoutEmphasis(slip.question));
}

QString GradesText::answer(const CommonSlip& common)
{
    const QString said = withoutEmphasis(common.example.said);
    return common.example.kind.empty() || common.students.size() == 1 ? said : phrase(tr("such as %1"), said);
}

QString GradesText::rightAnswer(const CommonSlip& common)
{
    return withoutEmphasis(common.example.rightAnswer);
}

QString GradesText::misconception(const Slip& slip)
{
    return slip.misconception.empty() ? tr("A wrong answer that the lesson does not explain")
                                      : withoutEmphasis(slip.misconception);
}

} // namespace offsetlab
