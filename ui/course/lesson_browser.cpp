#include "ui/course/lesson_browser.h"

#include "ui/course/lesson_card.h"
#include "ui/course/worksheet.h"
#include "ui/documents/saving.h"
#include "ui/export/picture.h"
#include "ui/host/host.h"
#include "ui/kit/controls.h"
#include "ui/text/lesson_text.h"
#include "ui/text/words.h"

#include <QBoxLayout>
#include <QDir>
#include <QLabel>
#include <QListWidget>
#include <QMenu>
#include <QProgressBar>
#include <QPushButton>
#include <QScreen>
#include <QTabBar>

namespace offsetlab {

namespace {

enum ShelfTab : std::uint8_t { LessonsTab, ChallengesTab, OwnTab };

} // namespace

LessonBrowser::LessonBrowser(const CourseProgress& progress, QString folder, const Theme& theme, QWidget* parent)
    : QDialog(parent)
    , m_progress(progress)
    , m_folder(std::move(folder))
    , m_theme(theme)
    , m_shelves(new QTabBar)
    , m_cards(new QListWidget)
    , m_note(makeLabel({}, "help"))
    , m_description(makeLabel({}))
    , m_chooseFolder(makeButton(tr("Choose a &folder…")))
    , m_more(makeButton(tr("&Export ▾")))
    , m_resume(makeButton({}))
    , m_start(makeButton(tr("&Start")))
{
    protectFromExports(this, [this] { return QStringList(current() != nullptr ? current()->path : QString()); });
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Lessons"));
    for (const QString& name : {tr("&Lessons"), tr("&Challenges"), tr("Your &own")}) {
        m_shelves->addTab(name);
    }
    m_shelves->setDrawBase(false);
    m_shelves->setExpanding(false);
    m_cards->setAccessibleName(tr("Lessons"));
    m_cards->setViewMode(QListView::IconMode);
    m_cards->setMovement(QListView::Static);
    m_cards->setResizeMode(QListView::Adjust);
    m_cards->setItemDelegate(new LessonCard(theme, m_cards));
    m_note->setObjectName("note");
    m_note->setTextInteractionFlags(Qt::TextSelectableByMouse);

    auto* bar = new QProgressBar;
    bar->setAccessibleName(tr("Reading the lessons and drawing their pictures"));
    bar->setTextVisible(false);
    bar->setFixedSize(theme.px(160), theme.px(8));
    auto* header = new QHBoxLayout;
    header->addWidget(m_shelves, 1);
    QLabel* reading = makeLabel(tr("Drawing the pictures"), "help");
    reading->setWordWrap(false);
    header->addWidget(reading);
    header->addWidget(bar);
    header->addWidget(m_chooseFolder);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(header);
    layout->addWidget(m_note);
    layout->addWidget(m_cards, 1);
    layout->addLayout(makeFooter());
    resize(QSize(theme.px(1245), theme.px(630)).boundedTo(screen()->availableSize() * 0.95));

    connect(m_shelves, &QTabBar::currentChanged, this, &LessonBrowser::readShelf);
    connect(m_cards, &QListWidget::currentRowChanged, this, &LessonBrowser::showChosen);
    connect(m_cards, &QListWidget::itemDoubleClicked, this, [this] { start(false); });
    connect(m_chooseFolder, &QPushButton::clicked, this, &LessonBrowser::chooseFolder);
    connect(&m_job, &Job::changed, bar, [this, bar, reading] {
        bar->setValue(qRound(m_job.progress() * bar->maximum()));
        bar->setVisible(m_job.isRunning());
        reading->setVisible(m_job.isRunning());
    });
    connect(this, &QDialog::finished, &m_job, &Job::cancel);
    readShelf();
    m_cards->setFocus();
}

void LessonBrowser::showFile(const ScenarioFile& file)
{
    if (file.isBuiltIn) {
        // The lessons count from the one to start with.
        const int row = Course::numberOf(file) - (file.script ? 0 : 1);
        m_shelves->setCurrentIndex(file.script ? LessonsTab : ChallengesTab);
        m_wantedRow = row;
        m_cards->setCurrentRow(row);
    }
}

QLayout* LessonBrowser::makeFooter()
{
    auto* menu = new QMenu(m_more);
    m_sheets = {menu->addAction(tr("&Worksheet as PDF…"), this,
                                [this] { exportWorksheet(this, *current(), Sheet::Worksheet); }),
                menu->addAction(tr("Answer &key as PDF…"), this,
                                [this] { exportWorksheet(this, *current(), Sheet::AnswerKey); })};
    menu->addAction(tr("Save a &copy to edit…"), this, [this] {
        exportFile(this, tr("Save a copy"), current()->name + QLatin1String(".toml"), tr("Lessons (*.toml)"),
                   [text = current()->text](QIODevice& out) { return out.write(text) == text.size(); });
    });
    attachMenu(*m_more, *menu);
    m_start->setProperty("look", "primary");
    m_start->setDefault(true);
    m_start->setMinimumWidth(m_theme.px(110));
    QPushButton* close = makeButton(tr("Close"));
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_resume, &QPushButton::clicked, this, [this] { start(true); });
    connect(m_start, &QPushButton::clicked, this, [this] { start(false); });

    m_description->setFixedHeight(2 * QFontMetrics(m_theme.font(14)).height() + m_theme.px(4));
    auto* footer = new QHBoxLayout;
    footer->addWidget(m_description, 1);
    QPushButton* practice = makeButton(tr("&Practice…"), tr("Fresh questions on each skill, without end"));
    connect(practice, &QPushButton::clicked, this, [this] {
        accept();
        emit practiceWanted();
    });
    for (QPushButton* button : {practice, m_more, close, m_resume, m_start}) {
        footer->addWidget(button);
    }
    return footer;
}

void LessonBrowser::readShelf()
{
    const int tab = m_shelves->currentIndex();
    m_shelf = {};
    m_wantedRow.reset();
    m_cards->clear();
    m_note->setText(tr("Reading the files…"));
    m_chooseFolder->setVisible(tab == OwnTab);
    showChosen();
    const std::array<QString, 3> folders{Course::lessonFolder, Course::challengeFolder, m_folder};
    if (const QString& folder = folders.at(indexOf(tab)); folder.isEmpty()) {
        showShelf({});
    } else {
        m_job.start(Course::inFolder(folder), std::bind_front(&LessonBrowser::showShelf, this));
    }
}

void LessonBrowser::showShelf(Course::Shelf shelf)
{
    const int tab = m_shelves->currentIndex();
    m_shelf = std::move(shelf);

    std::int64_t minutes = 0;
    for (const ScenarioFile& file : std::as_const(m_shelf.files)) {
        const QString title = Course::titleOf(file);
        auto* card = new QListWidgetItem(title, m_cards);
        const std::int64_t length = Course::minutesOf(file);
        minutes += length;
        const QString duration = phrase(tr("%1 min"), length);
        card->setData(LessonCard::DurationRole, duration);
        card->setData(LessonCard::StatusRole, statusOf(file));
        card->setData(LessonCard::DoneRole, m_progress.of(file).standing(file) == Standing::Right);
        card->setData(Qt::AccessibleDescriptionRole,
                      QStringList{duration, statusOf(file), asText(file.scenario.run.description)}.join(u' '));
        card->setToolTip(plainToolTip(title));
    }

    const QString own = m_folder.isEmpty()
                            ? tr("Choose the folder that has your own lessons and challenges. To write one, choose "
                                 "Write a lesson in the Lessons menu.")
                            : phrase(tr("%1 in %2"), m_shelf.files.size(), Host::current().shown(m_folder));
    const std::array notes{phrase(tr("About %1 minutes in all, and best taken in order."), minutes),
                           tr("Incidents to get through. The simulation judges them."), own};
    m_note->setText((QStringList{notes.at(indexOf(tab))} + m_shelf.faults.mid(0, 5)).join(u'\n'));

    const auto open = std::ranges::find_if(std::as_const(m_shelf.files),
                                           [this](const ScenarioFile& file) { return !m_progress.of(file).done; });
    m_cards->setCurrentRow(
        m_wantedRow.value_or(open == m_shelf.files.cend() ? 0 : static_cast<int>(open - m_shelf.files.cbegin())));
    showChosen();
    m_job.start(drawPictures(), [](std::monostate) { });
}

void LessonBrowser::showChosen()
{
    const ScenarioFile* file = current();
    const CourseProgress::Entry entry = file != nullptr ? m_progress.of(*file) : CourseProgress::Entry();
    m_description->setText(file != nullptr ? asText(file->scenario.run.description) : QString());
    m_start->setEnabled(file != nullptr);
    m_more->setEnabled(file != nullptr);
    m_resume->setVisible(entry.step > 1 && !entry.done);
    m_resume->setText(phrase(tr("&Resume at step %1"), entry.step));
    for (QAction* sheet : std::as_const(m_sheets)) {
        sheet->setEnabled(file != nullptr && file->script);
    }
}

Task<std::monostate> LessonBrowser::drawPictures()
{
    for (int row = 0; row < m_cards->count(); ++row) {
        const Progress progress{workInPicture, static_cast<double>(row) / m_cards->count()};
        co_yield progress;
        m_cards->item(row)->setData(LessonCard::PictureRole, pictureFor(m_shelf.files.at(row)));
    }
    co_return std::monostate();
}

QImage LessonBrowser::pictureFor(const ScenarioFile& file) const
{
    const qreal ratio = devicePixelRatio();
    const QSize room = static_cast<LessonCard*>(m_cards->itemDelegate())->pictureSize() * ratio;
    Theme plain = Theme::zoomed(100);
    plain.colours = m_theme.colours;
    const QImage picture = thumbnailOf(file, plain, ratio).scaledToWidth(room.width(), Qt::SmoothTransformation);
    return picture.copy(0, 0, room.width(), std::min(room.height(), picture.height()));
}

void LessonBrowser::chooseFolder()
{
    Host::current().chooseFolder(this, {tr("Your own lessons"), m_folder.isEmpty() ? QDir::homePath() : m_folder},
                                 [this](const QString& folder) {
                                     m_folder = folder;
                                     readShelf();
                                     emit folderChosen(folder);
                                 });
}

void LessonBrowser::start(bool resume)
{
    if (const ScenarioFile* file = current()) {
        accept();
        emit chosen(*file, resume ? indexOf(m_progress.of(*file).step - 1) : 0);
    }
}

QString LessonBrowser::statusOf(const ScenarioFile& file) const
{
    const CourseProgress::Entry entry = m_progress.of(file);
    if (file.challenge) {
        const QString solved = entry.atPar ? tr("✓ solved at par") : tr("✓ solved");
        const QString tried = entry.attempts > 0 ? tr("not solved yet") : QString();
        return entry.done ? solved : tried;
    }
    if (entry.done) {
        return LessonText::standing(entry.standing(file));
    }
    return entry.step > 1 ? phrase(tr("step %1 of %2"), entry.step, std::ssize(file.script->lesson().steps))
                          : QString();
}

const ScenarioFile* LessonBrowser::current() const
{
    const int row = m_cards->currentRow();
    return row >= 0 && row < m_shelf.files.size() ? &m_shelf.files.at(row) : nullptr;
}

} // namespace offsetlab
