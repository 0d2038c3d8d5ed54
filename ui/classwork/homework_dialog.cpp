#include "ui/classwork/homework_dialog.h"

#include "ui/classwork/grades_text.h"
#include "ui/classwork/homework.h"
#include "ui/documents/saving.h"
#include "ui/host/host.h"
#include "ui/kit/controls.h"

#include <QFormLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QStyle>
#include <QTreeWidget>

namespace offsetlab {

HomeworkDialog::HomeworkDialog(Homework& homework, const Theme& theme, QWidget* parent)
    : QDialog(parent)
    , m_homework(homework)
    , m_name(new QLineEdit(homework.student()))
    , m_items(new QTreeWidget)
    , m_note(makeLabel({}, "help"))
    , m_handIn(makeButton(tr("&Hand in…"), tr("Saves a small file for your teacher. You can hand in again later")))
    , m_start(makeButton(tr("&Start")))
    , m_marker(homework.coursework().assignment, homework.coursework().exercises)
{
    const Coursework& coursework = homework.coursework();
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Assignment"));
    m_name->setObjectName("student");
    m_name->setMaxLength(100);
    m_name->setPlaceholderText(tr("As your teacher knows it"));
    m_note->setObjectName("note");
    m_items->setAccessibleName(tr("What is set"));
    m_items->setColumnCount(2);
    m_items->setHeaderHidden(true);
    m_items->setRootIsDecorated(false);
    m_items->header()->setStretchLastSection(false);
    m_items->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_items->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    for (std::size_t item = 0; item < coursework.exercises.size(); ++item) {
        auto* row = new QTreeWidgetItem(
            m_items, {phrase(tr("%1. %2"), static_cast<std::int64_t>(item) + 1, coursework.titleOf(item))});
        row->setSizeHint(0, {0, theme.px(32)});
    }
    m_start->setProperty("look", "primary");
    m_start->setDefault(true);
    m_start->setMinimumWidth(theme.px(110));
    QPushButton* close = makeButton(tr("Close"));

    QLabel* title = makeLabel(coursework.title());
    title->setStyleSheet(phrase(QStringLiteral("font-size: %1px; font-weight: 700;"), theme.textPx(20)));
    auto* footer = new QHBoxLayout;
    footer->addWidget(m_handIn);
    footer->addStretch();
    footer->addWidget(close);
    footer->addWidget(m_start);
    auto* form = new QFormLayout(this);
    form->addRow(title);
    form->addRow(tr("Your &name"), m_name);
    form->addRow(m_items);
    form->addRow(m_note);
    form->addRow(footer);
    resize(theme.px(620), theme.px(440));

    connect(m_name, &QLineEdit::textEdited, this, &HomeworkDialog::takeName);
    connect(m_items, &QTreeWidget::itemDoubleClicked, this, &HomeworkDialog::start);
    connect(m_start, &QPushButton::clicked, this, &HomeworkDialog::start);
    connect(m_handIn, &QPushButton::clicked, this, &HomeworkDialog::askToHandIn);
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    takeName();
    (homework.student().isEmpty() ? static_cast<QWidget*>(m_name) : m_start)->setFocus();
}

void HomeworkDialog::takeName()
{
    m_marking.cancel();
    m_homework.setStudent(m_name->text());
    const bool isNamed = !m_homework.student().isEmpty();
    m_start->setEnabled(isNamed);
    m_handIn->setEnabled(isNamed);
    m_note->setText(isNamed ? tr("Your first answer to each question counts. Your work is kept under this name, and so "
                                 "are your numbers.")
                            : tr("Type your name to begin. Everyone gets numbers of their own."));
    m_marking.start(m_marker.mark(Coursework::studentKey(m_homework.student()), m_homework.work()),
                    std::bind_front(&HomeworkDialog::showGrades, this));
}

void HomeworkDialog::showGrades(const Grades& grades)
{
    m_unfinished.clear();
    for (int row = 0; row < m_items->topLevelItemCount(); ++row) {
        const Grades::Item& item = grades.items.at(indexOf(row));
        const bool isChallenge = static_cast<bool>(m_homework.coursework().exercises.at(indexOf(row)).challenge);
        m_items->topLevelItem(row)->setText(1, GradesText::status(item, isChallenge));
        if (item.standing < (isChallenge ? Standing::Right : Standing::Seen)) {
            m_unfinished << row;
        }
    }
    m_items->setCurrentItem(m_items->topLevelItem(m_unfinished.value(0)));
    for (QPushButton* button : {m_start, m_handIn}) {
        button->setProperty("look", (button == m_handIn) == m_unfinished.isEmpty() ? "primary" : "");
        button->style()->polish(button);
    }
    if (m_unfinished.isEmpty()) {
        m_note->setText(tr("You have been through all of it. Now hand it in."));
        m_handIn->setFocus();
    }
}

void HomeworkDialog::start()
{
    if (m_start->isEnabled() && m_items->currentItem() != nullptr) {
        accept();
        emit chosen(indexOf(m_items->indexOfTopLevelItem(m_items->currentItem())));
    }
}

void HomeworkDialog::askToHandIn()
{
    constexpr qsizetype mostNamed = 8;
    m_marking.finish();
    if (m_unfinished.isEmpty()) {
        handIn();
        return;
    }
    QStringList lines;
    for (const int row : m_unfinished.mid(0, mostNamed)) {
        lines << phrase(tr("%1 (%2)"), m_items->topLevelItem(row)->text(0), m_items->topLevelItem(row)->text(1));
    }
    if (m_unfinished.size() > mostNamed) {
        lines << phrase(tr("…and %1 more"), m_unfinished.size() - mostNamed);
    }
    QMessageBox* box = makeMessage(this, tr("Some of it is not finished."), lines.join(u'\n'));
    const QPushButton* anyway = box->addButton(tr("Hand in &anyway"), QMessageBox::AcceptRole);
    box->setDefaultButton(box->addButton(tr("&Keep working"), QMessageBox::RejectRole));
    connect(anyway, &QPushButton::clicked, this, &HomeworkDialog::handIn, Qt::QueuedConnection);
    box->open();
}

void HomeworkDialog::handIn()
{
    const QString name =
        fileNameFor(m_homework.student() + u' ' + m_homework.coursework().title(), QStringLiteral(".toml"));
    exportFile(this, tr("Hand in"), name, tr("Hand-ins (*.toml)"), writerOf(m_homework.handIn()),
               [this](const QString& path) {
                   m_note->setText(phrase(tr("Send %1 to your teacher. Offset Lab sends nothing by itself."),
                                          Host::current().shown(path)));
               });
}

} // namespace offsetlab
