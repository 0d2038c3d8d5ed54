#include "ui/export/worksheet.h"

#include "core/files/report.h"
#include "ui/export/paper.h"
#include "ui/documents/saving.h"
#include "ui/text/glossary.h"
#include "ui/text/markdown.h"
#include "ui/course/course.h"
#include "ui/export/picture.h"
#include "ui/text/lesson_text.h"

#include <QRegularExpression>

namespace offsetlab {

namespace {

class WorksheetWriter {
    Q_DECLARE_TR_FUNCTIONS(Worksheet)

public:
    using Block = std::vector<Paper::Item>;

    explicit WorksheetWriter(const ScenarioFile& file)
        : m_file(file)
        , m_script(*file.script)
    {
    }

    bool write(Sheet sheet, QIODevice& out) const
    {
        const bool isKey = sheet == Sheet::AnswerKey;
        const int number = Course::numberOf(m_file);
        QString title = number > 0 ? phrase(tr("Lesson %1: %2"), number, m_file.scenario.run.title)
                                   : asText(m_file.scenario.run.title);
        title = isKey ? phrase(tr("%1 (answer key)"), title) : title;
        Paper paper(out, title);
        Block top{Paper::Text{escapedForMarkdown(title), 18, QFont::Bold},
                  Paper::Text{escapedForMarkdown(asText(m_file.scenario.run.description))}};
        if (!isKey) {
            top.emplace_back(Paper::Text{tr("Name: %1").arg(escapedForMarkdown(QString(40, u'_')))});
        }
        paper.add(top);

        bool hasQuestions = false;
        for (std::size_t index = 0; index < m_script.size(); ++index) {
            const bool asks = m_script.step(index).question.has_value();
            hasQuestions = hasQuestions || asks;
            if (asks) {
                paper.add(isKey ? answerTo(index) : questionAt(index));
            } else if (!isKey) {
                paper.add(readingAt(index));
            }
        }
        if (!isKey) {
            paper.add(terms());
        }
        if (isKey && !hasQuestions) {
            paper.add({Paper::Text{tr("This lesson asks no questions.")}});
        }
        return paper.finish();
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
        WindowParts windowParts{{}, step.windowParts.panel};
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
        const Script::Result& take = m_script.result(index);
        const std::vector<Answer>& answers = step.question->answers;
        Block block{heading(index), Paper::Text{asText(step.question->text), 10.5, QFont::DemiBold}};
        block.emplace_back(Paper::Text{take.right
                                           ? phrase(tr("**Answer: %1**\u00a0 %2 — %3"), LessonText::letter(*take.right),
                                                    answers[*take.right].text, answers[*take.right].why)
                                           : phrase(tr("**The simulation gives %1, which is none of the answers.**"),
                                                    escapedForMarkdown(asText(asInFile(take.outcome))))});
        block.emplace_back(picture(index, true));
        block.emplace_back(Paper::Text{asText(step.then)});
        for (std::size_t answer = 0; answer < answers.size(); ++answer) {
            if (answer != take.right) {
                block.emplace_back(Paper::Text{phrase(tr("**Not %1**\u00a0 %2 — %3"), LessonText::letter(answer),
                                                      answers[answer].text, answers[answer].why),
                                               9.5});
            }
        }
        return block;
    }

    const ScenarioFile& m_file;
    const Script& m_script;
};

} // namespace

bool writeWorksheet(const ScenarioFile& file, Sheet sheet, QIODevice& out)
{
    return WorksheetWriter(file).write(sheet, out);
}

void exportWorksheet(QWidget* window, const ScenarioFile& file, Sheet sheet)
{
    const bool isKey = sheet == Sheet::AnswerKey;
    exportFile(
        window, isKey ? WorksheetWriter::tr("Export the answer key") : WorksheetWriter::tr("Export the worksheet"),
        file.name + (isKey ? WorksheetWriter::tr("-key.pdf") : WorksheetWriter::tr("-worksheet.pdf")),
        WorksheetWriter::tr("PDF (*.pdf)"), [file, sheet](QIODevice& out) { return writeWorksheet(file, sheet, out); });
}

} // namespace offsetlab
