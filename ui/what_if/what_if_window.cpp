#include "ui/what_if/what_if_window.h"

#include "core/model/roster.h"
#include "core/scenario/setting_text.h"
#include "ui/building/settings_dialog.h"
#include "ui/charts/lag_chart.h"
#include "ui/panels/banner.h"
#include "ui/panels/consumer_list.h"
#include "ui/stage/log_view.h"
#include "ui/theme/choice_button.h"
#include "ui/theme/controls.h"
#include "ui/timeline/timeline_bar.h"
#include "ui/what_if/score_table.h"
#include "ui/window/transport_bar.h"

namespace offsetlab {
namespace {

QString letterOf(std::size_t side)
{
    return side == 0 ? WhatIfWindow::tr("A") : WhatIfWindow::tr("B");
}

/// What one of the two runs declares.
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
        std::vector<Subject> all = subjectsOf(m_window.whatIf().scenario);
        std::erase(all, Subject{Scope::Run});
        return all;
    }

    SettingSheet sheet(const Subject& subject) const override
    {
        return declaredSettings(m_window.session(m_side).timeline().scenario(), subject);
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

WhatIfWindow::WhatIfWindow(WhatIf whatIf, const Theme& theme, QWidget* parent)
    : QMainWindow(parent)
    , m_whatIf(std::move(whatIf))
    , m_theme(theme)
{
    setWindowTitle(tr("What if…"));
    m_first.lead(m_second);
    m_views[0].set(&ViewOptions::chartWholeRun, true);

    auto* transport = new TransportBar(m_first, m_views[0]);
    transport->addAction(tr("Close"), QKeySequence::Close, this, &QWidget::close);
    transport->setTheme(theme);
    addToolBar(transport);
    auto* timeline = new TimelineBar(m_first);
    timeline->setTheme(theme);
    addToolBar(Qt::BottomToolBarArea, timeline);
    addActions(timeline->travelCommands() + timeline->undoCommands());

    connect(&m_first, &Session::recast, this, &WhatIfWindow::rebuild);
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
    m_settingsDialog->show();
}

QString WhatIfWindow::tweak(std::size_t side, const Tweak& tweak)
{
    std::vector<Tweak> tweaks = m_whatIf.tweaks.at(side);
    std::erase_if(tweaks, [&tweak](const Tweak& each) {
        return each.subject == tweak.subject && each.change.name == tweak.change.name;
    });
    // Going back to the scene's own value is no longer a difference.
    const SettingSheet declared = declaredSettings(m_whatIf.scenario, tweak.subject);
    if (std::ranges::none_of(declared, [&](const SettingRow& row) {
            return row.info->name == tweak.change.name && row.value == tweak.change.value;
        })) {
        tweaks.push_back(tweak);
    }
    bool fits = true;
    const Scenario run = tweaked(m_whatIf.scenario, tweaks);
    forEachSpec(run, [&fits](const GroupSpec& group) { fits = fits && heartbeatFitsSession(group.consumer); });
    if (!fits) {
        return Narrator::explain({Refusal::Reason::HeartbeatTooSlow, tweak.subject.name});
    }
    keepGestures();
    m_whatIf.tweaks.at(side) = std::move(tweaks);
    if (tweak.subject.scope == Scope::Group) {
        m_whatIf.group = tweak.subject.name;
    }
    openRuns();
    return {};
}

// What was clicked in this window becomes part of the scenario that both runs are made from.
void WhatIfWindow::keepGestures()
{
    Timeline base(m_whatIf.scenario, Timeline::Keep::Nothing);
    for (const TimedAction& each : m_first.timeline().actions()) {
        if (each.isNew) {
            base.advanceTo(each.at);
            base.perform(each.action);
        }
    }
    m_whatIf.scenario = base.scenario();
    m_whatIf.scenario.clock = m_first.timeline().snapshot().clock;
}

void WhatIfWindow::openRuns()
{
    delete centralWidget();
    // The leader last, since that brings the follower to its time.
    for (const std::size_t side : {1U, 0U}) {
        Scenario run = m_whatIf.run(side);
        run.clock = run.clock.value_or(Clock{});
        if (m_whatIf.addedCrash) {
            run.clock->reached = std::max(run.clock->reached, m_whatIf.addedCrash->at);
        }
        session(side).open(run, Session::Start::Paused);
    }
    rebuild();
}

void WhatIfWindow::rebuild()
{
    delete centralWidget();
    const World& world = m_first.world();
    if (m_whatIf.group.empty()) {
        m_whatIf.group = Roster(m_whatIf.scenario).names(Scope::Group).at(0);
    }
    const int gap = m_theme.px(7);
    auto* grid = new QGridLayout;
    grid->setSpacing(gap);
    for (const std::size_t side : {0U, 1U}) {
        m_views.at(side).keepWithin(session(side).world());
        grid->addWidget(makeRunPanel(side), 0, static_cast<int>(side));
        grid->setColumnStretch(static_cast<int>(side), 1);
    }
    const std::optional<GroupId> group = world.findGroup(m_whatIf.group);
    QWidget* chart = makeChart(group.value_or(idAt<GroupId>(world.groups().size())));
    auto* table = new ScoreTable({&m_first, &m_second}, m_whatIf, m_theme);
    for (QWidget* panel : {chart, static_cast<QWidget*>(table)}) {
        panel->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        grid->addWidget(panel, 1, panel == chart ? 0 : 1);
    }
    grid->setRowStretch(0, 1);
    QScrollArea* panels = makeScroller(grid);
    grid->setContentsMargins(m_theme.px(9), gap, m_theme.px(9), gap);
    setCentralWidget(panels);
    panels->show();
    panels->setFocus();
}

QWidget* WhatIfWindow::makeRunPanel(std::size_t side)
{
    const UiContext run = context(side);
    auto* title = new TextLine(m_theme.font(17, QFont::Bold), Colours::run(side), describe(side));
    title->setObjectName("run" + letterOf(side));
    QPushButton* change = makeButton(tr("Change…"), tr("Change any setting of this run"));
    QPushButton* keep = makeQuietButton(tr("Keep"), tr("Carry on with this run in the main window"));
    connect(change, &QPushButton::clicked, this, [this, side] { changeSettings(side); });
    connect(keep, &QPushButton::clicked, this, [this, side] { emit runChosen(session(side).timeline().snapshot()); });
    auto* header = new QHBoxLayout;
    header->addWidget(title, 1);
    header->addWidget(keep);
    header->addWidget(change);

    auto* logs = new QVBoxLayout;
    for (const TopicId topic : run.world().topicIds()) {
        if (run.world().topicIds().size() > 1) {
            logs->addWidget(new TextLine(m_theme.font(14, QFont::Bold), m_theme.colours.ink,
                                         asText(run.world().broker().topic(topic).name)));
        }
        auto* log = new LogView(run, topic);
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
    if (const std::optional<GroupId> group = run.world().findGroup(m_whatIf.group)) {
        auto* row = new QHBoxLayout;
        row->addWidget(new ConsumerList(run, *group, QBoxLayout::LeftToRight));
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
                              QMetaObject::invokeMethod(this, &WhatIfWindow::rebuild, Qt::QueuedConnection);
                          }});
    }
    auto* chooser = new ChoiceButton(tr("The group to compare"), groups);
    chooser->setObjectName("comparedGroup");
    chooser->setValueText(asText(m_whatIf.group));
    auto* header = new QHBoxLayout;
    header->addWidget(new TextLine(m_theme.font(15, QFont::Bold), m_theme.colours.ink, tr("Lag of")));
    header->addWidget(chooser);
    header->addStretch();

    QFrame* panel = makeCard();
    auto* layout = new QVBoxLayout(panel);
    layout->setContentsMargins(m_theme.px(12), m_theme.px(4), m_theme.px(8), m_theme.px(3));
    layout->setSpacing(0);
    layout->addLayout(header);
    layout->addWidget(new LagChart(context(0), LagChart::Comparison{group, &m_second}), 1);
    return panel;
}

QString WhatIfWindow::describe(std::size_t side) const
{
    QStringList changes;
    for (const auto& [subject, change] : m_whatIf.tweaks.at(side)) {
        for (const SettingRow& row : declaredSettings(m_whatIf.scenario, subject)) {
            if (row.info->name == change.name) {
                changes << phrase(tr("%1 %2 = %3"), subject.name, change.name, showSetting(*row.info, change.value))
                               .trimmed();
            }
        }
    }
    return phrase(tr("%1: %2"), letterOf(side), changes.isEmpty() ? tr("the scene as it is") : changes.join(tr(", ")));
}

} // namespace offsetlab
