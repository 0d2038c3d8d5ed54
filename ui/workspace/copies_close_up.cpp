#include "ui/workspace/copies_close_up.h"

#include "core/views/history.h"
#include "core/views/real_clients.h"
#include "core/views/status.h"
#include "core/views/wire.h"
#include "ui/cards/close_up_sides.h"
#include "ui/kit/controls.h"
#include "ui/kit/text_line.h"
#include "ui/session/cluster_controls.h"
#include "ui/session/live_controls.h"
#include "ui/session/part_tag.h"
#include "ui/session/scene_commands.h"
#include "ui/session/scene_controls.h"
#include "ui/stage/copy_rows.h"
#include "ui/text/copy_text.h"
#include "ui/text/words.h"

#include <QFrame>
#include <QHBoxLayout>

namespace offsetlab {
namespace {

/// A null among the widgets stands for the room that is left over.
QHBoxLayout* rowOf(const QWidgetList& widgets)
{
    auto* row = new QHBoxLayout;
    row->setSpacing(4);
    for (QWidget* each : widgets) {
        each != nullptr ? row->addWidget(each) : row->addStretch();
    }
    return row;
}

QVBoxLayout* columnIn(QWidget* side)
{
    auto* column = new QVBoxLayout(side);
    column->setContentsMargins({});
    column->setSpacing(1);
    return column;
}

} // namespace

CopiesCloseUp::CopiesCloseUp(const UiContext& context, TopicPartition partition, std::optional<GroupId> group,
                             QWidget* parent)
    : QWidget(parent)
    , m_context(context)
    , m_partition(partition)
    , m_group(group)
{
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins({});
    rows->setSpacing(context.theme.px(context.theme.isPresenting() ? 3 : 6));
    rows->addWidget(makeKafkaCard(), 68);
    if (const std::vector<ProducerId> producers = producersOf(context.world(), partition.topic); !producers.empty()) {
        rows->addWidget(makeStripCard(makeProducerSide(producers.front()), tr("What the producer was told"),
                                      std::bind_front(&CopiesCloseUp::sends, this)),
                        17);
    }
    if (group && context.shows(Control::Groups)) {
        QWidget* card = makeStripCard(makeGroupSide(*group), tr("What the group has done"),
                                      std::bind_front(&CopiesCloseUp::receipts, this, *group));
        setTag(card, tagOf(Spot::Kind::Group, nameOf(context.world(), *group)));
        greyOutWhatKafkaCannotSee(card, context);
        rows->addWidget(card, 15);
    }
}

QWidget* CopiesCloseUp::makeKafkaCard()
{
    const Theme& theme = m_context.theme;
    const std::string& topic = nameOf(m_context.world(), m_partition.topic);
    QFrame* card = makeCard();
    setTag(card, tagOf(Spot::Kind::Topic, topic));
    TextLine* rules = makeFigures("rules", [this] {
        const TopicSettings& settings = settingsOf(m_context.world(), m_partition.topic);
        const QString copies = phrase(tr("%1 copies"), settings.replicationFactor);
        QStringList parts{
            copies, settings.minInSync > 1 ? phrase(tr("min.insync.replicas = %1"), settings.minInSync) : QString(),
            settings.electsUnclean ? tr("unclean election allowed") : QString()};
        parts.removeAll(QString());
        return Sentence{parts.join(tr(" · ")), copies};
    });
    QHBoxLayout* header = rowOf({new TextLine(theme.font(20, QFont::Bold), theme.colours.ink, tr("Kafka")),
                                 makePartitionChoice(m_context, m_group, m_partition)});
    header->setSpacing(theme.px(8));
    header->setContentsMargins(theme.px(6), 0, 0, 0);
    header->addWidget(rules, 1);
    for (const ElectionType type : {ElectionType::Unclean, ElectionType::Preferred}) {
        header->addWidget(makeElectionButton(m_context, m_partition, type));
    }
    if (m_group && m_context.hasViews) {
        header->addWidget(makeCopiesSwitch(m_context));
    }
    addItemMenu(*header, m_context, {Scope::Topic, topic}, card);

    auto* column = new QVBoxLayout(card);
    column->setContentsMargins(theme.px(8), theme.px(4), theme.px(8), theme.px(2));
    column->setSpacing(theme.px(3));
    column->addLayout(header);
    column->addWidget(new CopyRows(m_context, m_partition), 1);
    return card;
}

QWidget* CopiesCloseUp::makeProducerSide(ProducerId producer) const
{
    const Theme& theme = m_context.theme;
    const std::string& name = nameOf(m_context.world(), producer);
    auto* side = new QWidget;
    side->setAccessibleName(asText(name));
    setTag(side, tagOf(Spot::Kind::Producer, name));
    QHBoxLayout* header = rowOf({new TextLine(theme.font(18, QFont::Bold), theme.colours.ink, asText(name)), nullptr,
                                 makeAcksChoice(m_context, producer), makeIdempotenceChoice(m_context, producer)});
    addItemMenu(*header, m_context, {Scope::Producer, name}, side);
    QVBoxLayout* column = columnIn(side);
    column->addLayout(header);
    column->addWidget(makeFigures("sends", [this] {
        const Sentence troubles = CopyText::troubles(sendOutcomeOf(m_context.world(), m_partition.topic));
        return troubles.headline.isEmpty() ? Sentence{tr("what it was told")} : troubles;
    }));
    QHBoxLayout* buttons =
        rowOf({makeSendButton(m_context, producer), makeLoseAckButton(m_context, producer), nullptr});
    if (!m_context.windowParts) {
        buttons->addWidget(makeRateChoice(m_context, producer));
    }
    column->addLayout(buttons);
    return side;
}

QWidget* CopiesCloseUp::makeGroupSide(GroupId group) const
{
    const World& world = m_context.world();
    auto* side = new QWidget;
    side->setAccessibleName(asText(nameOf(world, group)));
    QHBoxLayout* header =
        rowOf({new TextLine(m_context.theme.font(18, QFont::Bold), m_context.colourOf(group), side->accessibleName()),
               nullptr});
    if (const std::vector<ConsumerId>& consumers = consumersOf(world, group); consumers.size() == 1) {
        header->addWidget(makePowerButton(m_context, consumers.front()));
    }
    QVBoxLayout* column = columnIn(side);
    column->addLayout(header);
    column->addWidget(makeFigures("outcome", [this, group] {
        const Outcome outcome = groupStatus(m_context.world(), group).outcome;
        QStringList figures;
        for (const auto& [count, words] :
             {std::pair(outcome.orphaned, tr("%1 done, and not in Kafka")), std::pair(outcome.lost, tr("%1 lost")),
              std::pair(outcome.repeatedEffects, tr("%1 done twice"))}) {
            if (count > 0) {
                figures << phrase(words, Words::count(count));
            }
        }
        const bool isUnknown = isWhollyReal(m_context.world(), group);
        return figures.isEmpty() ? Sentence{isUnknown ? tr("effects unknown") : tr("what it has done")}
                                 : Sentence{figures.join(tr(" · ")), figures.front(),
                                            outcome.orphaned + outcome.lost > 0 ? Tone::Harm : Tone::Caution};
    }));
    return side;
}

QWidget* CopiesCloseUp::makeStripCard(QWidget* side, const QString& name, const ChipStrip::Source& source) const
{
    const Theme& theme = m_context.theme;
    QFrame* card = makeCard();
    auto* row = new QHBoxLayout(card);
    row->setContentsMargins(theme.px(8), theme.px(3), theme.px(8), theme.px(3));
    row->setSpacing(0);
    side->setFixedWidth(CopyRows::sideWidth(m_context));
    side->layout()->setContentsMargins(theme.px(6), 0, theme.px(8), 0);
    row->addWidget(side, 0, Qt::AlignVCenter);
    auto* strip = new ChipStrip(m_context, m_partition, source);
    strip->setAccessibleName(name);
    row->addWidget(strip, 1);
    return card;
}

TextLine* CopiesCloseUp::makeFigures(const char* name, const std::function<Sentence()>& figures) const
{
    auto* line = new TextLine(m_context.theme.font(15), m_context.theme.colours.muted);
    line->setObjectName(name);
    return keptFresh(m_context, line, [figures, colours = m_context.theme.colours](TextLine* self) {
        const auto [whole, shorter, tone] = figures();
        self->setChoices({whole, shorter});
        self->setColour(tone == Tone::Plain ? colours.muted : colours.tone(tone));
    });
}

std::vector<ChipStrip::Chip> CopiesCloseUp::sends(OffsetRange window) const
{
    using enum SendMark::State;
    std::vector<ChipStrip::Chip> chips;
    for (const auto& [offset, key, state] : sendMarks(m_context.world(), m_partition, window)) {
        const Tone unlessLost = state == Copy || state == Failed ? Tone::Caution : Tone::Plain;
        chips.push_back({offset, key, CopyText::mark(state), state == Lost ? Tone::Harm : unlessLost,
                         state == Waiting || state == Unasked});
    }
    return chips;
}

std::vector<ChipStrip::Chip> CopiesCloseUp::receipts(GroupId group, OffsetRange window) const
{
    std::vector<ChipStrip::Chip> chips;
    for (const Output& output : m_context.session->timeline().history().outputs(group)) {
        const event::Processed& run = output.run;
        if (run.partition != m_partition || !window.contains(run.offset) || run.effect != Effect::Applied) {
            continue;
        }
        if (wasCutOff(m_context.world(), {m_partition, run.offset}, run.epoch)) {
            chips.push_back({run.offset, run.key, tr("gone"), Tone::Harm});
        } else {
            chips.push_back({run.offset, run.key, run.repeatsEffect ? tr("again") : tr("done"),
                             run.repeatsEffect ? Tone::Caution : Tone::Plain});
        }
    }
    std::ranges::stable_sort(chips, {}, &ChipStrip::Chip::offset);
    return chips;
}

} // namespace offsetlab
