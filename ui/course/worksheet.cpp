#include "ui/course/worksheet.h"

#include "ui/course/course.h"
#include "ui/course/step_picture.h"
#include "ui/documents/saving.h"
#include "ui/export/paper.h"
#include "ui/export/picture.h"
#include "ui/session/session.h"
#include "ui/text/glossary.h"
#include "ui/text/lesson_text.h"
#include "ui/text/markdown.h"

#include <QRegularExpression>

namespace offsetlab {

namespace {

class WorksheetWriter {
    Q_DECLARE_TR_FUNCTIONS(Worksheet)

public:
    using Block = std::vector<Paper::Item>;

    WorksheetWriter(const ScenarioFile& file, Sheet sheet)
        : m_file(file)
        , m_script(*file.script)
        , m_isKey(sheet == Sheet::AnswerKey)
    {
    }

    QString title() const
    {
        const int number = Course::numberOf(m_file);
        const std::string& own = m_file.scenario.run.title;
        if (number > 0) {
            return phrase(m_isKey ? tr("Lesson %1: %2 (answer key)") : tr("Lesson %1: %2"), number, own);
        }
        return m_isKey ? phrase(tr("%1 (answer key)"), own) : asText(own);
    }

    Block top() const
    {
        Block block{Paper::Text{escapedForMarkdown(title()), 18, QFont::Bold},
                    Paper::Text{escapedForMarkdown(asText(m_file.scenario.run.description))}};
        if (!m_isKey) {
            block.emplace_back(Paper::Text{tr("Name: %1").arg(escapedForMarkdown(QString(40, u'_')))});
        }
        return block;
    }

    /// Empty if the sheet has nothing of that step.
    Block blockAt(std::size_t index)
    {
        const Step& step = m_script.step(index);
        if (!m_isKey) {
            return step.asks() ? questionAt(index) : readingAt(index);
        }
        Block block = step.asks() ? answerTo(index) : Block();
        if (!step.notes.empty()) {
            if (block.empty()) {
                block.emplace_back(heading(index));
            }
            block.emplace_back(Paper::Text{phrase(tr("**Notes:** %1"), step.notes), 9.5});
        }
        return block;
    }

    /// What follows a question in the same scene shows how it came out.
    bool endsPageAt(std::size_t index) const
    {
        const Step& step = m_script.step(index);
        return !m_isKey && step.question && !step.scene && index + 1 < m_script.size()
               && !m_script.step(index + 1).beginsAfresh();
    }

    Block bottom() const
    {
        if (!m_isKey) {
            return terms();
        }
        const bool asks = std::ranges::any_of(m_script.lesson().steps, &Step::asks);
        return asks ? Block() : Block{Paper::Text{tr("This lesson asks no questions.")}};
    }

private:
    Paper::Text heading(std::size_t index) const
    {
        return {
            escapedForMarkdown(phrase(tr("%1. %2"), static_cast<std::int64_t>(index) + 1, m_script.step(index).title)),
            12.5, QFont::Bold};
    }

    QImage picture(std::size_t index, bool played) { return pictureOfStep(m_session, m_script, index, played, 2); }

    /// Paper has no pins, so a generated question has its answers to choose from.
    static bool offersAnswers(const Step& step) { return step.question->asking == Asking::Choice || step.practice; }

    Paper::Text chores(const Step& step) const
    {
        QStringList lines;
        for (const auto& [words, times] : LessonText::chores(step.tasks, m_file.scenario.topics.size() > 1)) {
            lines << escapedForMarkdown(
                times == 1 ? words : phrase(tr("%1 (%2 times)"), words, static_cast<std::int64_t>(times)));
        }
        return {lines.isEmpty() ? QString() : phrase(tr("*In the simulator: %1.*"), lines.join(tr(". "))), 9.5};
    }

    /// What a step says after its question would give the answer away, so the terms that it brings in are explained
    /// here.
    Block terms() const
    {
        static const QRegularExpression bold(QStringLiteral(R"(\*\*(.+?)\*\*)"));
        QStringList stressed;
        for (const Step& step : m_script.lesson().steps) {
            for (const QRegularExpressionMatch& match : bold.globalMatch(step.asks() ? asText(step.then) : QString())) {
                stressed << match.captured(1);
            }
        }
        Block block;
        for (const Glossary::Mention& mention : Glossary::builtIn().mentionsIn(stressed.join(QLatin1String(", ")))) {
            block.emplace_back(Paper::Text{
                phrase(tr("**%1.** %2"), escapedForMarkdown(mention.entry->term), mention.entry->meaning), 9.5});
        }
        if (!block.empty()) {
            block.insert(block.begin(), Paper::Text{tr("New terms"), 12.5, QFont::Bold});
        }
        return block;
    }

    Block readingAt(std::size_t index)
    {
        const Step& step = m_script.step(index);
        Block block{heading(index), Paper::Text{asText(step.text)}, chores(step)};
        // A closing summary needs no picture of its own.
        if (step.unfolds() || index != m_script.lastOfItsOwn() || index == 0) {
            block.emplace_back(picture(index, step.unfolds()));
        }
        block.emplace_back(Paper::Text{asText(step.then)});
        return block;
    }

    Block questionAt(std::size_t index)
    {
        const Step& step = m_script.step(index);
        const Paper::Text line{escapedForMarkdown(QString(60, u'_'))};
        Block block{heading(index), Paper::Text{asText(step.text)}, picture(index, false)};
        if (step.aim) {
            block.insert(block.end(), {Paper::Text{phrase(tr("Goal: %1"), step.aim->text), 10.5, QFont::DemiBold},
                                       Paper::Text{tr("What would you do, and in which order?")}, line, line});
            return block;
        }
        block.emplace_back(Paper::Text{asText(step.question->text), 10.5, QFont::DemiBold});
        if (!offersAnswers(step)) {
            block.emplace_back(Paper::Text{phrase(tr("Your answer: %1"), escapedForMarkdown(QString(20, u'_')))});
        }
        for (std::size_t answer = 0; offersAnswers(step) && answer < step.question->answers.size(); ++answer) {
            block.emplace_back(Paper::Text{.words = named(step, step.question->answers[answer]), .boxed = true});
        }
        block.emplace_back(chores(step));
        if (endsPageAt(index)) {
            block.emplace_back(Paper::Text{tr("*Answer before you turn the page.*"), 9.5});
        }
        return block;
    }

    static QString named(const Step& step, const Answer& answer)
    {
        const QString letter = LessonText::letter(indexOf(&answer - step.question->answers.data()));
        return offersAnswers(step) ? phrase(tr("**%1**\u00a0 %2"), letter, answer.text) : asText(answer.text);
    }

    Block answerTo(std::size_t index)
    {
        const Step& step = m_script.step(index);
        if (step.aim) {
            return {heading(index), Paper::Text{phrase(tr("Goal: %1"), step.aim->text), 10.5, QFont::DemiBold},
                    Paper::Text{phrase(tr("**One way:** %1"),
                                       escapedForMarkdown(LessonText::way(step, m_script.before(index))))},
                    picture(index, true), Paper::Text{asText(step.then)}};
        }
        const Reply& outcome = m_script.result(index).outcome;
        const Answer* right = step.question->answerWith(outcome);
        const auto explained = [&step](const Answer& answer) {
            return answer.why.empty() ? named(step, answer) : phrase(tr("%1 — %2"), named(step, answer), answer.why);
        };
        const QString unlisted =
            phrase(offersAnswers(step) ? tr("**The simulation gives %1, which is none of the answers.**")
                                       : tr("**Answer:** %1"),
                   escapedForMarkdown(asText(inWords(outcome))));
        Block block{heading(index), Paper::Text{asText(step.question->text), 10.5, QFont::DemiBold},
                    Paper::Text{right != nullptr ? phrase(tr("**Answer:** %1"), explained(*right)) : unlisted},
                    picture(index, true), Paper::Text{asText(step.then)}};
        for (const Answer& answer : step.question->answers) {
            if (&answer != right) {
                block.emplace_back(Paper::Text{phrase(tr("**Not** %1"), explained(answer)), 9.5});
            }
        }
        return block;
    }

    const ScenarioFile& m_file;
    const Script& m_script;
    bool m_isKey;
    Session m_session{{}, Session::Start::Paused};
};

} // namespace

Task<bool> writeWorksheet(ScenarioFile file, Sheet sheet, QIODevice& out)
{
    WorksheetWriter writer(file, sheet);
    Paper paper(out, writer.title());
    paper.add(writer.top());
    for (std::size_t index = 0; index < file.script->size(); ++index) {
        const Progress progress{workInPicture, static_cast<double>(index) / static_cast<double>(file.script->size())};
        // Drawing a picture and compressing it each take a turn.
        if (const WorksheetWriter::Block block = writer.blockAt(index); !block.empty()) {
            co_yield progress;
            paper.add(block);
            if (writer.endsPageAt(index)) {
                paper.turnPage();
            }
            co_yield progress;
        }
    }
    paper.add(writer.bottom());
    co_return paper.finish();
}

void exportWorksheet(QWidget* window, const ScenarioFile& file, Sheet sheet)
{
    const bool isKey = sheet == Sheet::AnswerKey;
    exportAsJob(window,
                isKey ? WorksheetWriter::tr("Export the answer key") : WorksheetWriter::tr("Export the worksheet"),
                file.name + (isKey ? WorksheetWriter::tr("-key.pdf") : WorksheetWriter::tr("-worksheet.pdf")),
                WorksheetWriter::tr("PDF (*.pdf)"), WorksheetWriter::tr("Drawing the pages…"),
                [file, sheet](QIODevice& out) { return writeWorksheet(file, sheet, out); });
}

} // namespace offsetlab
