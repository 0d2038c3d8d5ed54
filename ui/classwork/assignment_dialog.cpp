#include "ui/classwork/assignment_dialog.h"

#include "core/course/lesson_draft.h"
#include "core/practice/practice.h"
#include "ui/classwork/coursework.h"
#include "ui/course/skill_boxes.h"
#include "ui/documents/saving.h"
#include "ui/host/host.h"
#include "ui/kit/controls.h"
#include "ui/session/job_dialog.h"

#include <QDir>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QRandomGenerator>
#include <QSpinBox>

namespace offsetlab {

AssignmentDialog::AssignmentDialog(const QString& folder, const QStringList& recentFiles, const Theme& theme,
                                   QWidget* parent)
    : QDialog(parent)
    , m_seed(QRandomGenerator::global()->bounded(1, 1'000'000))
    , m_title(new QLineEdit(tr("Kafka offsets")))
    , m_list(new QListWidget)
    , m_questions(new QSpinBox)
    , m_skills(new SkillBoxes(allSkills(), 4))
    , m_summary(makeLabel({}, "help"))
    , m_outlets{makeButton(tr("Copy &link…")), makeButton(tr("&Save as a file…"))}
{
    protectFromExports(this, [this] {
        QStringList paths;
        std::ranges::transform(std::as_const(m_files), std::back_inserter(paths), &ScenarioFile::path);
        return paths;
    });
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Set an assignment"));
    m_title->setObjectName("title");
    m_title->setMaxLength(120);
    m_list->setAccessibleName(tr("Lessons and challenges"));
    m_list->setProperty("look", "items");
    m_questions->setRange(0, ClassAssignment::mostQuestions);
    m_questions->setSpecialValueText(tr("none"));
    m_summary->setObjectName("summary");
    // A note that grew would move the controls from under the mouse.
    m_summary->setAlignment(Qt::AlignTop);
    m_summary->setMinimumHeight(3 * QFontMetrics(theme.font(13)).height());
    m_outlets.last()->setProperty("look", "primary");
    m_outlets.last()->setDefault(true);
    QPushButton* add = makeButton(tr("&Add a lesson of your own…"));
    QPushButton* close = makeButton(tr("Close"));

    auto* footer = new QHBoxLayout;
    footer->addWidget(add);
    footer->addStretch();
    for (QPushButton* button : QList{close} + m_outlets) {
        footer->addWidget(button);
    }
    auto* form = new QFormLayout(this);
    form->addRow(tr("&Title"), m_title);
    form->addRow(m_list);
    form->addRow(tr("&Practice questions"), m_questions);
    form->addRow(QString(), m_skills);
    form->addRow(m_summary);
    form->addRow(footer);
    resize(theme.px(680), theme.px(580));

    // The whole row ticks, and not only its box.
    connect(m_list, &QListWidget::itemPressed, this,
            [](QListWidgetItem* row) { row->setData(Qt::UserRole, row->checkState()); });
    connect(m_list, &QListWidget::itemClicked, this, [](QListWidgetItem* row) {
        row->setCheckState(row->data(Qt::UserRole).toInt() == Qt::Checked ? Qt::Unchecked : Qt::Checked);
    });
    connect(m_list, &QListWidget::itemChanged, this, &AssignmentDialog::summarise);
    connect(m_questions, &QSpinBox::valueChanged, this, &AssignmentDialog::summarise);
    connect(m_skills, &SkillBoxes::changed, this, &AssignmentDialog::summarise);
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    connect(add, &QPushButton::clicked, this, [this, folder] {
        Host::current().chooseFile(
            this, {tr("Add a lesson"), folder.isEmpty() ? QDir::homePath() : folder, tr("Lessons (*.toml)")},
            std::bind_front(&AssignmentDialog::addFile, this));
    });
    connect(m_outlets.first(), &QPushButton::clicked, this,
            [this] { whenSound(std::bind_front(&AssignmentDialog::linkWanted, this)); });
    connect(m_outlets.last(), &QPushButton::clicked, this,
            [this] { whenSound(std::bind_front(&AssignmentDialog::save, this)); });
    summarise();
    QStringList own = recentFiles + (folder.isEmpty() ? QStringList() : Course::pathsIn(folder));
    own.removeDuplicates();
    readShelves({own, Course::pathsIn(Course::lessonFolder), Course::pathsIn(Course::challengeFolder)});
}

ClassAssignment AssignmentDialog::assignment() const
{
    ClassAssignment set{m_title->text().simplified().toStdString(), m_seed};
    for (int row = 0; row < m_list->count(); ++row) {
        const ScenarioFile& file = m_files.at(row);
        if (m_list->item(row)->checkState() == Qt::Checked) {
            // A file may go by its name, which its text does not have.
            set.items.push_back(file.isBuiltIn ? ClassAssignment::Item{.name = file.name.toStdString()}
                                               : ClassAssignment::Item{.text = withTitle(file.text.toStdString(),
                                                                                         file.scenario.run.title)});
        }
    }
    if (m_questions->value() > 0 && !m_skills->skills().empty()) {
        set.items.push_back({.questions = m_questions->value(), .skills = m_skills->skills()});
    }
    return set;
}

void AssignmentDialog::addFile(const QString& path)
{
    const auto file = ScenarioFile::load(path);
    if (!file || !file->isGuided()) {
        showMessage(this, tr("That file cannot be set."),
                    file ? tr("It is no lesson and no challenge.") : file.error());
        return;
    }
    if (const auto listed = std::ranges::find(std::as_const(m_files), file->path, &ScenarioFile::path);
        listed != m_files.cend()) {
        delete m_list->item(static_cast<int>(listed - m_files.cbegin()));
        m_files.erase(listed);
    }
    insertRow(0, *file, Qt::Checked);
    m_list->scrollToTop();
    summarise();
}

void AssignmentDialog::readShelves(QList<QStringList> shelves)
{
    if (shelves.isEmpty()) {
        return;
    }
    const QStringList paths = shelves.takeFirst();
    m_job.start(Course::among(paths), [this, shelves](const Course::Shelf& shelf) {
        for (const ScenarioFile& file : shelf.files) {
            insertRow(m_list->count(), file, Qt::Unchecked);
        }
        readShelves(shelves);
    });
}

void AssignmentDialog::insertRow(int place, const ScenarioFile& file, Qt::CheckState state)
{
    const QString kind = file.script ? tr("Lesson %1 · %2 min") : tr("Challenge %1 · %2 min");
    const QString unnumbered = file.isBuiltIn ? tr("%1 · %2 min") : tr("Your own: %1 · %2 min");
    auto* row = new QListWidgetItem(
        phrase(Course::numberOf(file) > 0 ? kind : unnumbered, Course::titleOf(file), Course::minutesOf(file)));
    row->setCheckState(state);
    row->setToolTip(plainToolTip(asText(file.scenario.run.description)));
    m_files.insert(place, file);
    m_list->insertItem(place, row);
}

void AssignmentDialog::summarise()
{
    std::int64_t minutes = m_skills->skills().empty() ? 0 : m_questions->value();
    std::size_t items = minutes > 0 ? 1 : 0;
    for (int row = 0; row < m_list->count(); ++row) {
        if (m_list->item(row)->checkState() == Qt::Checked) {
            minutes += Course::minutesOf(m_files.at(row));
            ++items;
        }
    }
    m_skills->setEnabled(m_questions->value() > 0);
    m_summary->setText(items == 0
                           ? tr("Tick what students are to do, or give them some practice.")
                           : phrase(tr("About %1 min. In practice, and in the last question of each lesson of the "
                                       "course, every student gets numbers of their own."),
                                    minutes));
    for (QPushButton* outlet : std::as_const(m_outlets)) {
        outlet->setEnabled(items > 0);
    }
}

void AssignmentDialog::whenSound(const std::function<void(const ClassAssignment&)>& then)
{
    const auto refuse = [this](const QString& cause) {
        showMessage(this, tr("Students could not open this assignment."), cause);
    };
    const auto file = ScenarioFile::parse(QByteArray::fromStdString(assignment().text()), tr("assignment"));
    if (!file) {
        refuse(file.error());
        return;
    }
    JobDialog::run(this, tr("Checking the assignment…"), Coursework::load(*file->assignment),
                   [then, refuse](const tl::expected<Coursework, QString>& work) {
                       work ? then(work->assignment) : refuse(work.error());
                   });
}

void AssignmentDialog::save(const ClassAssignment& assignment)
{
    exportFile(this, tr("Save the assignment"), fileNameFor(asText(assignment.title), QStringLiteral(".toml")),
               tr("Assignments (*.toml)"), writerOf(QByteArray::fromStdString(assignment.text())),
               [this](const QString& path) {
                   m_summary->setText(
                       phrase(tr("Give %1 to the class. They open it with File ▸ Open."), Host::current().shown(path)));
               });
}

} // namespace offsetlab
