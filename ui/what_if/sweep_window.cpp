#include "ui/what_if/sweep_window.h"

#include "core/files/quantities.h"
#include "core/scenario/roster.h"
#include "ui/charts/what_if_charts.h"
#include "ui/documents/saving.h"
#include "ui/kit/controls.h"
#include "ui/kit/text_line.h"
#include "ui/text/sweep_text.h"

namespace offsetlab {
namespace {

using Trials = std::vector<Sweep::Trial>;

/// More would be several to a pixel.
constexpr std::int64_t mostMoments = 6001;
/// With retention off, every record up to the crash stays in memory.
constexpr Millis latestCrash = std::chrono::hours{1};
/// About half a minute. A longer sweep asks first.
constexpr std::int64_t mostWorkUnasked = 100'000'000;
constexpr std::int64_t fewestMoments = 5;

} // namespace

SweepWindow::SweepWindow(Scenario scenario, const Theme& theme, QWidget* parent)
    : QDialog(parent, Qt::Window)
    , m_scenario(std::move(scenario))
    , m_theme(theme)
    , m_victim(new QComboBox)
    , m_step(new QLineEdit(asText(formatTime(m_scenario.run.tick))))
    , m_from(new QLineEdit(QStringLiteral("0s")))
    , m_to(new QLineEdit(asText(formatTime(m_scenario.run.tick * 200))))
    , m_run(makeButton(tr("Run")))
    , m_cancel(makeButton(tr("Cancel")))
    , m_save(makeButton(tr("Save CSV…")))
    , m_coarser(makeButton({}))
    , m_anyway(makeButton(tr("Run it anyway")))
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
    auto* status = new QHBoxLayout;
    status->addWidget(m_status, 1);
    status->addWidget(m_coarser);
    status->addWidget(m_anyway);
    layout->addLayout(status);
    layout->addWidget(m_progress);
    layout->addWidget(scroller, 1);

    m_coarser->setObjectName("coarser");
    connect(m_coarser, &QPushButton::clicked, this, [this] {
        m_step->setText(asText(formatTime(m_coarserStep)));
        m_sweep = m_sweep->withStep(m_coarserStep);
        run();
    });
    connect(m_anyway, &QPushButton::clicked, this, &SweepWindow::run);
    connect(&m_job, &Job::changed, this, &SweepWindow::showProgress);
    connect(&m_job, &Job::ranOutOfMemory, this,
            [this] { m_status->setText(tr("There is not enough memory for that span. Try an earlier one.")); });
    offer(false);
    showProgress();
    start();
}

QLayout* SweepWindow::makeControls()
{
    for (const std::string& name : Roster(m_scenario).names(Scope::Consumer)) {
        m_victim->addItem(asText(name));
    }
    for (std::int64_t broker = 1, brokers = Roster(m_scenario).brokers(); brokers > 1 && broker <= brokers; ++broker) {
        m_victim->addItem(phrase(tr("broker %1"), broker), qlonglong{broker});
    }
    m_victim->setCurrentText(asText(Sweep::defaultConsumer(m_scenario)));
    m_victim->setMaximumWidth(m_theme.px(240));
    for (const auto& [field, name] : {std::pair(m_step, "step"), std::pair(m_from, "from"), std::pair(m_to, "to")}) {
        field->setObjectName(name);
        field->setFixedWidth(m_theme.px(70));
    }
    m_run->setProperty("look", "primary");
    m_run->setDefault(true);
    QPushButton* close = makeButton(tr("Close"));
    connect(m_victim, &QComboBox::activated, this, &SweepWindow::start);
    connect(m_run, &QPushButton::clicked, this, &SweepWindow::start);
    connect(m_cancel, &QPushButton::clicked, this, &SweepWindow::cancel);
    connect(m_save, &QPushButton::clicked, this, &SweepWindow::saveCsv);
    connect(close, &QPushButton::clicked, this, &QWidget::close);

    auto* row = new QHBoxLayout;
    const auto addField = [row](const QString& caption, QWidget* field) {
        auto* label = new QLabel(caption);
        label->setBuddy(field);
        row->addWidget(label);
        row->addWidget(field);
    };
    addField(tr("&Crash"), m_victim);
    addField(tr("&every"), m_step);
    addField(tr("&from"), m_from);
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
    // First, so that the end of an earlier sweep cannot replace a complaint about this one.
    m_job.cancel();
    const std::optional<Millis> from = parseTime(m_from->text().toStdString());
    const std::optional<Millis> to = parseTime(m_to->text().toStdString());
    if (from < Millis{0} || to < from || to > latestCrash) {
        m_status->setText(tr("Give two times within the first hour, such as 5s and 2m, the earlier one first."));
        return;
    }
    const std::optional<Millis> step = parseTime(m_step->text().toStdString());
    if (step <= Millis{0}) {
        m_status->setText(tr("Give the time between crashes, such as 100ms or 2s."));
        return;
    }
    const QVariant broker = m_victim->currentData();
    Sweep sweep(m_scenario,
                broker.isValid() ? Sweep::Victim(BrokerId{broker.toLongLong()}) : m_victim->currentText().toStdString(),
                *from, *to, *step);
    if (sweep.moments() > mostMoments) {
        m_status->setText(phrase(tr("That is %1 moments, and the charts hold %2. “offsetlab sweep” has no limit."),
                                 sweep.moments(), mostMoments));
        return;
    }
    m_step->setText(asText(formatTime(sweep.step())));
    m_sweep = std::move(sweep);
    offer(false);
    m_trials.clear();
    while (const QLayoutItem* item = m_panels->itemAt(0)) {
        delete item->widget();
    }
    m_status->setText(tr("Working out how long it will take…"));
    m_sinceStart.start();
    m_job.start(m_sweep->estimate(), [this](const Sweep::Estimate& estimate) { consider(estimate); });
}

void SweepWindow::consider(const Sweep::Estimate& estimate)
{
    const Millis coarser = m_sweep->stepWithin(estimate, mostWorkUnasked, fewestMoments);
    if (coarser == m_sweep->step()) {
        run();
        return;
    }
    const auto timeFor = [&, elapsed = m_sinceStart.elapsed()](const Sweep& sweep) {
        const double millis = static_cast<double>(elapsed) * static_cast<double>(estimate.total(sweep.moments()))
                              / static_cast<double>(estimate.spent);
        const Millis time{std::llround(millis) + 1};
        return Words::duration(
            roundUp(time, time < std::chrono::minutes{2} ? Millis{10'000} : std::chrono::minutes{1}));
    };
    m_coarserStep = coarser;
    m_status->setText(phrase(tr("A crash every %1 would take about %2 on this computer."),
                             Words::duration(m_sweep->step()), timeFor(*m_sweep)));
    m_coarser->setText(
        phrase(tr("Crash every %1 (about %2)"), Words::duration(coarser), timeFor(m_sweep->withStep(coarser))));
    offer(true);
    m_coarser->setFocus();
}

void SweepWindow::run()
{
    offer(false);
    m_status->setText(phrase(tr("Trying %1 moments in each mode…"), m_sweep->moments()));
    m_job.start(m_sweep->run(), [this](Trials trials) { finish(std::move(trials)); });
}

void SweepWindow::cancel()
{
    m_job.cancel();
    m_status->setText(tr("Cancelled. Run starts it again."));
}

void SweepWindow::offer(bool offered)
{
    m_coarser->setVisible(offered);
    m_anyway->setVisible(offered);
}

void SweepWindow::finish(std::vector<Sweep::Trial> trials)
{
    m_trials = std::move(trials);
    showProgress();
    if (m_trials.empty()) {
        m_status->setText(phrase(tr("%1 is not running at any tick of that span."), m_sweep->victim()));
        return;
    }
    m_status->setText(SweepText::method(*m_sweep));
    const std::int64_t highest =
        std::max(highestOf(m_trials, &Sweep::Trial::addedDuplicates), highestOf(m_trials, &Sweep::Trial::addedLost));
    int place = 0;
    for (const Sweep::Mode mode : m_sweep->modes()) {
        m_panels->addWidget(makePanel(mode, highest), place / 2, place % 2);
        ++place;
    }
}

void SweepWindow::showProgress()
{
    m_progress->setVisible(m_job.isRunning());
    m_progress->setValue(qRound(m_job.progress() * m_progress->maximum()));
    m_cancel->setEnabled(m_job.isRunning());
    m_save->setEnabled(!m_trials.empty());
}

QWidget* SweepWindow::makePanel(Sweep::Mode mode, std::int64_t highest)
{
    Trials trials = m_trials;
    std::erase_if(trials, [mode](const Sweep::Trial& trial) { return trial.mode != mode; });
    const Sentence summary = std::visit([&trials](auto each) { return SweepText::verdict(each, trials); }, mode);
    const auto [title, settings] = SweepText::title(mode);
    auto* headline = new TextLine(m_theme.font(17, QFont::Bold), m_theme.colours.tone(summary.tone), summary.headline);
    headline->setObjectName("verdict");
    QLabel* detail = makeLabel(summary.detail, "help");
    detail->setAlignment(Qt::AlignTop);
    detail->setMinimumHeight(2 * QFontMetrics(m_theme.font(13)).height());
    auto* header = new QHBoxLayout;
    header->addWidget(new TextLine(m_theme.font(17, QFont::Bold), m_theme.colours.ink, title));
    header->addSpacing(m_theme.px(10));
    header->addWidget(new TextLine(m_theme.font(13), m_theme.colours.muted, settings), 1);
    header->addWidget(headline);

    QFrame* panel = makeCard();
    panel->setAccessibleName(title);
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
        QWidget* chart = makeSweepChart(std::move(trials), highest, m_theme, [this](const Sweep::Trial& trial) {
            emit trialChosen(m_sweep->whatIf(trial));
        });
        chart->setAccessibleName(summary.whole());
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
