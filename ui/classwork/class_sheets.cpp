#include "ui/classwork/class_sheets.h"

#include "ui/classwork/grades_text.h"
#include "ui/export/csv.h"
#include "ui/export/paper.h"
#include "ui/session/job.h"
#include "ui/text/lesson_text.h"
#include "ui/text/markdown.h"

namespace offsetlab {

namespace {

class ClassSheet {
    Q_DECLARE_TR_FUNCTIONS(ClassSheet)

public:
    explicit ClassSheet(const ClassResults& results)
        : m_results(results)
    {
    }

    QString title() const { return phrase(tr("Class report: %1"), m_results.coursework.title()); }

    std::vector<Paper::Item> top() const
    {
        return {Paper::Text{escapedForMarkdown(title()), 18, QFont::Bold},
                Paper::Text{
                    phrase(tr("Hand-ins: %1. A skill counts the questions, goals and challenges that are set on it, "
                              "and “All” counts those that are set on no skill too."),
                           std::ssize(m_results.students))}};
    }

    QList<Paper::Row> skillTable() const
    {
        Paper::Row header{{tr("Student"), tr("All")}, {}, QFont::DemiBold};
        Paper::Row whole{{tr("The class")}, {QColor()}, QFont::DemiBold};
        const auto add = [](Paper::Row& row, Credit score) {
            row.cells << GradesText::score(score);
            row.fills << GradesText::fillFor(score, Colours());
        };
        Credit all;
        QList<Paper::Row> rows;
        for (std::size_t index = 0; index < m_results.students.size(); ++index) {
            Paper::Row& row = rows.emplace_back(Paper::Row{{m_results.students[index].name}, {QColor()}});
            add(row, ClassResults::total(m_results.grades[index]));
            all += ClassResults::total(m_results.grades[index]);
        }
        add(whole, all);
        for (const Skill skill : m_results.skills()) {
            header.cells << LessonText::skill(skill);
            add(whole, m_results.total(skill));
            for (qsizetype index = 0; index < rows.size(); ++index) {
                add(rows[index], m_results.grades[indexOf(index)].skills.at(indexOf(skill)));
            }
        }
        return QList{header, whole} + rows;
    }

    /// As many as it takes to give each item a column that can be read.
    QList<QList<Paper::Row>> itemTables() const
    {
        constexpr std::size_t mostColumns = 6;
        const Exercises& exercises = m_results.coursework.exercises;
        QList<QList<Paper::Row>> tables;
        for (std::size_t item = 0; item < exercises.size(); ++item) {
            if (item % mostColumns == 0) {
                QList<Paper::Row>& rows = tables.emplace_back(1, Paper::Row{{tr("Student")}, {}, QFont::DemiBold});
                for (const ClassResults::Student& student : m_results.students) {
                    rows << Paper::Row{{student.name}};
                }
            }
            auto row = tables.last().begin();
            row->cells << m_results.coursework.titleOf(item);
            for (const Grades& grades : m_results.grades) {
                (++row)->cells << GradesText::status(grades.items[item], static_cast<bool>(exercises[item].challenge));
            }
        }
        return tables;
    }

    /// Each is to be kept on one page.
    std::vector<std::vector<Paper::Item>> notes() const
    {
        constexpr std::size_t mostSlips = 15;
        std::vector<std::vector<Paper::Item>> blocks;
        for (const CommonSlip& common : std::span(m_results.slips).first(std::min(m_results.slips.size(), mostSlips))) {
            blocks.push_back(
                {Paper::Text{escapedForMarkdown(phrase(tr("%1 of %2 students: %3"), std::ssize(common.students),
                                                       std::ssize(m_results.students),
                                                       GradesText::misconception(common.example))),
                             10.5, QFont::DemiBold},
                 Paper::Text{escapedForMarkdown(phrase(tr("%1 They answered: %2. Right: %3."),
                                                       GradesText::question(common.example), GradesText::answer(common),
                                                       GradesText::rightAnswer(common))),
                             9.5}});
        }
        if (!blocks.empty()) {
            blocks.front().insert(blocks.front().begin(),
                                  Paper::Text{tr("The commonest wrong answers"), 12.5, QFont::Bold});
        }
        if (!m_results.problems.empty()) {
            std::vector<Paper::Item>& block =
                blocks.emplace_back(1, Paper::Text{tr("Files that do not count"), 12.5, QFont::Bold});
            for (const auto& [file, cause] : m_results.problems) {
                block.emplace_back(Paper::Text{escapedForMarkdown(phrase(tr("%1: %2"), file, cause)), 9.5});
            }
        }
        return blocks;
    }

private:
    const ClassResults& m_results;
};

QByteArray studentsCsv(const ClassResults& results)
{
    QStringList columns{"student", "file", "saved_utc", "all_right", "all_set"};
    for (const std::string_view skill : skillNames) {
        const QString name = asText(skill).replace(u'-', u'_');
        columns << name + "_right" << name + "_set";
    }
    for (std::size_t item = 1; item <= results.coursework.exercises.size(); ++item) {
        for (const char* field : {"title", "standing", "right", "set", "attempts", "hints"}) {
            columns << phrase(QStringLiteral("item%1_%2"), static_cast<std::int64_t>(item), std::string_view(field));
        }
    }
    columns << "all_answered";
    for (const std::string_view skill : skillNames) {
        columns << asText(skill).replace(u'-', u'_') + "_answered";
    }
    QByteArray text = csvHeader(columns);
    for (std::size_t index = 0; index < results.students.size(); ++index) {
        const auto& [name, file, savedAt] = results.students[index];
        const Grades& grades = results.grades[index];
        const Credit all = ClassResults::total(grades);
        QList<CsvCell> cells{name, file, QDateTime::fromString(savedAt, Qt::ISODate), all.right, all.set};
        for (const Credit score : grades.skills) {
            cells << score.right << score.set;
        }
        for (std::size_t item = 0; item < grades.items.size(); ++item) {
            const Grades::Item& each = grades.items[item];
            cells << results.coursework.titleOf(item) << asText(standingNames.at(indexOf(each.standing)))
                  << each.score.right << each.score.set << each.attempts << each.hints;
        }
        cells << all.answered;
        for (const Credit score : grades.skills) {
            cells << score.answered;
        }
        text += csvRow(cells);
    }
    return text;
}

} // namespace

QByteArray classCsv(const ClassResults& results)
{
    QByteArray text = studentsCsv(results) + "\r\nmisconception,students,question,answer,right_answer\r\n";
    for (const CommonSlip& common : results.slips) {
        text +=
            csvRow({GradesText::misconception(common.example), std::int64_t{std::ssize(common.students)},
                    GradesText::question(common.example), GradesText::answer(common), GradesText::rightAnswer(common)});
    }
    text += "\r\nfile_not_counted,cause\r\n";
    for (const auto& [file, cause] : results.problems) {
        text += csvRow({file, cause});
    }
    return text;
}

Task<bool> writeClassPdf(Shared<ClassResults> results, QIODevice& out)
{
    const ClassSheet sheet(*results);
    Paper paper(out, sheet.title());
    paper.add(sheet.top());
    co_yield Progress{.work = workInSlice};
    paper.addTable(sheet.skillTable());
    for (const QList<Paper::Row>& table : sheet.itemTables()) {
        co_yield Progress{.work = workInSlice};
        paper.addTable(table);
    }
    for (const std::vector<Paper::Item>& block : sheet.notes()) {
        const Progress progress{workInSlice / 4, 0.5};
        co_yield progress;
        paper.add(block);
    }
    co_return paper.finish();
}

} // namespace offsetlab
