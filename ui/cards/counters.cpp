#include "ui/cards/counters.h"

#include "core/views/directory.h"
#include "core/views/health.h"
#include "core/views/real_clients.h"
#include "ui/kit/controls.h"
#include "ui/session/part_tag.h"

namespace offsetlab {

Counters::Counters(const UiContext& context, GroupId group, Qt::Orientation orientation,
                   std::optional<TopicPartition> partition, QWidget* parent)
    : QWidget(parent)
    , m_context(context)
    , m_group(group)
    , m_isAcross(orientation == Qt::Horizontal)
    , m_partition(partition)
    , m_fix(makeButton(tr("Fix the bug"), tr("From now on the handler gives right results")))
    , m_guard(makeButton(tr("Make it idempotent"),
                         tr("From now on the handler does nothing for a record that it has done")))
{
    const std::string name = nameOf(context.world(), group);
    setTag(this, tagOf(Spot::Kind::Counters, name));
    auto* figures = new QBoxLayout(m_isAcross ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
    figures->setSpacing(m_isAcross ? context.theme.px(8) : 0);
    m_processed = add(*figures, "processed", tr("Handler runs that finished, repeats included"));
    m_effects =
        add(*figures, "effects",
            tr("Runs that changed the world: not those that an idempotent handler ignored, or a transaction undid"));
    m_duplicates =
        add(*figures, "duplicates", tr("Runs beyond the first for a record, replays included"), Mishap::Repeat);
    m_lost = add(*figures, "lost", tr("Records never processed that the group has passed, or that were deleted"),
                 Mishap::Loss);
    m_wrong = add(*figures, "wrong", tr("Records whose result is wrong until they are replayed without the bug"));

    m_unknown = add(*figures, "unknown", tr("Kafka cannot know what a real consumer has processed, repeated or lost"));
    m_unknown.figure->setText(QStringLiteral("?"));
    m_unknown.figure->reserveFor(QStringLiteral("0"));
    m_unknown.word->setText(tr("unknown"));
    m_unknown.word->reserveFor(m_unknown.word->text());
    for (const auto& [button, change] :
         {std::pair(m_fix, SettingChange{"bug", false}), std::pair(m_guard, SettingChange{"idempotent", true})}) {
        const action::Set set{Scope::Group, name, {change}};
        setTag(button, tagOf(set));
        button->setProperty("look", "slim");
        connect(button, &QPushButton::clicked, this, [this, set] { m_context.session->perform(set); });
    }

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(figures);
    column->addWidget(m_fix);
    column->addWidget(m_guard);
    context.keepFresh(this, &Counters::refresh);
    connect(context.view, &ViewState::optionsChanged, this, &Counters::refresh);
    refresh();
}

Counters::Counter Counters::add(QBoxLayout& layout, const char* name, const QString& meaning,
                                std::optional<Mishap> mishap)
{
    const Theme& theme = m_context.theme;
    Counter counter{new QWidget, new TextLine(theme.font(m_isAcross ? 22 : 15, QFont::Bold), theme.colours.ink),
                    new TextLine(theme.font(m_isAcross ? 12 : 13), theme.colours.muted)};
    counter.figure->setObjectName(name);
    counter.figure->useTabularDigits();
    counter.figure->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    counter.whole->setToolTip(plainToolTip(meaning));

    auto* lines = new QVBoxLayout(counter.whole);
    lines->setContentsMargins({});
    lines->setSpacing(0);
    auto* first = new QHBoxLayout;
    first->setSpacing(theme.px(4));
    first->addWidget(counter.figure);
    lines->addLayout(first);
    (m_isAcross ? static_cast<QBoxLayout*>(lines) : first)->addWidget(counter.word);
    if (mishap) {
        counter.why = makeButton(tr("Why?"), tr("Go back and see what caused it"));
        counter.why->setProperty("look", "link");
        counter.why->setObjectName(QLatin1String(name) + QLatin1String("Why"));
        first->addWidget(counter.why);
        connect(counter.why, &QPushButton::clicked, this, [this, kind = *mishap] {
            if (const std::optional<PartitionOffset> record = toExplain(kind)) {
                emit m_context.view->explanationWanted(m_group, *record, kind);
            }
        });
    }
    first->addStretch();
    layout.addWidget(counter.whole);
    return counter;
}

std::optional<PartitionOffset> Counters::toExplain(Mishap mishap) const
{
    const World& world = m_context.world();
    const auto* selected = m_context.view->selected<SelectedRecord>();
    if (selected != nullptr && follows(world, m_group, selected->partition.topic)
        && mishapOf(fateOf(world, m_group, selected->partition, selected->offset).fate) == mishap) {
        return PartitionOffset{selected->partition, selected->offset};
    }
    return latestMishap(world, m_group, mishap, m_partition);
}

void Counters::refresh()
{
    const Colours& colours = m_context.theme.colours;
    const GroupHealth health = healthOf(m_context.world(), m_group);
    const auto row = std::ranges::find(health.partitions, m_partition, &PartitionStatus::partition);
    const Outcome& outcome = row != health.partitions.end() ? row->outcome : health.outcome;
    const auto show = [&](const Counter& counter, std::int64_t value, const QStringList& words, const QColor& colour) {
        counter.figure->setText(Words::count(value));
        counter.figure->reserveFor(QString(counter.figure->text().size(), u'0'));
        counter.figure->setAccessibleDescription(words.first());
        counter.figure->setColour(value > 0 ? colour : colours.muted);
        counter.word->setChoices(words);
        counter.word->reserveFor(words.first());
        counter.word->setMinimumWidth(counter.word->fontMetrics().horizontalAdvance(words.last()) + 2);
        counter.word->setColour(value > 0 && colour != colours.ink ? colour : colours.muted);
    };
    const QString verb = asText(settingsOf(m_context.world(), m_group).effect);
    show(m_processed, outcome.processed,
         health.effectsMatter ? QStringList{tr("processed"), tr("runs")} : QStringList{verb, tr("done")}, colours.ink);
    show(m_effects, outcome.effects, {verb, tr("done")}, outcome.repeatedEffects > 0 ? colours.caution : colours.ink);
    show(m_duplicates, outcome.duplicates, {outcome.duplicates == 1 ? tr("duplicate") : tr("duplicates"), tr("again")},
         colours.caution);
    show(m_lost, outcome.lost, {tr("lost")}, colours.harm);
    show(m_wrong, outcome.wrong, {tr("wrong")}, colours.harm);

    m_duplicates.why->setVisible(m_context.explains() && outcome.duplicates > 0 && toExplain(Mishap::Repeat));
    m_lost.why->setVisible(m_context.explains() && outcome.lost > 0 && toExplain(Mishap::Loss));
    const bool isKnown = !isWhollyReal(m_context.world(), m_group);
    for (const Counter* counter : {&m_processed, &m_duplicates, &m_lost}) {
        counter->whole->setVisible(isKnown);
    }
    m_unknown.whole->setVisible(hasHadRealClients(m_context.world(), m_group));
    m_effects.whole->setVisible(health.effectsMatter && isKnown);
    m_wrong.whole->setVisible(health.hasBug || outcome.wrong > 0);
    m_fix->setVisible(health.hasBug && m_context.shows(Control::Fix));
    // Free play has it among the settings.
    m_guard->setVisible(m_context.isGuided() && m_context.shows(Control::Idempotent)
                        && !settingsOf(m_context.world(), m_group).idempotent);
}

} // namespace offsetlab
