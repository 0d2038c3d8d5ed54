#include "ui/what_if/sweep_window.h"

#include "core/scenario/roster.h"
#include "core/files/quantities.h"
#include "ui/documents/saving.h"
#include "ui/text/sweep_text.h"
#include "ui/kit/controls.h"
#include "ui/kit/text_line.h"
#include "ui/charts/sweep_chart.h"

#include <QPromise>
#include <QThreadPool>

namespace offsetlab {
namespace {

using Trials = std::vector<Sweep::Trial>;

/// More would be several to a pixel.
constexpr std::int64_t mostMoments = 6001;
/// With retention off, every record up to the crash stays in memory.
constexpr Millis latestCrash = std::chrono::hours{1};

QFuture<Trials> runInBackground(const Sweep& sweep)
{
    auto promise = std::make_shared<QPromise<Trials>>();
    promise->start();
    promise->setProgressRange(0, static_cast<int>(sweep.moments() * std::ssize(Sweep::modes)));
    QThreadPool::globalInstance()->start([sweep, promise] {
        const std::optional<Trials> trials = sweep.run([&promise](std::int64_t done) {
            promise->setProgressValue(static_cast<int>(done));
            return !promise->isCanceled();
        });
        if (trials) {
            promise->addResult(*trials);
        }
        promise->finish();
    });
    return promise->future();
}

} // namespace

SweepWindow::SweepWindow(Scenario scenario, const Theme& theme, QWidget* parent)
    : QDialog(parent, Qt::Window)
    , m_scenario(std::move(scenario))
    , m_theme(theme)
    , m_consumer(new QComboBox)
    , m_from(new QLineEdit(QStringLiteral("0s")))
    , m_to(new QLineEdit(asText(formatTime(m_scenario.run.tick * 200))))
    , m_run(makeButton(tr("Run")))
    , m_cancel(makeButton(tr("Cancel")))
    , m_save(makeButton(tr("Save CSV…")))
    , m_progress(new QProgressBar)
    , m_status(makeLabel({}))
    , m_panels(new QGridLayout)
{
    setWindowTitle(tr("Crash at every moment"));
    setStyleSheet(theme.styleSheet());
    m_status->setObjectName("status");
    m_progress->setTextVisible(false);
    m_progress->setAccessibleName(tr("Progress"));
    m_panels->setSpacing(theme.px(7));
    QScrollArea* scroller = makeScroller(m_panels);
    scroller->setProperty("inCard", true);

    auto* layout = new QVBoxLayout(this);
    layout->addLayout(makeControls());
    layout->addWidget(m_status);
    layout->addWidget(m_progress);
    layout->addWidget(scroller, 1);

    connect(&m_watcher, &QFutureWatcherBase::progressRangeChanged, m_progress, &QProgressBar::setRange);
    connect(&m_watcher, &QFutureWatcherBase::progressValueChanged, m_progress, &QProgressBar::setValue);
    connect(&m_watcher, &QFutureWatcherBase::finished, this, &SweepWindow::finish);
    start();
}

// The thread has its own copy of everything, so it can wind down by itself.
SweepWindow::~SweepWindow()
{
    m_watcher.cancel();
}

QLayout* SweepWindow::makeControls()
{
    for (const std::string& name : Roster(m_scenario).names(Scope::Consumer)) {
        m_consumer->addItem(asText(name));
    }
    m_consumer->setCurrentText(asText(Sweep::defaultConsumer(m_scenario)));
    m_consumer->setMaximumWidth(m_theme.px(240));
    m_from->setObjectName("from");
    m_to->setObjectName("to");
    m_from->setFixedWidth(m_theme.px(70));
    m_to->setFixedWidth(m_theme.px(70));
    m_run->setProperty("look", "primary");
    m_run->setDefault(true);
    QPushButton* close = makeButton(tr("Close"));
    connect(m_consumer, &QComboBox::activated, this, &SweepWindow::start);
    connect(m_run, &QPushButton::clicked, this, &SweepWindow::start);
    connect(m_cancel, &QPushButton::clicked, &m_watcher, &QFutureWatcherBase::cancel);
    connect(m_save, &QPushButton::clicked, this, &SweepWindow::saveCsv);
    connect(close, &QPushButton::clicked, this, &QWidget::close);

    auto* row = new QHBoxLayout;
    const auto addField = [row](const QString& caption, QWidget* field) {
        auto* label = new QLabel(caption);
        label->setBuddy(field);
        row->addWidget(label);
        row->addWidget(field);
    };
    addField(tr("&Crash"), m_consumer);
    addField(tr("at every tick &from"), m_from);
    addField(tr("&to"), m_to);
    row->addWidget(m_run);
    row->addWidget(m_cancel);
    row->addStretch();
    row->addWidget(m_save);
    row->addWidget(close);
    return row;
}

void SweepWindow::start()
{
    const std::optional<Millis> from = parseTime(m_from->text().toStdString());
    const std::optional<Millis> to = parseTime(m_to->text().toStdString());
    if (from < Millis{0} || to < from || to > latestCrash) {
        m_status->setText(tr("Give two times within the first hour, such as 5s and 2m, the earlier one first."));
        return;
    }
    Sweep sweep(m_scenario, m_consumer->currentText().toStdString(), *from, *to);
    if (sweep.moments() > mostMoments) {
        m_status->setText(phrase(tr("That is %1 ticks, and the charts hold %2. “offsetlab sweep” has no limit."),
                                 sweep.moments(), mostMoments));
        return;
    }
    m_watcher.cancel();
    m_trials.clear();
    while (const QLayoutItem* item = m_panels->itemAt(0)) {
        delete item->widget();
    }
    m_status->setText(phrase(tr("Trying %1 crashes…"), sweep.moments() * std::ssize(Sweep::modes)));
    showRunning(true);
    m_watcher.setFuture(runInBackground(m_sweep.emplace(std::move(sweep))));
}

void SweepWindow::finish()
{
    m_trials = m_watcher.isCanceled() ? Trials() : m_watcher.result();
    showRunning(false);
    if (m_trials.empty()) {
        m_status->setText(m_watcher.isCanceled()
                              ? tr("Cancelled. Run starts it again.")
                              : phrase(tr("%1 is not running at any tick of that span."), m_sweep->consumer()));
        return;
    }
    m_status->setText(phrase(
        tr("Each moment is a run of its own: %1 crashes then, and restarts a second later. Retention is "
           "off, and the group's other crashes and drags are left out. The charts show what each crash adds to the "
           "run without one. Click a moment to watch it."),
        m_sweep->consumer()));
    const std::int64_t highest =
        std::max(highestOf(m_trials, &Sweep::Trial::addedDuplicates), highestOf(m_trials, &Sweep::Trial::addedLost));
    int place = 0;
    for (const CommitMode mode : Sweep::modes) {
        m_panels->addWidget(makePanel(mode, highest), place / 2, place % 2);
        ++place;
    }
}

void SweepWindow::showRunning(bool running)
{
    m_progress->setVisible(running);
    m_cancel->setEnabled(running);
    m_save->setEnabled(!m_trials.empty());
}

QWidget* SweepWindow::makePanel(CommitMode mode, std::int64_t highest)
{
    Trials trials = m_trials;
    std::erase_if(trials, [mode](const Sweep::Trial& trial) { return trial.mode != mode; });
    const Sentence summary = SweepText::verdict(mode, trials);
    auto* headline = new TextLine(m_theme.font(17, QFont::Bold), m_theme.colours.tone(summary.tone), summary.headline);
    headline->setObjectName("verdict");
    QLabel* detail = makeLabel(summary.detail, "help");
    detail->setAlignment(Qt::AlignTop);
    detail->setMinimumHeight(2 * QFontMetrics(m_theme.font(13)).height());
    auto* header = new QHBoxLayout;
    header->addWidget(new TextLine(m_theme.font(17, QFont::Bold), m_theme.colours.ink, Words::commitMode(mode)));
    header->addSpacing(m_theme.px(10));
    header->addWidget(
        new TextLine(m_theme.font(13), m_theme.colours.muted,
                     phrase(tr("commit = %1"), std::get<std::string>(commitTweak({}, mode).change.value))),
        1);
    header->addWidget(headline);

    QFrame* panel = makeCard();
    panel->setAccessibleName(Words::commitMode(mode));
    panel->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
    auto* layout = new QVBoxLayout(panel);
    layout->setSpacing(0);
    layout->addLayout(header);
    if (!trials.empty()) {
        const Sentence uncrashed = SweepText::baseline(trials.front().baseline);
        auto* baseline =
            new TextLine(m_theme.font(13, QFont::DemiBold), m_theme.colours.tone(uncrashed.tone), uncrashed.headline);
        baseline->setObjectName("baseline");
        layout->addWidget(baseline);
    }
    layout->addWidget(detail);
    if (!trials.empty()) {
        auto* chart = new SweepChart(std::move(trials), highest, m_theme);
        chart->setAccessibleName(summary.whole());
        connect(chart, &SweepChart::chosen, this,
                [this](const Sweep::Trial& trial) { emit trialChosen(m_sweep->whatIf(trial)); });
        layout->addWidget(chart, 1);
    }
    return panel;
}

void SweepWindow::saveCsv()
{
    exportFile(this, tr("Save the figures"), tr("crash-sweep.csv"), tr("CSV (*.csv)"),
               writerOf(QByteArray::fromStdString(sweepCsv(m_trials))));
}

} // namespace offsetlab
