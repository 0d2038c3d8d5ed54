#include "ui/workspace/workspace.h"

#include "core/views/directory.h"
#include "ui/cards/banner.h"
#include "ui/charts/lag_panel.h"
#include "ui/kit/controls.h"
#include "ui/kit/text_line.h"
#include "ui/session/part_tag.h"
#include "ui/stage/flight_layer.h"
#include "ui/tables/detail_tabs.h"
#include "ui/workspace/spotlight.h"

#include <QEvent>

namespace offsetlab {

namespace {

/// Whether a lesson's logs leave room for the groups' cards below them.
bool groupsGoBelow(const UiContext& context)
{
    const World& world = context.world();
    const std::vector<TopicId> topics = topicIds(world);
    const std::size_t groups = groupIds(world).size();
    return context.windowParts && topics.size() == 1 && partitionsOf(world, topics.front()).size() == 1 && groups >= 1
           && groups <= 2;
}

} // namespace

template <typename Part>
Part* Workspace::makeThemed()
{
    auto* part = new Part(m_context);
    m_dressing.emplace_back([part](const Theme& theme) { part->setTheme(theme); });
    return part;
}

Workspace::Workspace(const UiContext& context, QWidget* parent)
    : QWidget(parent)
    , m_context(context)
    , m_groupsGoBelow(groupsGoBelow(context))
    , m_cards(m_context, this)
    , m_hint(new GestureHint(context.theme))
{
    // Connected before any panel is, so that none of them hears of a change while a card or the view is out of date.
    connect(context.session, &Session::structureChanged, this, &Workspace::followScene);
    auto* top = new QHBoxLayout;
    if (context.shows(Control::Banner)) {
        top->addWidget(makeThemed<Banner>(), 1);
    }
    top->addWidget(m_hint);
    m_hint->hide();

    QLayout* panels = nullptr;
    if (context.windowParts) {
        panels = arrangeForGuide(*context.windowParts);
    } else {
        panels = context.theme.isPresenting() ? arrangeForProjector() : arrangeForDesk();
    }
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(top);
    m_panels = makeScroller(panels);
    layout->addWidget(m_panels, 1);
    dress([layout, panels](const Theme& theme) {
        const int gap = theme.px(7);
        panels->setSpacing(gap);
        layout->setContentsMargins(theme.px(9), gap, theme.px(9), gap);
        layout->setSpacing(gap);
    });
    m_cards.fill();

    if (m_producers != nullptr) {
        m_flights = new FlightLayer(context, m_cards.producers(), m_cards.logs(), this);
    }
    if (context.windowParts) {
        m_spotlight = new Spotlight(m_context, m_cards.logs(), this);
    } else {
        connect(context.view, &ViewState::optionsChanged, this, &Workspace::fitTabs);
        fitTabs();
    }
}

bool Workspace::suits(const UiContext& context) const
{
    return context.windowParts == m_context.windowParts && context.builder == m_context.builder
           && context.theme.isPresenting() == m_context.theme.isPresenting()
           && groupsGoBelow(context) == m_groupsGoBelow;
}

void Workspace::setTheme(const Theme& theme)
{
    m_cards.clear();
    m_context.theme = theme;
    m_hint->setTheme(theme);
    for (const auto& step : m_dressing) {
        step(theme);
    }
    if (m_flights != nullptr) {
        m_flights->setTheme(theme);
    }
    followScene();
    if (!m_context.windowParts) {
        fitTabs();
    }
    fit();
}

void Workspace::dress(std::function<void(const Theme&)> step)
{
    m_dressing.emplace_back(std::move(step))(m_context.theme);
}

// The world is new already, so the cards that it has outdated go before anything can ask them about it.
void Workspace::followScene()
{
    m_cards.prune();
    m_context.view->keepWithin(m_context.world());
    m_cards.fill();
    if (m_spotlight != nullptr) {
        m_spotlight->pointAgain();
    }
}

void Workspace::point(const Pointing& pointing)
{
    m_spotlight->point(pointing);
}

int Workspace::naturalHeight() const
{
    const Theme& theme = m_context.theme;
    int left = m_context.windowParts && m_context.windowParts->panel != Panel::None ? theme.px(270) : 0;
    for (const auto& [topic, log] : m_cards.logs()) {
        left += log->sizeHint().height() * (log->stage().laneCount() == 1 ? 4 : 3) / 2 + theme.px(50);
    }
    left = std::max(left, m_producers != nullptr ? theme.px(200) : 0);
    left += m_groupRow != nullptr ? m_groupRow->sizeHint().height() : 0;
    const int right = m_groupColumn != nullptr ? m_groupColumn->minimumSize().height() : 0;
    return std::max(left, right) + height() - m_panels->height();
}

void Workspace::resizeEvent(QResizeEvent* /*event*/)
{
    fit();
}

void Workspace::fit()
{
    for (QWidget* layer : std::initializer_list<QWidget*>{m_flights, m_spotlight}) {
        if (layer != nullptr) {
            layer->setGeometry(rect());
        }
    }
    if (m_lowerRow != nullptr) {
        fitWidth();
        fitGroups();
    }
}

bool Workspace::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::LayoutRequest && m_lowerRow != nullptr) {
        fitGroups();
    }
    return false;
}

QLayout* Workspace::arrangeForDesk()
{
    m_upperRow = new QHBoxLayout;
    m_producers = makeProducers();
    m_upperRow->addWidget(m_producers);
    m_upperRow->addWidget(makeStage(), 1);
    m_upperRow->addWidget(makeGroups());

    m_lowerRow = new QHBoxLayout;
    const auto addBelow = [this](QWidget* panel, int stretch) {
        dress([panel](const Theme& theme) { panel->setMinimumHeight(theme.px(120)); });
        panel->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        m_lowerRow->addWidget(panel, stretch);
    };
    addBelow(m_chart = makeThemed<LagPanel>(), 44);
    addBelow(m_tabs = makeThemed<DetailTabs>(), 56);

    m_rows = new QVBoxLayout;
    m_rows->addLayout(m_upperRow);
    m_rows->addLayout(m_lowerRow);
    m_columns = new QHBoxLayout;
    m_columns->addLayout(m_rows, 1);
    return m_columns;
}

QLayout* Workspace::arrangeForProjector()
{
    auto* below = new QHBoxLayout;
    for (QWidget* panel : {m_chart = makeThemed<LagPanel>(), m_tabs = makeThemed<DetailTabs>()}) {
        panel->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
        dress([panel](const Theme& theme) { panel->setMinimumHeight(theme.px(110)); });
        below->addWidget(panel);
    }
    m_rows = new QVBoxLayout;
    m_rows->addWidget(makeStage());
    m_rows->addLayout(below);

    auto* columns = new QHBoxLayout;
    columns->addLayout(m_rows, 1);
    columns->addWidget(makeGroups());
    return columns;
}

QLayout* Workspace::arrangeForGuide(const WindowParts& windowParts)
{
    auto* upper = new QHBoxLayout;
    if (m_context.shows(Control::Producers)) {
        upper->addWidget(m_producers = makeProducers());
    }
    upper->addWidget(makeStage(), 1);
    m_rows = new QVBoxLayout;
    m_rows->addLayout(upper, 50);
    auto* columns = new QHBoxLayout;
    columns->addLayout(m_rows, 1);

    QHBoxLayout* groupsHome = columns;
    if (windowParts.panel != Panel::None) {
        auto* lower = new QHBoxLayout;
        lower->addWidget(makePanel(windowParts.panel), 1);
        m_rows->addLayout(lower, windowParts.panel == Panel::Code || m_groupsGoBelow ? 55 : 40);
        groupsHome = m_groupsGoBelow ? lower : columns;
    }
    if (m_context.shows(Control::Groups) && windowParts.panel == Panel::None && m_groupsGoBelow) {
        m_rows->addWidget(m_groupRow = makeGroupRow());
    } else if (m_context.shows(Control::Groups)) {
        groupsHome->addWidget(makeGroups());
    }
    return columns;
}

QWidget* Workspace::makePanel(Panel kind)
{
    static_assert(number(Panel::Brokers) - number(Panel::Events) == number(DetailTab::Brokers));
    if (kind != Panel::Chart) {
        m_context.view->set(&ViewOptions::tab, static_cast<DetailTab>(number(kind) - number(Panel::Events)));
    }
    QWidget* panel = nullptr;
    if (kind == Panel::Record || kind == Panel::Brokers || kind == Panel::Outputs) {
        auto* brief = new DetailTabs(m_cards.closeUp());
        dress([this, brief](const Theme& /*theme*/) {
            brief->setStyleSheet(m_cards.closeUp().theme.styleSheet());
            brief->setTheme(m_cards.closeUp().theme);
        });
        panel = brief;
    } else {
        panel = kind == Panel::Chart ? static_cast<QWidget*>(makeThemed<LagPanel>()) : makeThemed<DetailTabs>();
    }
    panel->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setTag(panel, tagOf(Spot::Kind::Panel));
    return panel;
}

// Below the logs, which can then have the whole width.
QWidget* Workspace::makeGroupRow()
{
    auto* row = new QWidget;
    auto* cards = new QHBoxLayout(row);
    cards->setContentsMargins({});
    m_cards.putGroupsSideBySide(cards);
    dress([this, row, cards](const Theme& theme) {
        row->setStyleSheet(m_cards.closeUp().theme.styleSheet());
        cards->setSpacing(theme.px(7));
    });
    return row;
}

QScrollArea* Workspace::makeStage()
{
    auto* column = new QVBoxLayout;
    m_stage = makeScroller(column);
    m_stage->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    m_cards.putTopicsIn(column, m_stage);
    dress([this, column](const Theme& theme) {
        column->setSpacing(theme.px(7));
        m_stage->setMinimumWidth(theme.px(m_context.windowParts ? 240 : 330));
    });
    return m_stage;
}

QScrollArea* Workspace::makeGroups()
{
    m_groupColumn = new QVBoxLayout;
    m_groups = makeScroller(m_groupColumn);
    m_groups->widget()->installEventFilter(this);
    m_groups->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Ignored);
    m_cards.putGroupsIn(m_groupColumn);
    dress([this](const Theme& theme) {
        const int usualWidth = theme.isPresenting() ? 322 : 318;
        m_groupColumn->setSpacing(theme.px(7));
        m_groups->setFixedWidth(theme.px(m_context.windowParts ? 300 : usualWidth));
    });
    return m_groups;
}

QWidget* Workspace::makeProducers()
{
    auto* cards = new QVBoxLayout;
    m_cards.putProducersIn(cards);
    if (m_context.builder != nullptr) {
        cards->addWidget(m_cards.makeAddButton(Scope::Producer), 0, Qt::AlignLeft);
    }
    cards->addStretch();
    QScrollArea* scroller = makeScroller(cards);
    scroller->setProperty("inCard", true);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

    QFrame* panel = makeCard();
    auto* heading = new TextLine({}, {}, tr("PRODUCERS"));
    auto* layout = new QVBoxLayout(panel);
    layout->addWidget(heading, 0, Qt::AlignHCenter);
    layout->addWidget(scroller, 1);
    dress([=](const Theme& theme) {
        cards->setSpacing(theme.px(6));
        scroller->setMinimumSize(theme.px(114), theme.px(150));
        layout->setContentsMargins(theme.px(6), theme.px(9), theme.px(6), theme.px(6));
        heading->setFont(theme.font(12, QFont::DemiBold));
        heading->setColour(theme.colours.muted);
    });
    if (m_context.builder == nullptr) {
        return panel;
    }

    // Here, because no other column has height to spare.
    QPushButton* settings = makeQuietButton(tr("Settings…"), tr("Every setting, with its help and Kafka's default"));
    connect(settings, &QPushButton::clicked, this, [this] { m_context.builder->showSettings({}); });
    auto* commands = new QVBoxLayout;
    commands->setSpacing(0);
    for (QPushButton* command : {m_cards.makeAddButton(Scope::Topic), m_cards.makeAddButton(Scope::Group), settings}) {
        commands->addWidget(command, 0, Qt::AlignLeft);
    }
    layout->addLayout(commands);
    return panel;
}

// A projector has room for one panel below the stage: the chart, unless a tab other than the first is asked for.
void Workspace::fitTabs()
{
    const Theme& theme = m_context.theme;
    const DetailTab tab = m_context.view->options().tab;
    const bool isTall = theme.isPresenting() ? tab != DetailTab::Events : DetailTabs::isTall(tab);
    if (theme.isPresenting()) {
        m_chart->setVisible(!isTall);
        m_tabs->setVisible(isTall);
    }
    const int usualShare = theme.isPresenting() ? 23 : 28;
    const int tallShare = theme.isPresenting() && tab == DetailTab::Code ? 60 : 45;
    m_rows->setStretch(0, 100 - (isTall ? tallShare : usualShare));
    m_rows->setStretch(1, isTall ? tallShare : usualShare);
    // Zooming in must make the logs larger, so it is the panels below that give way.
    const int usualHeight = theme.isPresenting() ? 230 : 330;
    m_stage->setMinimumHeight(theme.px(isTall ? 170 : usualHeight));
    if (m_lowerRow != nullptr) {
        m_tabs->setMinimumHeight(theme.px(isTall ? 240 : 120));
        m_lowerRow->setStretchFactor(m_tabs, isTall ? 90 : 56);
        fitGroups();
    }
}

// More consumers take room from the panels below, and then the whole height, before they make their column scroll.
void Workspace::fitGroups()
{
    const int needed = m_groupColumn->minimumSize().height();
    const int spare = m_panels->height() - m_lowerRow->minimumSize().height() - m_context.theme.px(7);
    QHBoxLayout* home = needed > spare && width() >= m_context.theme.px(1300) ? m_columns : m_upperRow;
    if (home->indexOf(m_groups) < 0) {
        (home == m_columns ? m_upperRow : m_columns)->removeWidget(m_groups);
        home->addWidget(m_groups);
    }
    m_groups->setMinimumHeight(std::max(0, std::min(needed, spare)));
    // Beside that column, there is no room for both the chart and a large tab.
    m_chart->setHidden(home == m_columns && DetailTabs::isTall(m_context.view->options().tab));
}

// In a narrow window, or at a high zoom, the logs keep their width and the other panels stack.
void Workspace::fitWidth()
{
    const bool narrow = width() < m_context.theme.px(1000);
    m_lowerRow->setDirection(narrow ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    if (narrow == (m_groupColumn->indexOf(m_producers) >= 0)) {
        return;
    }
    if (narrow) {
        m_groupColumn->addWidget(m_producers);
    } else {
        m_upperRow->insertWidget(0, m_producers);
    }
}

} // namespace offsetlab
