#include "ui/workspace/logs_page.h"

#include "ui/cards/consumer_card.h"
#include "ui/cards/group_card.h"
#include "ui/cards/producer_card.h"
#include "ui/cards/world_card.h"
#include "ui/kit/controls.h"
#include "ui/session/part_tag.h"
#include "ui/stage/topic_panel.h"
#include "ui/stage/wire_layer.h"

namespace offsetlab {

namespace {

/// Making the cards of more than this in one go would hold the window.
constexpr std::int64_t mostConsumersAtOnce = 20;
constexpr int cardGap = 7;

WidgetList::Keys producerKeys(const World& world)
{
    WidgetList::Keys keys = namedKeys(world, producerIds(world));
    for (auto& [id, basis] : keys) {
        basis.push_back(nameOf(world, topicOf(world, idAt<ProducerId>(id))));
    }
    return keys;
}

WireLayer::Ends endsIn(const QWidget& page)
{
    WireLayer::Ends ends;
    for (const QWidget* each : page.findChildren<QWidget*>()) {
        if (const auto* producer = qobject_cast<const ProducerCard*>(each)) {
            ends.producers.emplace(producer->producer(), producer);
        } else if (const auto* log = qobject_cast<const LogView*>(each)) {
            ends.logs.emplace(log->stage().topic(), log);
        } else if (const auto* consumer = qobject_cast<const ConsumerCard*>(each)) {
            ends.consumers.emplace(consumer->consumer(), consumer);
        }
    }
    return ends;
}

QLayout* columnOf(QWidget* heading, QScrollArea* cards)
{
    auto* column = new QVBoxLayout;
    column->setSpacing(0);
    column->addWidget(heading);
    column->addWidget(cards, 1);
    return column;
}

} // namespace

LogsPage::LogsPage(const UiContext& context, QWidget* parent)
    : StagePage(context, parent)
    , m_traffic(new Traffic(context, [](const Trip& trip) { return trip.kind != Trip::Kind::Process; }, this))
{
    const Theme& theme = context.theme;
    m_remainder.setSingleShot(true);
    m_remainder.callOnTimeout(this, &LogsPage::fill);
    // Another consumer may leave less room for each.
    connect(context.session, &Session::changed, this, [this] {
        if (m_groups && !m_remainder.isActive()) {
            m_groups->fill();
        }
    });

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(0);
    if (context.shows(Control::Producers)) {
        row->addLayout(makeProducers());
        row->addSpacing(theme.px(22));
    }
    row->addLayout(makeTopics(), 1);
    if (context.shows(Control::Groups)) {
        row->addSpacing(theme.px(context.windowParts || theme.isPresenting() ? 36 : 54));
        row->addLayout(makeGroups());
    }
    m_wires = new WireLayer(context, [this] { return endsIn(*this); }, *m_traffic, this);
    // Once it has been laid out.
    QMetaObject::invokeMethod(this, &LogsPage::revealFocus, Qt::QueuedConnection);
}

void LogsPage::prune()
{
    for (std::optional<WidgetList>* list : {&m_producers, &m_topics, &m_groups}) {
        if (*list) {
            (*list)->prune();
        }
    }
}

void LogsPage::fill()
{
    if (m_producers) {
        m_producers->fill();
    }
    m_topics->fill();
    // A lesson may point at any card as soon as it has its window.
    const bool isCrowded = !context().windowParts && sizeOf(context().world()).consumers > mostConsumersAtOnce;
    if (m_groups && !m_remainder.isActive() && !(isCrowded ? m_groups->fill(1) : m_groups->fill())) {
        m_remainder.start();
    }
    fitColumns();
}

int LogsPage::naturalHeight() const
{
    const Theme& theme = context().theme;
    int logs = 0;
    for (const LogView* log : findChildren<LogView*>()) {
        logs += log->sizeHint().height() * (log->stage().laneCount() == 1 ? 3 : 2) / 2 + theme.px(50);
    }
    const int groups = m_groups ? m_groupColumn->widget()->minimumSizeHint().height() : 0;
    return std::max({logs, groups, m_producers ? theme.px(130) : 0}) + height() - m_stage->height();
}

void LogsPage::resizeEvent(QResizeEvent* /*event*/)
{
    m_wires->setGeometry(rect());
    fill();
}

QWidget* LogsPage::makeHeading(const QString& title, const QString& gloss, std::optional<Scope> adds) const
{
    const Theme& theme = context().theme;
    auto* heading = new QWidget;
    auto* row = new QHBoxLayout(heading);
    row->setContentsMargins(theme.px(4), 0, 0, 0);
    row->setSpacing(theme.px(8));
    auto* name = new TextLine(theme.font(12, QFont::Bold), theme.colours.muted, title);
    name->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    row->addWidget(name);
    auto* words = new TextLine(theme.font(12), theme.colours.muted);
    words->setChoices({gloss, gloss.section(u':', 0, 0), QString()});
    row->addWidget(words, 1);
    if (adds && context().builder != nullptr) {
        QPushButton* add = makeAddButton(*adds);
        add->setProperty("look", "link");
        concealUntilHover(add, heading);
        row->addWidget(add);
    }
    heading->setFixedHeight(theme.textPx(12) + theme.px(7));
    return heading;
}

QLayout* LogsPage::makeProducers()
{
    const Theme& theme = context().theme;
    auto* cards = new QVBoxLayout;
    cards->setSpacing(theme.px(cardGap));
    auto* centred = new QVBoxLayout;
    centred->addStretch();
    centred->addLayout(cards);
    QScrollArea* scroller = makeScroller(centred);
    if (context().builder != nullptr) {
        QPushButton* add = makeAddButton(Scope::Producer);
        concealUntilHover(add, scroller, [this] { return !producerIds(context().world()).empty(); });
        centred->addWidget(add, 0, Qt::AlignHCenter);
    }
    centred->addStretch();
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller->setFixedWidth(theme.px(theme.isPresenting() ? 134 : 126));
    scroller->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Ignored);
    m_producers.emplace(context(), cards, producerKeys, [this](std::size_t id) {
        return WidgetList::Made{new ProducerCard(context(), idAt<ProducerId>(id))};
    });
    return columnOf(makeHeading(tr("PRODUCERS"), {}, {}), scroller);
}

QLayout* LogsPage::makeTopics()
{
    auto* cards = new QVBoxLayout;
    cards->setSpacing(context().theme.px(cardGap));
    m_stage = makeScroller(cards);
    m_stage->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    m_stage->setMinimumWidth(context().theme.px(290));
    m_topics.emplace(
        context(), cards, [this](const World& /*world*/) { return topicKeys(); },
        std::bind_front(&LogsPage::makeTopic, this));
    return columnOf(
        makeHeading(tr("KAFKA"), tr("logs and bookmarks: each tile is a record, numbered by its offset"), Scope::Topic),
        m_stage);
}

QLayout* LogsPage::makeGroups()
{
    const Theme& theme = context().theme;
    auto* cards = new QVBoxLayout;
    cards->setSpacing(theme.px(cardGap));
    m_groupColumn = makeScroller(cards);
    m_groupColumn->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_groupColumn->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Ignored);
    m_groups.emplace(
        context(), cards, [this](const World& /*world*/) { return groupKeys(); },
        std::bind_front(&LogsPage::makeGroup, this));

    auto* headings = new QWidget;
    auto* row = new QHBoxLayout(headings);
    row->setContentsMargins({});
    row->setSpacing(theme.px(cardGap));
    row->addWidget(makeHeading(tr("CONSUMERS"), tr("wired to what they read"), Scope::Group), 1);
    row->addWidget(m_worldHeading = makeHeading(tr("THE WORLD"), {}, {}));
    m_worldHeading->setFixedWidth(theme.px(WorldCard::usualWidth));
    return columnOf(headings, m_groupColumn);
}

WidgetList::Made LogsPage::makeTopic(std::size_t id)
{
    if (id == emptyCard) {
        return makeEmptyCard(Scope::Topic);
    }
    auto* panel = new TopicPanel(context(), {idAt<TopicId>(id), readersOf(idAt<TopicId>(id))}, m_traffic);
    LogView* log = panel->logView();
    connect(log, &LogView::focusMoved, m_stage, [stage = m_stage, log](const QRect& lane) {
        const QPoint centre = log->mapTo(stage->widget(), lane.center());
        stage->ensureVisible(centre.x(), centre.y(), 0, lane.height() / 2);
    });
    return {panel, log->sizeHint().height() + context().theme.px(40)};
}

WidgetList::Made LogsPage::makeGroup(std::size_t id) const
{
    if (id == emptyCard) {
        return makeEmptyCard(Scope::Group);
    }
    const auto group = idAt<GroupId>(id);
    const std::string& name = nameOf(context().world(), group);
    const auto [isCompact, isStacked] = fit();
    auto* both = new QWidget;
    both->setAccessibleName(asText(name));
    setTag(both, tagOf(Spot::Kind::Group, name));
    auto* layout = new QBoxLayout(isStacked ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight, both);
    layout->setContentsMargins({});
    layout->setSpacing(context().theme.px(isStacked ? 3 : cardGap));
    layout->addWidget(new GroupCard(context(), group, isCompact), 1);
    auto* world = new WorldCard(context(), group, isStacked);
    layout->addWidget(world);
    if (!isStacked) {
        world->setFixedWidth(context().theme.px(WorldCard::usualWidth));
    }
    return {both, static_cast<int>(consumersOf(context().world(), group).size()) + 1};
}

WidgetList::Keys LogsPage::groupKeys() const
{
    const World& world = context().world();
    const auto [isCompact, isStacked] = fit();
    WidgetList::Keys keys = namedKeys(world, context().view->shownGroups(world));
    for (auto& [id, basis] : keys) {
        basis.insert(basis.end(), {isCompact ? "compact" : "", isStacked ? "stacked" : ""});
    }
    return keys.empty() ? WidgetList::Keys{{emptyCard, {std::to_string(groupIds(world).size())}}} : keys;
}

LogsPage::Fit LogsPage::fit() const
{
    const Theme& theme = context().theme;
    const World& world = context().world();
    // Before it has been laid out, it will have most of the window.
    const QSize room = testAttribute(Qt::WA_Resized) ? size() : window()->size() - QSize(theme.px(18), theme.px(290));
    const bool isStacked = room.width() < theme.px(m_producers ? 1050 : 1000);
    int roomy = 0;
    for (const GroupId group : context().view->shownGroups(world)) {
        const int each = settingsOf(world, group).commitPolicy().isByHand ? 108 : 80;
        roomy += theme.px(isStacked ? 150 : 80) + theme.px(each) * static_cast<int>(consumersOf(world, group).size());
    }
    // A tenth more, for the headings and a line on a group's state.
    return {roomy * 11 / 10 > room.height(), isStacked};
}

void LogsPage::fitColumns()
{
    // Lanes give up their numbers only if that spares them from scrolling.
    using enum LaneMetrics::Density;
    const QList<LogView*> logs = findChildren<LogView*>();
    int least = context().theme.px(20);
    for (const LogView* log : logs) {
        least += log->stage().heightAt(Overlaid) + context().theme.px(32);
    }
    for (LogView* log : logs) {
        log->setMinimumHeight(log->stage().heightAt(least > height() ? Tight : Overlaid));
    }
    if (m_groups) {
        const bool isStacked = fit().isStacked;
        m_worldHeading->setVisible(!isStacked);
        m_groupColumn->setFixedWidth(
            context().theme.px(GroupCard::usualWidth + (isStacked ? 10 : cardGap + WorldCard::usualWidth)));
    }
}

void LogsPage::revealFocus() const
{
    const std::optional<TopicPartition> partition = context().view->focus().partition;
    for (LogView* log : findChildren<LogView*>()) {
        if (partition && partition->topic == log->stage().topic() && exists(context().world(), *partition)) {
            const QPoint centre =
                log->mapTo(m_stage->widget(), QPoint(0, qRound(log->stage().rowY(partition->partition))));
            m_stage->ensureVisible(centre.x(), centre.y(), 0, m_stage->height() / 2);
        }
    }
}

} // namespace offsetlab
