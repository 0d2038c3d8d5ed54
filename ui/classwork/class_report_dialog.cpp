#include "ui/classwork/class_report_dialog.h"

#include "ui/classwork/class_sheets.h"
#include "ui/classwork/grades_text.h"
#include "ui/documents/saving.h"
#include "ui/kit/controls.h"
#include "ui/text/lesson_text.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QListWidget>
#include <QScreen>
#include <QTabWidget>
#include <QTableWidget>

namespace offsetlab {

namespace {

/// Sorts by its figure, and not by its words.
class FigureCell : public QTableWidgetItem {
public:
    FigureCell(const QString& text, Credit score, const QColor& fill)
        : QTableWidgetItem(text)
        , m_right(score.right)
    {
        setTextAlignment(Qt::AlignCenter);
        if (fill.isValid()) {
            setBackground(fill);
        }
    }

    bool operator<(const QTableWidgetItem& other) const override
    {
        return m_right < static_cast<const FigureCell&>(other).m_right;
    }

private:
    int m_right;
};

QTableWidget* makeGrid(const QString& name, std::size_t rows, const QStringList& columns, const Theme& theme)
{
    auto* table = new QTableWidget(static_cast<int>(rows), static_cast<int>(columns.size()));
    table->setAccessibleName(name);
    table->setHorizontalHeaderLabels(columns);
    table->horizontalHeader()->setStyleSheet(phrase(
        QStringLiteral("QHeaderView::section { font-size: %1px; padding: %2px; }"), theme.textPx(13), theme.px(6)));
    table->horizontalHeader()->setHighlightSections(false);
    table->verticalHeader()->hide();
    table->verticalHeader()->setDefaultSectionSize(theme.px(30));
    table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table->setSelectionBehavior(QAbstractItemView::SelectRows);
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    table->setTabKeyNavigation(false);
    return table;
}

} // namespace

ClassReportDialog::ClassReportDialog(Shared<ClassResults> results, const Theme& theme, QWidget* parent)
    : QDialog(parent)
    , m_results(std::move(results))
{
    protectFromExports(this, [this] { return m_results->paths; });
    setWindowTitle(tr("Class report"));
    QLabel* title = makeLabel(m_results->coursework.title());
    title->setStyleSheet(phrase(QStringLiteral("font-size: %1px; font-weight: 700;"), theme.textPx(20)));
    auto* tabs = new QTabWidget;
    tabs->addTab(makeStudents(theme), phrase(tr("&Students (%1)"), std::ssize(m_results->students)));
    tabs->addTab(makeSlips(theme), tr("Commonest &wrong answers"));
    if (!m_results->problems.empty()) {
        tabs->addTab(makeProblems(), phrase(tr("⚠ &Files that do not count (%1)"), std::ssize(m_results->problems)));
    }

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    const QString name = fileNameFor(m_results->coursework.title(), tr("-report"));
    connect(buttons->addButton(tr("Save as CS&V…"), QDialogButtonBox::ActionRole), &QPushButton::clicked, this,
            [this, name] {
                exportFile(this, windowTitle(), name + QLatin1String(".csv"), tr("CSV (*.csv)"),
                           writerOf(classCsv(*m_results)));
            });
    connect(buttons->addButton(tr("Save as &PDF…"), QDialogButtonBox::ActionRole), &QPushButton::clicked, this,
            [this, name] {
                exportAsJob(this, windowTitle(), name + QLatin1String(".pdf"), tr("PDF (*.pdf)"),
                            tr("Drawing the pages…"),
                            [results = m_results](QIODevice& out) { return writeClassPdf(results, out); });
            });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    // Enter belongs to the tables.
    for (QPushButton* button : buttons->findChildren<QPushButton*>()) {
        button->setAutoDefault(false);
    }

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(title);
    layout->addWidget(tabs, 1);
    layout->addWidget(buttons);
    resize(QSize(theme.px(1200), theme.px(620)).boundedTo(screen()->availableSize() * 0.95));
}

QWidget* ClassReportDialog::makeStudents(const Theme& theme) const
{
    const std::vector<Skill> skills = m_results->skills();
    const Exercises& exercises = m_results->coursework.exercises;
    QStringList columns{tr("Student"), tr("All")};
    for (const Skill skill : skills) {
        columns << phrase(tr("%1\n%2"), LessonText::skill(skill), GradesText::share(m_results->total(skill)));
    }
    for (std::size_t item = 0; item < exercises.size(); ++item) {
        columns << QFontMetrics(theme.font(13))
                       .elidedText(m_results->coursework.titleOf(item), Qt::ElideRight, theme.px(200));
    }
    QTableWidget* table = makeGrid(tr("Students against skills"), m_results->students.size(), columns, theme);
    for (int row = 0; row < table->rowCount(); ++row) {
        const Grades& grades = m_results->grades[indexOf(row)];
        auto* name = new QTableWidgetItem(m_results->students[indexOf(row)].name);
        name->setToolTip(plainToolTip(m_results->students[indexOf(row)].file));
        int column = 0;
        table->setItem(row, column++, name);
        std::vector scores{ClassResults::total(grades)};
        std::ranges::transform(skills, std::back_inserter(scores),
                               [&grades](Skill skill) { return grades.skills.at(indexOf(skill)); });
        for (const Credit score : scores) {
            table->setItem(row, column++,
                           new FigureCell(GradesText::score(score), score, GradesText::fillFor(score, theme.colours)));
        }
        for (std::size_t item = 0; item < exercises.size(); ++item) {
            const bool isChallenge = static_cast<bool>(exercises[item].challenge);
            auto* cell =
                new FigureCell(GradesText::status(grades.items[item], isChallenge), grades.items[item].score, {});
            cell->setToolTip(plainToolTip(GradesText::detail(grades.items[item], isChallenge)));
            table->setItem(row, column++, cell);
        }
    }
    table->horizontalHeader()->setResizeContentsPrecision(30);
    table->resizeColumnsToContents();
    // The style's padding is not in what Qt measures.
    for (int column = 0; column < table->columnCount(); ++column) {
        table->setColumnWidth(column, table->columnWidth(column) + theme.px(16));
    }
    table->setColumnWidth(0, std::clamp(table->columnWidth(0), theme.px(140), theme.px(260)));
    table->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    table->setSortingEnabled(true);
    return table;
}

QWidget* ClassReportDialog::makeSlips(const Theme& theme)
{
    constexpr std::size_t mostShown = 50;
    QTableWidget* table =
        makeGrid(tr("Wrong answers"), std::min(m_results->slips.size(), mostShown),
                 {tr("Students"), tr("Misconception"), tr("Question"), tr("They answered"), tr("Right answer")}, theme);
    for (int row = 0; row < table->rowCount(); ++row) {
        const CommonSlip& common = m_results->slips[indexOf(row)];
        QStringList names;
        for (const std::size_t student : common.students) {
            names << m_results->students[student].name;
        }
        int column = 0;
        for (const QString& text :
             {asText(names.size()), GradesText::misconception(common.example), GradesText::question(common.example),
              GradesText::answer(common), GradesText::rightAnswer(common)}) {
            auto* cell = new QTableWidgetItem(text);
            cell->setToolTip(plainToolTip(column == 0 ? names.mid(0, 40).join(tr(", ")) : text));
            table->setItem(row, column++, cell);
        }
        table->item(row, 0)->setTextAlignment(Qt::AlignCenter);
    }
    table->verticalHeader()->setDefaultSectionSize(theme.px(48));
    table->horizontalHeader()->setSectionResizeMode(1, QHeaderView::Stretch);
    table->horizontalHeader()->setSectionResizeMode(2, QHeaderView::Stretch);
    table->setColumnWidth(3, theme.px(180));
    table->setColumnWidth(4, theme.px(180));
    table->viewport()->setCursor(Qt::PointingHandCursor);
    for (const auto signal : {&QTableWidget::cellClicked, &QTableWidget::cellActivated}) {
        connect(table, signal, this, [this](int row) {
            if (isVisible()) {
                accept();
                emit slipChosen(m_results->slips.at(indexOf(row)).example);
            }
        });
    }
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(0, theme.px(6), 0, 0);
    layout->addWidget(
        makeLabel(table->rowCount() == 0
                      ? tr("Nobody gave a wrong answer.")
                      : tr("Click one to put that moment on the stage, with the wrong answer in place and no name."),
                  "help"));
    layout->addWidget(table);
    return page;
}

QWidget* ClassReportDialog::makeProblems() const
{
    auto* list = new QListWidget;
    list->setAccessibleName(tr("Files that do not count"));
    list->setProperty("look", "items");
    list->setWordWrap(true);
    for (const auto& [file, cause] : m_results->problems) {
        list->addItem(phrase(tr("%1: %2"), file, cause));
    }
    return list;
}

} // namespace offsetlab
