#include "ui/workspace/map_page.h"

#include "core/views/consumer_memory.h"
#include "core/views/lane.h"
#include "core/views/real_clients.h"
#include "ui/kit/controls.h"
#include "ui/kit/text_line.h"
#include "ui/session/part_tag.h"
#include "ui/session/scene_controls.h"
#include "ui/stage/map_painter.h"
#include "ui/stage/map_view.h"

namespace offsetlab {

namespace {

/// A topic's name and retention, the key to the marks that its map has, and the map.
class MapCard : public QFrame {
public:
    MapCard(const UiContext& context, TopicId topic, const std::vector<GroupId>& groups)
        : m_context(context)
        , m_map(new MapView(context, topic, groups))
        , m_expiry(new TextLine(context.theme.font(13), context.theme.colours.muted))
    {
        const Theme& theme = context.theme;
        const std::string name = nameOf(context.world(), topic);
        setObjectName("card");
        setTag(this, tagOf(Spot::Kind::Topic, name));
        m_expiry->setObjectName("expiry");

        auto* header = new QHBoxLayout;
        header->setSpacing(theme.px(10));
        header->addWidget(new TextLine(theme.font(17, QFont::Bold), theme.colours.ink, asText(name)));
        header->addWidget(makeRetentionTimeChoice(context, topic));
        header->addWidget(m_expiry, 1);
        for (const auto& [words, colour] : MapPainter::key(context, m_map->map())) {
            header->addWidget(m_key.emplace_back(new TextLine(theme.font(13, QFont::DemiBold), colour)));
        }
        if (QMenu* menu = addItemMenu(*header, context, {Scope::Topic, name}, this)) {
            addFocusCommands(*menu, context, topic);
        }
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(theme.px(14), theme.px(5), theme.px(12), theme.px(4));
        layout->setSpacing(0);
        layout->addLayout(header);
        layout->addWidget(m_map, 1);
        context.keepFresh(this, &MapCard::refresh);
        connect(context.view, &ViewState::optionsChanged, this, &MapCard::refresh);
        refresh();
    }

private:
    void refresh()
    {
        using namespace std::chrono_literals;
        const World& world = m_context.world();
        const Millis next = logsOf(world, m_map->topic()).nextDeletion;
        m_expiry->setText(next == never ? QString()
                                        : phrase(MapPage::tr("next segment expires in %1"),
                                                 Words::duration(roundUp(next - timeOf(world), 1s))));
        auto line = m_key.begin();
        for (const auto& [words, colour] : MapPainter::key(m_context, m_map->map())) {
            (*line)->setText(words);
            (*line++)->reserveFor(words);
        }
    }

    UiContext m_context;
    MapView* m_map;
    TextLine* m_expiry;
    std::vector<TextLine*> m_key;
};

} // namespace

MapPage::MapPage(const UiContext& context, QWidget* parent)
    : StagePage(context, parent)
{
    const Theme& theme = context.theme;
    // Connected before any button is, so that one is gone before it can look for a consumer that is.
    connect(context.session, &Session::changed, this, [this] { m_down->fill(); });

    auto* down = new QHBoxLayout;
    down->setSpacing(theme.px(12));
    auto* hint = new TextLine(theme.font(13), theme.colours.muted);
    hint->setChoices(
        {tr("A stronger colour is further behind. Each line joins the partitions of one consumer: point at a simulated "
            "one to "
            "crash it. Click a cell to open its log."),
         tr("A stronger colour is further behind. Each line is one consumer. Click a cell to open its log."),
         tr("A stronger colour is further behind."), QString()});
    auto* top = new QWidget;
    top->setFixedHeight(theme.textPx(14) + theme.px(12));
    auto* row = new QHBoxLayout(top);
    row->setContentsMargins(theme.px(4), 0, 0, 0);
    row->addWidget(hint, 1);
    row->addLayout(down);
    // From the right, so that a button stays where it is when another comes.
    down->setDirection(QBoxLayout::RightToLeft);
    m_down.emplace(
        this->context(), down, [this](const World& /*world*/) { return downKeys(); },
        std::bind_front(&MapPage::makeDown, this));

    auto* cards = new QVBoxLayout;
    cards->setSpacing(theme.px(7));
    QScrollArea* scroller = makeScroller(cards);
    scroller->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    m_topics.emplace(
        this->context(), cards, [this](const World& /*world*/) { return topicKeys(); },
        std::bind_front(&MapPage::makeTopic, this));

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(theme.px(2));
    column->addWidget(top);
    column->addWidget(scroller, 1);
}

void MapPage::prune()
{
    m_down->prune();
    m_topics->prune();
}

void MapPage::fill()
{
    m_down->fill();
    m_topics->fill();
}

int MapPage::naturalHeight() const
{
    int height = context().theme.px(30);
    for (const MapView* map : findChildren<MapView*>()) {
        height += map->sizeHint().height() + context().theme.px(44);
    }
    return height;
}

WidgetList::Made MapPage::makeTopic(std::size_t id) const
{
    if (id == emptyCard) {
        return makeEmptyCard(Scope::Topic);
    }
    const std::vector<GroupId> groups = readersOf(idAt<TopicId>(id));
    return {new MapCard(context(), idAt<TopicId>(id), groups), static_cast<int>(groups.size()) + 1};
}

// A row's menu has the rest.
WidgetList::Keys MapPage::downKeys() const
{
    constexpr std::size_t most = 4;
    const World& world = context().world();
    std::vector<ConsumerId> down;
    for (const GroupId group :
         context().showsOnlyWhatKafkaKnows() ? std::vector<GroupId>() : context().view->shownGroups(world)) {
        std::ranges::copy_if(simulatedConsumersOf(world, group), std::back_inserter(down),
                             [&world](ConsumerId each) { return !isRunning(world, each); });
    }
    down.resize(std::min(down.size(), context().theme.isPresenting() ? most - 1 : most));
    return namedKeys(world, down);
}

WidgetList::Made MapPage::makeDown(std::size_t id) const
{
    const Theme& theme = context().theme;
    const auto consumer = idAt<ConsumerId>(id);
    const QString name = asText(nameOf(context().world(), consumer));
    auto* entry = new QWidget;
    entry->setAccessibleName(name);
    auto* row = new QHBoxLayout(entry);
    row->setContentsMargins({});
    row->addWidget(
        new TextLine(theme.font(14, QFont::Bold),
                     memoryOf(context().world(), consumer).isDead() ? theme.colours.harm : theme.colours.muted,
                     phrase(tr("%1 is down"), name)));
    QPushButton* power = makePowerButton(context(), consumer);
    power->setProperty("look", "slim");
    row->addWidget(power);
    return {entry};
}

} // namespace offsetlab
