#include "ui/cards/close_up_sides.h"

#include "core/views/directory.h"
#include "core/views/real_clients.h"
#include "core/views/track.h"
#include "ui/cards/consumer_card.h"
#include "ui/cards/counters.h"
#include "ui/kit/controls.h"
#include "ui/session/part_tag.h"
#include "ui/session/scene_controls.h"

namespace offsetlab {

namespace {

/// A title, whatever goes beside it, and a caption.
class Side : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(CloseUpSide)

public:
    Side(const Theme& theme, const QString& title, const QColor& colour, const QStringList& caption)
        : m_column(new QVBoxLayout(this))
        , m_header(addRow())
    {
        m_column->setContentsMargins({});
        m_column->setSpacing(theme.px(1));
        auto* name = new TextLine(theme.font(20, QFont::Bold), colour, title);
        name->elideInMiddle();
        m_header->addWidget(name);
        // A projector has no height to spare, and a teacher to say it.
        if (!theme.isPresenting()) {
            auto* purpose = new TextLine(theme.font(13), theme.colours.muted);
            purpose->setChoices(caption);
            m_column->addWidget(purpose);
        }
    }

    QVBoxLayout& column() const { return *m_column; }
    QHBoxLayout& header() const { return *m_header; }
    QHBoxLayout* addRow() const
    {
        auto* row = new QHBoxLayout;
        row->setSpacing(4);
        m_column->addLayout(row);
        return row;
    }

private:
    QVBoxLayout* m_column;
    QHBoxLayout* m_header;
};

/// Its menu is filled as it opens, since the scene may have grown.
QPushButton* makeChooser(const char* name, const QString& text, const QString& tip,
                         const std::function<void(QMenu&)>& fill)
{
    QPushButton* button = makeQuietButton(plainLabel(text + QStringLiteral(" ▾")), tip);
    button->setObjectName(name);
    button->setAccessibleName(tip);
    auto* menu = new QMenu(button);
    attachMenu(*button, *menu);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, fill] {
        menu->clear();
        fill(*menu);
    });
    fill(*menu);
    return button;
}

void listPartitions(QMenu& menu, const UiContext& context, std::optional<GroupId> group)
{
    const World& world = context.world();
    for (const TopicId topic : topicIds(world)) {
        const bool hasCloseUp = !groupsReading(world, topic).empty() || settingsOf(world, topic).replicationFactor > 1;
        for (const TopicPartition each : hasCloseUp ? partitionsOf(world, topic) : std::vector<TopicPartition>()) {
            menu.addAction(
                plainLabel(phrase(Side::tr("%1, partition %2"), nameOf(world, topic), number(each.partition))), &menu,
                [view = context.view, group, each] {
                    view->select({});
                    view->setFocus({group, each});
                });
        }
    }
}

void listReaders(QMenu& menu, const UiContext& context, GroupId present, TopicId topic)
{
    const World& world = context.world();
    for (const GroupId group : groupsReading(world, topic)) {
        menu.addAction(plainLabel(phrase(Side::tr("%1: whoever owns the partition"), nameOf(world, group))), &menu,
                       [view = context.view, group] { view->select(group); });
    }
    menu.addSeparator();
    for (const ConsumerId consumer : consumersOf(world, present)) {
        menu.addAction(plainLabel(asText(nameOf(world, consumer))), &menu,
                       [view = context.view, consumer] { view->select(consumer); });
    }
}

} // namespace

QWidget* makePartitionChoice(const UiContext& context, std::optional<GroupId> group, TopicPartition partition)
{
    const QString place =
        phrase(Side::tr("%1, partition %2"), nameOf(context.world(), partition.topic), number(partition.partition));
    if (!context.hasViews) {
        return new TextLine(context.theme.font(13, QFont::DemiBold), context.theme.colours.ink, place);
    }
    return makeChooser("partition", place, Side::tr("Choose the partition"),
                       [context, group](QMenu& menu) { listPartitions(menu, context, group); });
}

QPushButton* makeCopiesSwitch(const UiContext& context)
{
    const bool showsCopies = context.view->options().showsCopies;
    QPushButton* button =
        showsCopies
            ? makeQuietButton(Side::tr("The consumer ›"), Side::tr("Show the poll loop and the consumer's memory"))
            : makeQuietButton(Side::tr("Copies ›"), Side::tr("Show the partition as each broker has it"));
    button->setObjectName("copies");
    QObject::connect(button, &QPushButton::clicked, button,
                     [view = context.view, showsCopies] { view->set(&ViewOptions::showsCopies, !showsCopies); });
    return button;
}

QWidget* makeKafkaSide(const UiContext& context, GroupId group, TopicPartition partition)
{
    const Theme& theme = context.theme;
    const World& world = context.world();
    auto* side = new Side(theme, Side::tr("Kafka"), theme.colours.ink,
                          {settingsOf(world, group).isShare ? Side::tr("keeps a state for each record")
                                                            : Side::tr("keeps the log and the bookmark")});
    side->header().addStretch();
    side->header().addWidget(makeRetentionTimeChoice(context, partition.topic));
    setTag(side, tagOf(Spot::Kind::Topic, nameOf(world, partition.topic)));

    QHBoxLayout* where = side->addRow();
    if (!context.isPlain()) {
        where->addWidget(makePartitionChoice(context, group, partition));
    }
    where->addStretch();
    if (context.hasViews && settingsOf(world, partition.topic).replicationFactor > 1) {
        where->addWidget(makeCopiesSwitch(context));
    }
    if (context.windowParts) {
        side->addRow()->addWidget(makeRetentionSizeChoice(context, partition.topic), 0, Qt::AlignLeft);
    }
    side->column().addStretch();

    for (const ProducerId producer :
         context.shows(Control::Producers) ? producerIds(world) : std::vector<ProducerId>()) {
        if (topicOf(world, producer) != partition.topic) {
            continue;
        }
        auto* controls = new QWidget;
        controls->setAccessibleName(asText(nameOf(world, producer)));
        setTag(controls, tagOf(Spot::Kind::Producer, nameOf(world, producer)));
        auto* row = new QHBoxLayout(controls);
        row->setContentsMargins({});
        if (context.isGuided()) {
            row->addWidget(
                new TextLine(theme.font(15, QFont::DemiBold), theme.colours.ink, controls->accessibleName()));
        }
        row->addWidget(makeSendButton(context, producer));
        row->addWidget(makeRateChoice(context, producer));
        row->addStretch();
        side->column().addWidget(controls);
        // The Logs view has the others, unless a lesson may point at them here.
        if (context.hasViews) {
            break;
        }
    }
    return side;
}

QWidget* makeConsumerSide(const UiContext& context, GroupId group, TopicId topic, std::optional<ConsumerId> consumer)
{
    const World& world = context.world();
    const std::string name = consumer ? nameOf(world, *consumer) : nameOf(world, group);
    const QString caption = consumer && isReal(world, *consumer) ? Side::tr("a real program: Kafka cannot look inside")
                                                                 : Side::tr("its memory: a crash wipes this");
    auto* side = new Side(context.theme, asText(name), context.colourOf(group),
                          {consumer ? caption : Side::tr("this group has no consumer")});
    side->setAccessibleName(asText(name));
    if (context.hasViews) {
        side->header().addWidget(
            makeChooser("reader", {}, Side::tr("Choose the group or the consumer"),
                        [context, group, topic](QMenu& menu) { listReaders(menu, context, group, topic); }));
    }
    side->header().addStretch();
    if (!consumer) {
        side->column().addStretch();
        return side;
    }
    setTag(side, tagOf(Spot::Kind::Consumer, name));
    if (QMenu* menu = addItemMenu(side->header(), context, {Scope::Consumer, name}, side)) {
        addConsumerCommands(*menu, context, *consumer);
    }
    if (context.shows(Control::Groups) && !context.isPlain()) {
        side->column().addWidget(new ConsumerStatusLine(context, *consumer));
    }
    side->column().addStretch();
    QHBoxLayout* buttons = side->addRow();
    buttons->addWidget(makePowerButton(context, *consumer));
    buttons->addWidget(makeStopButton(context, *consumer));
    buttons->addStretch();
    return side;
}

QWidget* makeWorldSide(const UiContext& context, GroupId group, TopicPartition partition)
{
    auto* side = new Side(context.theme, Side::tr("The world"), context.theme.colours.ink,
                          {Side::tr("what was done: nothing undoes this")});
    side->header().addStretch();
    if (partitionsOf(context.world(), group).size() > 1) {
        side->header().addWidget(new TextLine(context.theme.font(13), context.theme.colours.muted,
                                              phrase(Side::tr("P%1 only"), number(partition.partition))));
    }
    side->column().addStretch();
    if (context.shows(Control::Groups)) {
        side->column().addWidget(new Counters(context, group, Qt::Horizontal, partition));
    }
    greyOutWhatKafkaCannotSee(side, context);
    return side;
}

} // namespace offsetlab
