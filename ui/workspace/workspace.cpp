#include "ui/workspace/workspace.h"

#include "ui/dialogs/builder.h"
#include "ui/charts/lag_panel.h"
#include "ui/workspace/spotlight.h"
#include "ui/cards/banner.h"
#include "ui/tables/detail_tabs.h"
#include "ui/cards/group_card.h"
#include "ui/cards/producer_card.h"
#include "ui/session/part_tag.h"
#include "ui/stage/topic_panel.h"
#include "ui/kit/controls.h"
#include "core/views/directory.h"

#include <QEvent>

namespace offsetlab {

namespace {

/// Whether the logs leave room for the groups' cards below them.
bool isSmallCast(const World& world)
{
    const std::vector<TopicId> topics = topicIds(world);
    const std::size_t groups = groupIds(world).size();
    return topics.size() == 1 && partitionsOf(world, topics.front()).size() == 1 && groups >= 1 && groups <= 2;
}

UiContext enlarged(UiContext context)
{
    context.theme = context.theme.enlarged(1.3);
    return context;
}

} // namespace

Workspace::Workspace(const UiContext& context, QWidget* parent)
    : QWidget(parent)
    , m_context(context)
    , m_hint(new GestureHint(context.theme))
{
    const Theme& theme = context.theme;
    const int gap = theme.px(7);
    auto* top = new QHBoxLayout;
    if (context.shows(Control::Banner)) {
        top->addWidget(new Banner(context), 1);
    }
    top->addWidget(m_hint);
    m_hint->hide();

    QLayout* panels = nullptr;
    if (context.windowParts) {
        panels = arrangeForGuide(*context.windowParts);
    } else {
        panels = theme.isPresenting() ? arrangeForProjector() : arrangeForDesk();
    }
    panels->setSpacing(gap);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(theme.px(9), gap, theme.px(9), gap);
    layout->setSpacing(gap);
    layout->addLayout(top);
    m_panels = makeScroller(panels);
    layout->addWidget(m_panels, 1);

    if (!context.windowParts) {
        connect(context.view, &ViewState::optionsChanged, this, &Workspace::fitTabs);
        fitTabs();
    }
    if (m_producers != nullptr) {
        m_flights = new FlightLayer(context, m_producerCards, m_logs, this);
    }
    if (context.windowParts) {
        m_spotlight = new Spotlight(context, m_logs, this);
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
    for (const auto& [topic, log] : m_logs) {
        left += log->sizeHint().height() * (log->stage().laneCount() == 1 ? 4 : 3) / 2 + theme.px(50);
    }
    left = std::max(left, m_producers != nullptr ? theme.px(200) : 0);
    left += m_groupRow != nullptr ? m_groupRow->sizeHint().height() : 0;
    const int right = m_groupColumn != nullptr ? m_groupColumn->minimumSize().height() : 0;
    return std::max(left, right) + height() - m_panels->height();
}

void Workspace::resizeEvent(QResizeEvent* /*event*/)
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
        panel->setMinimumHeight(m_context.theme.px(120));
        panel->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        m_lowerRow->addWidget(panel, stretch);
    };
    addBelow(m_chart = new LagPanel(m_context), 44);
    addBelow(m_tabs = new DetailTabs(m_context), 56);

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
    for (QWidget* panel : {m_chart = new LagPanel(m_context), m_tabs = new DetailTabs(m_context)}) {
        panel->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
        panel->setMinimumHeight(m_context.theme.px(110));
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
    const Theme& theme = m_context.theme;
    auto* upper = new QHBoxLayout;
    if (m_context.shows(Control::Producers)) {
        upper->addWidget(m_producers = makeProducers());
    }
    upper->addWidget(makeStage(), 1);
    m_stage->setMinimumWidth(theme.px(240));
    m_rows = new QVBoxLayout;
    m_rows->addLayout(upper, 50);
    auto* columns = new QHBoxLayout;
    columns->addLayout(m_rows, 1);

    const bool groupsGoBelow = isSmallCast(m_context.world());
    QHBoxLayout* groupsHome = columns;
    if (windowParts.panel != Panel::None) {
        auto* lower = new QHBoxLayout;
        lower->addWidget(makePanel(windowParts.panel), 1);
        m_rows->addLayout(lower, windowParts.panel == Panel::Code || groupsGoBelow ? 55 : 40);
        groupsHome = groupsGoBelow ? lower : columns;
    }
    if (m_context.shows(Control::Groups) && windowParts.panel == Panel::None && groupsGoBelow) {
        m_rows->addWidget(m_groupRow = makeGroupRow());
    } else if (m_context.shows(Control::Groups)) {
        groupsHome->addWidget(makeGroups());
        m_groups->setFixedWidth(theme.px(300));
    }
    return columns;
}

QWidget* Workspace::makePanel(Panel kind) const
{
    static_assert(number(Panel::Brokers) - number(Panel::Events) == number(DetailTab::Brokers));
    if (kind != Panel::Chart) {
        m_context.view->set(&ViewOptions::tab, static_cast<DetailTab>(number(kind) - number(Panel::Events)));
    }
    const bool isBrief = kind == Panel::Record || kind == Panel::Brokers || kind == Panel::Outputs;
    const UiContext context = isBrief ? enlarged(m_context) : m_context;
    QWidget* panel = kind == Panel::Chart ? static_cast<QWidget*>(new LagPanel(context)) : new DetailTabs(context);
    panel->setStyleSheet(isBrief ? context.theme.styleSheet() : QString());
    panel->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setTag(panel, tagOf(Spot::Kind::Panel));
    return panel;
}

// Below the logs, which can then have the whole width.
QWidget* Workspace::makeGroupRow() const
{
    const UiContext context = enlarged(m_context);
    auto* row = new QWidget;
    row->setStyleSheet(context.theme.styleSheet());
    auto* cards = new QHBoxLayout(row);
    cards->setContentsMargins({});
    cards->setSpacing(m_context.theme.px(7));
    for (const GroupId group : groupIds(context.world())) {
        auto* card = new GroupCard(context, group);
        card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        card->setMaximumWidth(m_context.theme.px(520));
        cards->addWidget(card, 1);
    }
    return row;
}

QScrollArea* Workspace::makeStage()
{
    auto* column = new QVBoxLayout;
    column->setSpacing(m_context.theme.px(7));
    QScrollArea* stage = m_stage = makeScroller(column);
    stage->setMinimumWidth(m_context.theme.px(330));
    stage->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    if (topicIds(m_context.world()).empty()) {
        column->addWidget(makeEmptyCard(tr("A topic holds the records, in one log for each partition."), Scope::Topic));
    }
    for (const TopicId topic : topicIds(m_context.world())) {
        auto* panel = new TopicPanel(m_context, topic);
        LogView* log = m_logs[topic] = panel->logView();
        column->addWidget(panel, log->sizeHint().height() + m_context.theme.px(40));
        connect(log, &LogView::focusMoved, stage, [stage, log](const QRect& lane) {
            const QPoint centre = log->mapTo(stage->widget(), lane.center());
            stage->ensureVisible(centre.x(), centre.y(), 0, lane.height() / 2);
        });
    }
    return stage;
}

QScrollArea* Workspace::makeGroups()
{
    const Theme& theme = m_context.theme;
    m_groupColumn = new QVBoxLayout;
    m_groupColumn->setSpacing(theme.px(7));
    for (const GroupId group : groupIds(m_context.world())) {
        m_groupColumn->addWidget(new GroupCard(m_context, group));
    }
    QScrollArea* groups = m_groups = makeScroller(m_groupColumn);
    groups->widget()->installEventFilter(this);
    groups->setFixedWidth(theme.px(theme.isPresenting() ? 322 : 318));
    groups->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Ignored);
    if (groupIds(m_context.world()).empty()) {
        m_groupColumn->addWidget(makeEmptyCard(tr("No group reads these logs."), Scope::Group));
    }
    return groups;
}

QWidget* Workspace::makeProducers()
{
    const Theme& theme = m_context.theme;
    auto* cards = new QVBoxLayout;
    cards->setSpacing(theme.px(6));
    for (const ProducerId producer : producerIds(m_context.world())) {
        cards->addWidget(m_producerCards[producer] = new ProducerCard(m_context, producer));
    }
    if (m_context.builder != nullptr) {
        cards->addWidget(makeAddButton(Scope::Producer), 0, Qt::AlignLeft);
    }
    cards->addStretch();
    QScrollArea* scroller = makeScroller(cards);
    scroller->setProperty("inCard", true);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    scroller->setMinimumSize(theme.px(114), theme.px(150));

    QFrame* panel = makeCard();
    auto* layout = new QVBoxLayout(panel);
    layout->setContentsMargins(theme.px(6), theme.px(9), theme.px(6), theme.px(6));
    layout->addWidget(new TextLine(theme.font(12, QFont::DemiBold), theme.colours.muted, tr("PRODUCERS")), 0,
                      Qt::AlignHCenter);
    layout->addWidget(scroller, 1);
    if (m_context.builder == nullptr) {
        return panel;
    }

    // Here, because no other column has height to spare.
    QPushButton* settings = makeQuietButton(tr("Settings…"), tr("Every setting, with its help and Kafka's default"));
    connect(settings, &QPushButton::clicked, this, [this] { m_context.builder->showSettings({}); });
    auto* commands = new QVBoxLayout;
    commands->setSpacing(0);
    for (QPushButton* command : {makeAddButton(Scope::Topic), makeAddButton(Scope::Group), settings}) {
        commands->addWidget(command, 0, Qt::AlignLeft);
    }
    layout->addLayout(commands);
    return panel;
}

QPushButton* Workspace::makeAddButton(Scope scope) const
{
    const std::map<Scope, QString> labels{
        {Scope::Topic, tr("+ Topic")}, {Scope::Producer, tr("+ Producer")}, {Scope::Group, tr("+ Group")}};
    QPushButton* button = makeQuietButton(labels.at(scope), phrase(tr("Add a %1"), Words::scope(scope)));
    connect(button, &QPushButton::clicked, this, [this, scope] { m_context.builder->add(scope); });
    return button;
}

QWidget* Workspace::makeEmptyCard(const QString& text, Scope scope) const
{
    QFrame* card = makeCard();
    auto* layout = new QVBoxLayout(card);
    layout->addStretch();
    layout->addWidget(new TextLine(m_context.theme.font(15), m_context.theme.colours.muted, text), 0, Qt::AlignCenter);
    if (m_context.builder != nullptr) {
        QPushButton* add = makeAddButton(scope);
        add->setProperty("look", "primary");
        layout->addWidget(add, 0, Qt::AlignCenter);
    }
    layout->addStretch();
    return card;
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
