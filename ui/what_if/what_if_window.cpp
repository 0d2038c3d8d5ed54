#include "ui/what_if/what_if_window.h"

#include "core/files/setting_text.h"
#include "core/scenario/roster.h"
#include "core/views/directory.h"
#include "core/views/track.h"
#include "ui/cards/banner.h"
#include "ui/cards/consumer_list.h"
#include "ui/charts/lag_panel.h"
#include "ui/charts/what_if_charts.h"
#include "ui/kit/choice_button.h"
#include "ui/kit/controls.h"
#include "ui/stage/log_view.h"
#include "ui/text/narrator.h"
#include "ui/transport/timeline_bar.h"
#include "ui/transport/transport_bar.h"
#include "ui/what_if/score_table.h"

namespace offsetlab {
namespace {

QString letterOf(std::size_t side)
{
    return side == 0 ? WhatIfWindow::tr("A") : WhatIfWindow::tr("B");
}

/// The settings of one of the two runs.
class RunSettingsSource final : public SettingsSource {
public:
    RunSettingsSource(WhatIfWindow& window, std::size_t side)
        : m_window(window)
        , m_side(side)
    {
    }

    // The seed and the tick stay the same, which is what gives both runs the same records and one clock.
    std::vector<Subject> subjects() const override
    {
        std::vector<Subject> all = subjectsOf(m_window.session(m_side).timeline().scenario());
        std::erase(all, Subject{Scope::Run});
        return all;
    }

    SettingSheet sheet(const Subject& subject) const override
    {
        // What holds at this moment, which an action may have changed from what was declared.
        const Timeline& run = m_window.session(m_side).timeline();
        SettingSheet sheet = declaredSettings(run.scenario(), subject);
        for (const SettingRow& present : presentSettings(run.scenario(), run.world(), subject)) {
            std::ranges::find(sheet, present.info, &SettingRow::info)->value = present.value;
        }
        return sheet;
    }

    QString effect(Scope /*scope*/) const override
    {
        return phrase(WhatIfWindow::tr("A change holds for all of run %1, from time 0."), letterOf(m_side));
    }

    QString change(const Tweak& tweak) override { return m_window.tweak(m_side, tweak); }

private:
    WhatIfWindow& m_window;
    std::size_t m_side;
};

} // namespace

WhatIfWindow::WhatIfWindow(WhatIf whatIf, std::vector<Tweak> common, const Theme& theme, QWidget* parent)
    : QMainWindow(parent)
    , m_whatIf(std::move(whatIf))
    , m_common(std::move(common))
    , m_theme(theme)
{
    setWindowTitle(tr("What if…"));
    setStyleSheet(theme.styleSheet());
    m_first.lead(m_second);
    m_views[0].set(&ViewOptions::chartWholeRun, true);
    m_views[0].set(&ViewOptions::chartMeasure, m_whatIf.measure);

    auto* transport = new TransportBar(m_first, m_views[0]);
    transport->addAction(tr("Close"), this, &QWidget::close)
        ->setShortcuts({QKeySequence(Qt::CTRL | Qt::Key_W), QKeySequence(Qt::Key_Escape)});
    transport->setTheme(theme);
    addToolBar(transport);
    auto* timeline = new TimelineBar(m_first);
    timeline->setTheme(theme);
    addToolBar(Qt::BottomToolBarArea, timeline);
    transport->addSteps(timeline->travelCommands(), timeline->pauseMenu());
    addActions(transport->stepCommands() + timeline->travelCommands() + timeline->undoCommands());

    connect(&m_first, &Session::aboutToEdit, this,
            [this](const Editing& editing) { editing(m_base, m_first.timeline().clock()); });
    connect(&m_first, &Session::structureChanged, this, &WhatIfWindow::rebuild);
    for (const std::size_t side : {0U, 1U}) {
        connect(&session(side), &Session::jumped, this,
                [this, side] { m_views.at(side).keepWithin(session(side).world()); });
    }
    openRuns();
}

// These use the sessions, which would otherwise be destroyed before them.
WhatIfWindow::~WhatIfWindow()
{
    delete m_settingsDialog;
    delete centralWidget();
}

void WhatIfWindow::changeSettings(std::size_t side)
{
    delete m_settingsDialog;
    m_settingsDialog = new SettingsDialog(std::make_unique<RunSettingsSource>(*this, side),
                                          {Scope::Group, m_whatIf.group}, m_theme, this);
    m_settingsDialog->setWindowTitle(phrase(tr("Settings of run %1"), letterOf(side)));
    connect(&m_first, &Session::changed, m_settingsDialog, &SettingsDialog::refresh);
    m_settingsDialog->show();
}

QString WhatIfWindow::tweak(std::size_t side, const Tweak& tweak)
{
    m_whatIf.scenario = m_base.scenario();
    m_whatIf.scenario.clock = m_first.timeline().snapshot().clock;
    if (const auto outcome = m_whatIf.set(side, tweak); !outcome) {
        return Narrator::explain(outcome.error());
    }
    if (tweak.subject.scope == Scope::Group) {
        m_whatIf.group = tweak.subject.name;
    }
    openRuns();
    return {};
}

void WhatIfWindow::keep(std::size_t side)
{
    // A gesture made in the other run may name a consumer or partition that this one never has.
    Scenario run = session(side).timeline().snapshot();
    dropDangling(run);
    emit runChosen(run);
}

void WhatIfWindow::openRuns()
{
    retirePanels();
    m_whatIf.scenario.clock = m_whatIf.scenario.clock.value_or(Clock{});
    m_base = EditedScenario(m_whatIf.scenario);
    // The leader last, since that brings the follower to its time.
    m_second.open(m_whatIf.run(1), Session::Start::Paused);
    m_first.open(m_whatIf.run(0), Session::Start::Paused);
    rebuild();
}

void WhatIfWindow::retirePanels()
{
    QWidget* panels = centralWidget();
    retire(panels, context(0));
    retire(panels, context(1));
}

void WhatIfWindow::rebuild()
{
    retirePanels();
    const World& world = m_first.world();
    if (m_whatIf.group.empty()) {
        m_whatIf.group = Roster(m_whatIf.scenario).names(Scope::Group).at(0);
    }
    const int gap = m_theme.px(7);
    auto* grid = new QGridLayout;
    grid->setSpacing(gap);
    for (const std::size_t side : {0U, 1U}) {
        m_views.at(side).keepWithin(session(side).world());
        session(side).setFocus(m_whatIf.group,
                               {phrase(tr("Run %1."), letterOf(side)),
                                phrase(tr("Watch the flags and marks of %1, and the table below."), m_whatIf.group)});
        grid->addWidget(makeRunPanel(side), 0, static_cast<int>(side));
        grid->setColumnStretch(static_cast<int>(side), 1);
    }
    const std::optional<GroupId> group = findGroup(world, m_whatIf.group);
    QWidget* chart = makeChart(group.value_or(idAt<GroupId>(indexOf(sizeOf(world).groups))));
    auto* table = new ScoreTable({&m_first, &m_second}, m_whatIf, describe(m_common), m_views[0], m_theme);
    for (QWidget* panel : {chart, static_cast<QWidget*>(table)}) {
        panel->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        grid->addWidget(panel, 1, panel == chart ? 0 : 1);
    }
    grid->setRowStretch(0, 1);
    QScrollArea* panels = makeScroller(grid);
    grid->setContentsMargins(m_theme.px(9), gap, m_theme.px(9), gap);
    setCentralWidget(panels);
    panels->show();
    if (!findChild<Scrubber*>()->hasFocus()) {
        panels->setFocus();
    }
}

QWidget* WhatIfWindow::makeRunPanel(std::size_t side)
{
    const UiContext run = context(side);
    const QString changes = describe(m_whatIf.tweaks.at(side));
    auto* title =
        new TextLine(m_theme.font(17, QFont::Bold), m_theme.colours.run(side),
                     phrase(tr("%1: %2"), letterOf(side), changes.isEmpty() ? tr("the scene as it is") : changes));
    title->setObjectName("run" + letterOf(side));
    QPushButton* change = makeButton(tr("Change…"), tr("Change any setting of this run"));
    QPushButton* keep = makeQuietButton(tr("Keep"), tr("Open this run in the main window, as a new unsaved scene"));
    connect(change, &QPushButton::clicked, this, [this, side] { changeSettings(side); });
    connect(keep, &QPushButton::clicked, this, [this, side] { this->keep(side); });
    auto* header = new QHBoxLayout;
    header->addWidget(title, 1);
    header->addWidget(keep);
    header->addWidget(change);

    auto* logs = new QVBoxLayout;
    for (const TopicId topic : topicIds(run.world())) {
        if (topicIds(run.world()).size() > 1) {
            logs->addWidget(
                new TextLine(m_theme.font(14, QFont::Bold), m_theme.colours.ink, asText(nameOf(run.world(), topic))));
        }
        auto* log = new LogView(run, {topic, groupsReading(run.world(), topic)});
        logs->addWidget(log, log->sizeHint().height());
    }
    QScrollArea* stage = makeScroller(logs);
    stage->setProperty("inCard", true);
    stage->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    stage->setMinimumHeight(m_theme.px(150));

    QFrame* panel = makeCard();
    panel->setAccessibleName(phrase(tr("Run %1"), letterOf(side)));
    panel->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* layout = new QVBoxLayout(panel);
    layout->setContentsMargins(m_theme.px(10), m_theme.px(5), m_theme.px(10), m_theme.px(6));
    layout->setSpacing(m_theme.px(4));
    layout->addLayout(header);
    layout->addWidget(new Banner(run));
    layout->addWidget(stage, 1);
    if (const std::optional<GroupId> group = findGroup(run.world(), m_whatIf.group)) {
        auto* row = new QHBoxLayout;
        row->addWidget(new ConsumerList(run, *group, ConsumerCard::Form::SideBySide));
        QScrollArea* consumers = makeScroller(row);
        consumers->setProperty("inCard", true);
        consumers->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        consumers->setFixedHeight(std::max(row->sizeHint().height(), m_theme.px(50)) + m_theme.px(9));
        layout->addWidget(consumers);
    }
    return panel;
}

QWidget* WhatIfWindow::makeChart(GroupId group)
{
    std::vector<ChoiceButton::Choice> groups;
    for (const std::string& name : Roster(m_whatIf.scenario).names(Scope::Group)) {
        groups.push_back({asText(name), [this, name] { return m_whatIf.group == name; },
                          [this, name] {
                              m_whatIf.group = name;
                              rebuild();
                          }});
    }
    auto* chooser = new ChoiceButton(tr("The group to compare"), groups);
    chooser->setObjectName("comparedGroup");
    chooser->setValueText(asText(m_whatIf.group));
    auto* header = new QHBoxLayout;
    header->addWidget(new TextLine(m_theme.font(15, QFont::Bold), m_theme.colours.ink, tr("Lag of")));
    header->addWidget(chooser);
    header->addWidget(LagPanel::makeMeasureButton(m_views.data()));
    header->addStretch();

    QFrame* panel = makeCard();
    auto* layout = new QVBoxLayout(panel);
    layout->setContentsMargins(m_theme.px(12), m_theme.px(4), m_theme.px(8), m_theme.px(3));
    layout->setSpacing(0);
    layout->addLayout(header);
    layout->addWidget(makeComparisonChart(context(0), group, m_second), 1);
    return panel;
}

QString WhatIfWindow::describe(const std::vector<Tweak>& tweaks) const
{
    QStringList changes;
    for (const auto& [subject, change] : tweaks) {
        for (const SettingRow& row : declaredSettings(m_whatIf.scenario, subject)) {
            if (row.info->name == change.name) {
                const QString value =
                    change.value == SettingValue(-1) ? tr("no limit") : asText(showSetting(*row.info, change.value));
                changes << phrase(tr("%1 %2 = %3"), subject.name, change.name, value).trimmed();
            }
        }
    }
    return changes.join(tr(", "));
}

} // namespace offsetlab
