#include "ui/workspace/close_up.h"

#include "core/views/wire.h"
#include "ui/cards/close_up_sides.h"
#include "ui/cards/loop_steps.h"
#include "ui/kit/controls.h"
#include "ui/session/part_tag.h"
#include "ui/session/scene_controls.h"
#include "ui/stage/flight_layer.h"
#include "ui/stage/memory_strip.h"
#include "ui/stage/world_strip.h"

namespace offsetlab {

CloseUp::CloseUp(const UiContext& context, GroupId group, TopicPartition partition, QWidget* parent)
    : QWidget(parent)
    , m_context(context)
    , m_group(group)
    , m_partition(partition)
    , m_traffic(new Traffic(context, std::bind_front(&CloseUp::isOnStage, this), this))
{
    const std::string name = nameOf(context.world(), group);
    setAccessibleName(asText(name));
    // Connected before the consumer's controls are, so that they are gone before they can look for one that is.
    connect(context.session, &Session::changed, this, &CloseUp::followConsumer);
    for (const auto signal : {&ViewState::selectionChanged, &ViewState::optionsChanged}) {
        connect(context.view, signal, this, &CloseUp::followConsumer);
    }
    m_steps = new LoopSteps(context, [this] { return consumer(); }, LoopSteps::Labels::Arrows, this);
    connect(m_traffic, &Traffic::moved, this, &CloseUp::followTraffic);

    auto* log = new LogView(context, {partition.topic, {group}, partition.partition}, m_traffic);
    auto* memory = new MemoryStrip(context, *log, *m_traffic);
    auto* world = new WorldStrip(context, *log, *m_traffic);
    setTag(memory, tagOf(Spot::Kind::Position, name));
    setTag(world, tagOf(Spot::Kind::Track, name));

    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins({});
    rows->setSpacing(context.theme.isPresenting() ? 1 : context.theme.px(2));
    rows->addWidget(makeRow(makeKafkaSide(context, group, partition), log), 40);
    rows->addLayout(
        makeGap({m_steps->button(LoopStep::Poll), m_steps->button(LoopStep::Commit), makeCommitChoice(context, group)},
                {makeTransactionButtons(context, partition.topic), makeResetButton(context, group)}));
    QWidget* middle = makeRow(makeConsumerColumn(), memory);
    setTag(middle, tagOf(Spot::Kind::Group, name));
    rows->addWidget(middle, 29);
    rows->addLayout(makeGap({m_steps->button(LoopStep::Handle), makeProcessingChoice(context, group)},
                            {makeAddConsumerButton(context, group)}));
    rows->addWidget(makeRow(makeWorldSide(context, group, partition), world), 31);
    m_flights = new FlightLayer(context, *log, *memory, *world, *m_traffic, this);
    followConsumer();
}

void CloseUp::resizeEvent(QResizeEvent* /*event*/)
{
    m_flights->setGeometry(rect());
}

std::optional<ConsumerId> CloseUp::consumer() const
{
    const World& world = m_context.world();
    const auto* selected = m_context.view->selected<ConsumerId>();
    const bool isOurs = selected != nullptr && exists(world, *selected) && groupOf(world, *selected) == m_group;
    return isOurs ? *selected : keeperOf(world, m_group, m_partition);
}

bool CloseUp::isOnStage(const Trip& trip) const
{
    return trip.partition == m_partition && trip.consumer && groupOf(m_context.world(), *trip.consumer) == m_group
           && (trip.kind != Trip::Kind::Process || !m_context.showsOnlyWhatKafkaKnows());
}

// Every side has the same width, which is what lines the strips up.
QWidget* CloseUp::makeRow(QWidget* side, QWidget* strip) const
{
    const Theme& theme = m_context.theme;
    QFrame* card = makeCard();
    auto* row = new QHBoxLayout(card);
    const int margin = theme.px(theme.isPresenting() ? 2 : 6);
    row->setContentsMargins(theme.px(14), margin, theme.px(8), margin);
    row->setSpacing(theme.px(10));
    side->setFixedWidth(theme.px(246));
    row->addWidget(side);
    row->addWidget(strip, 1);
    strip->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    strip->setMinimumSize(theme.px(240), strip->minimumSizeHint().height());
    card->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    return card;
}

QWidget* CloseUp::makeConsumerColumn()
{
    auto* column = new QWidget;
    auto* layout = new QVBoxLayout(column);
    layout->setContentsMargins({});
    m_consumerSide.emplace(
        m_context, layout,
        [this](const World& world) {
            return consumer() ? namedKeys(world, std::vector{*consumer()}) : WidgetList::Keys{{}};
        },
        [this](std::size_t /*id*/) {
            return WidgetList::Made{makeConsumerSide(m_context, m_group, m_partition.topic, consumer()), 1};
        });
    return column;
}

QLayout* CloseUp::makeGap(const QWidgetList& left, const QWidgetList& right) const
{
    auto* row = new QHBoxLayout;
    row->setContentsMargins(m_context.theme.px(14), 0, m_context.theme.px(8), 0);
    row->setSpacing(m_context.theme.px(8));
    for (QWidget* each : left) {
        row->addWidget(each);
    }
    row->addStretch();
    for (QWidget* each : right) {
        row->addWidget(each);
    }
    return row;
}

void CloseUp::followConsumer()
{
    m_consumerSide->fill();
    m_steps->refresh();
    // The Code tab shows the same one.
    if (const Focus focus = m_context.view->focus(); focus.consumer != consumer()) {
        m_context.view->setFocus({focus.group, focus.partition, consumer()});
    }
}

void CloseUp::followTraffic()
{
    const std::map<Trip::Kind, LoopStep> steps{{Trip::Kind::Poll, LoopStep::Poll},
                                               {Trip::Kind::Process, LoopStep::Handle},
                                               {Trip::Kind::Commit, LoopStep::Commit}};
    m_steps->setTravelling(m_traffic->moving().empty() ? LoopStep::None : steps.at(m_traffic->moving().front().kind));
}

} // namespace offsetlab
