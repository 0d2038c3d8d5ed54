#include "ui/course/worksheet.h"

#include "core/files/report.h"
#include "ui/course/course.h"
#include "ui/documents/saving.h"
#include "ui/export/paper.h"
#include "ui/export/picture.h"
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
    Block blockAt(std::size_t index) const
    {
        if (m_script.step(index).question) {
            return m_isKey ? answerTo(index) : questionAt(index);
        }
        return m_isKey ? Block() : readingAt(index);
    }

    Block bottom() const
    {
        if (!m_isKey) {
            return terms();
        }
        const bool asks =
            std::ranges::any_of(m_script.lesson().steps, [](const Step& step) { return step.question.has_value(); });
        return asks ? Block() : Block{Paper::Text{tr("This lesson asks no questions.")}};
    }

private:
    Paper::Text heading(std::size_t index) const
    {
        return {
            escapedForMarkdown(phrase(tr("%1. %2"), static_cast<std::int64_t>(index) + 1, m_script.step(index).title)),
            12.5, QFont::Bold};
    }

    /// Without the controls, which paper has no use for, and the banner, which may give the answer away.
    QImage picture(std::size_t index, bool played) const
    {
        const Step& step = m_script.step(index);
        WindowParts windowParts{{}, step.windowParts.panel, step.windowParts.view};
        for (const Control control :
             {Control::Groups, Control::Producers, Control::CommitMode, Control::Retention, Control::Forecast}) {
            if (step.windowParts.controls.contains(control)) {
                windowParts.controls.insert(control);
            }
        }
        return pictureOf(played ? m_script.after(index) : m_script.before(index), windowParts,
                         {.spots = played ? step.thenSpots : step.spots, .withheld = m_script.withheld(index, played)},
                         1000, Theme::zoomed(100), 2);
    }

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
            for (const QRegularExpressionMatch& match :
                 bold.globalMatch(step.question ? asText(step.then) : QString())) {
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

    Block readingAt(std::size_t index) const
    {
        const Step& step = m_script.step(index);
        Block block{heading(index), Paper::Text{asText(step.text)}, chores(step)};
        // A closing summary needs no picture of its own.
        if (step.unfolds() || index + 1 < m_script.size() || index == 0) {
            block.emplace_back(picture(index, step.unfolds()));
        }
        block.emplace_back(Paper::Text{asText(step.then)});
        return block;
    }

    Block questionAt(std::size_t index) const
    {
        const Step& step = m_script.step(index);
        Block block{heading(index), Paper::Text{asText(step.text)}, picture(index, false),
                    Paper::Text{asText(step.question->text), 10.5, QFont::DemiBold}};
        for (std::size_t answer = 0; answer < step.question->answers.size(); ++answer) {
            block.emplace_back(Paper::Text{
                .words = phrase(tr("**%1**\u00a0 %2"), LessonText::letter(answer), step.question->answers[answer].text),
                .boxed = true});
        }
        block.emplace_back(chores(step));
        return block;
    }

    Block answerTo(std::size_t index) const
    {
        const Step& step = m_script.step(index);
        const Script::Result& result = m_script.result(index);
        const std::vector<Answer>& answers = step.question->answers;
        Block block{heading(index), Paper::Text{asText(step.question->text), 10.5, QFont::DemiBold}};
        block.emplace_back(
            Paper::Text{result.right ? phrase(tr("**Answer: %1**\u00a0 %2 — %3"), LessonText::letter(*result.right),
                                              answers[*result.right].text, answers[*result.right].why)
                                     : phrase(tr("**The simulation gives %1, which is none of the answers.**"),
                                              escapedForMarkdown(asText(asInFile(result.outcome))))});
        block.emplace_back(picture(index, true));
        block.emplace_back(Paper::Text{asText(step.then)});
        for (std::size_t answer = 0; answer < answers.size(); ++answer) {
            if (answer != result.right) {
                block.emplace_back(Paper::Text{phrase(tr("**Not %1**\u00a0 %2 — %3"), LessonText::letter(answer),
                                                      answers[answer].text, answers[answer].why),
                                               9.5});
            }
        }
        return block;
    }

    const ScenarioFile& m_file;
    const Script& m_script;
    bool m_isKey;
};

} // namespace

Task<bool> writeWorksheet(ScenarioFile file, Sheet sheet, QIODevice& out)
{
    const WorksheetWriter writer(file, sheet);
    Paper paper(out, writer.title());
    paper.add(writer.top());
    for (std::size_t index = 0; index < file.script->size(); ++index) {
        const Progress progress{workInPicture, static_cast<double>(index) / static_cast<double>(file.script->size())};
        // Drawing a picture and compressing it each take a turn.
        if (const WorksheetWriter::Block block = writer.blockAt(index); !block.empty()) {
            co_yield progress;
            paper.add(block);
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
