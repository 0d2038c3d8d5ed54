#include "ui/cards/group_card.h"

#include "ui/dialogs/builder.h"
#include "ui/text/lag_text.h"
#include "ui/text/status_text.h"
#include "ui/cards/consumer_list.h"
#include "ui/session/part_tag.h"
#include "ui/session/setting_choice.h"
#include "ui/kit/controls.h"
#include "core/views/directory.h"

namespace offsetlab {

using namespace std::chrono_literals;

GroupCard::GroupCard(const UiContext& context, GroupId group, QWidget* parent)
    : QFrame(parent)
    , m_context(context)
    , m_id(group)
    , m_state(new TextLine(context.theme.font(12), context.theme.colours.muted))
    , m_outlook(makeNote("outlook"))
    , m_caveat(makeNote("caveat"))
    , m_traits(makeLabel({}, "note"))
    , m_fix(makeButton(tr("Fix the bug"), tr("From now on the handler gives right results")))
    , m_commit(makeCommitButton())
    , m_processing(makeProcessingButton())
{
    const Theme& theme = context.theme;
    const std::string name = this->group().name;
    setObjectName("card");
    setAccessibleName(asText(name));
    m_state->setObjectName("state");
    m_state->setAlignment(Qt::AlignRight);

    auto* header = new QHBoxLayout;
    auto* title = new TextLine(theme.font(17, QFont::Bold), theme.colours.group(group), asText(name));
    title->setMinimumWidth(std::min(title->sizeHint().width(), theme.px(130)));
    title->elideInMiddle();
    header->addWidget(title);
    header->addWidget(m_state, 1);
    if (QMenu* menu = addItemMenu(*header, context, {Scope::Group, name})) {
        fillMenu(*menu);
    }

    auto* figures = new QWidget;
    auto* counters = new QHBoxLayout(figures);
    m_processed =
        addCounter(*counters, "processed", tr("processed"), tr("Handler runs that finished, repeats included"));
    m_duplicates = addCounter(*counters, "duplicates", tr("duplicates"),
                              tr("Runs beyond the first for a record, replays included"));
    m_lost = addCounter(*counters, "lost", tr("lost"),
                        tr("Records never processed that the group has passed, or that expired"));

    m_effects = addCounter(
        *counters, "effects", tr("effects"),
        tr("Runs that changed the world: not those that an idempotent handler ignored, or a transaction undid"));
    m_wrong = addCounter(*counters, "wrong", tr("wrong"),
                         tr("Records whose result is wrong until they are replayed without the bug"));

    auto* notes = new QVBoxLayout;
    notes->setSpacing(0);
    for (QWidget* note : std::initializer_list<QWidget*>{m_outlook, m_caveat, m_traits, m_fix}) {
        notes->addWidget(note);
    }
    m_caveat->hide();
    m_traits->setObjectName("traits");
    m_traits->setFixedWidth(theme.px(context.windowParts ? 262 : 280));
    connect(m_fix, &QPushButton::clicked, this,
            [this, name] { m_context.session->perform(action::Set{Scope::Group, name, {{"bug", false}}}); });

    QPushButton* add = makeQuietButton(tr("+ Consumer"), tr("Start another consumer in this group"));
    connect(add, &QPushButton::clicked, this, [this, name] { m_context.session->perform(action::AddConsumer{name}); });
    auto* footer = new QHBoxLayout;
    footer->setSpacing(0);
    footer->addWidget(add);
    footer->addStretch();
    footer->addWidget(m_commit);
    footer->addWidget(m_processing);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(theme.px(8), theme.px(6), theme.px(8), theme.px(3));
    layout->setSpacing(theme.px(4));
    for (QBoxLayout* row : std::initializer_list<QBoxLayout*>{header, counters, notes}) {
        row->setContentsMargins(theme.px(4), 0, theme.px(4), 0);
    }
    layout->addLayout(header);
    layout->addWidget(figures);
    layout->addLayout(notes);
    layout->addWidget(new ConsumerList(context, group, QBoxLayout::TopToBottom));
    layout->addLayout(footer);
    layout->addStretch();

    setTag(this, tagOf(Spot::Kind::Group, name));
    setTag(figures, tagOf(Spot::Kind::Counters, name));
    setTag(add, tagOf(action::AddConsumer{name}));
    for (const auto& [control, setting] : std::initializer_list<std::pair<QWidget*, const char*>>{
             {m_commit, "commit"}, {m_processing, "processing"}, {m_fix, "bug"}}) {
        setTag(control, tagOf(action::Set{Scope::Group, name, {{setting}}}));
    }
    add->setVisible(context.shows(Control::AddConsumer));
    m_commit->setVisible(context.shows(Control::CommitMode));
    m_outlook->setVisible(context.shows(Control::Forecast));

    context.keepFresh(this, &GroupCard::refresh);
    refresh();
}

TextLine* GroupCard::addCounter(QBoxLayout& row, const char* name, const QString& caption, const QString& meaning) const
{
    const Theme& theme = m_context.theme;
    auto* value = new TextLine(theme.font(22, QFont::Bold), theme.colours.ink);
    value->setObjectName(name);
    value->useTabularDigits();
    value->setAccessibleDescription(caption);
    auto* counter = new QWidget;
    auto* column = new QVBoxLayout(counter);
    column->setContentsMargins({});
    column->setSpacing(0);
    for (TextLine* line : {value, new TextLine(theme.font(12), theme.colours.muted, caption)}) {
        line->setToolTip(plainToolTip(meaning));
        line->setFixedHeight(line->font().pixelSize() * 7 / 6 + 1);
        column->addWidget(line);
    }
    // Each is as wide as its caption at least, so that five fit.
    counter->setMinimumWidth(std::max(column->sizeHint().width(), theme.px(38)));
    row.addWidget(counter, 1);
    return value;
}

TextLine* GroupCard::makeNote(const char* name) const
{
    auto* note = new TextLine(m_context.theme.font(12), m_context.theme.colours.muted);
    note->setObjectName(name);
    return note;
}

void GroupCard::fillMenu(QMenu& menu)
{
    Builder* builder = m_context.builder;
    const std::string name = group().name;
    menu.addAction(tr("Reset offsets…"), builder, [builder, name] { builder->resetOffsets(name); });
    menu.addAction(tr("Show where its bookmarks live"), this, [this] {
        m_context.view->set(&ViewOptions::bookmarksOf, m_id);
        m_context.view->set(&ViewOptions::tab, DetailTab::OffsetsTopic);
    });
    menu.addAction(tr("Write to a new topic, in transactions"), builder,
                   [builder, name] { builder->addOutputTopic(name); });
}

ChoiceButton* GroupCard::makeCommitButton()
{
    const Setting<ConsumerSettings>* setting = findSetting(consumerSettings(), "commit");
    // A lesson or a challenge takes the action as its file has it.
    const bool finishBatch = !m_context.windowParts;
    std::vector<ChoiceButton::Choice> choices;
    for (std::size_t i = 0; i < setting->choices.size(); ++i) {
        const auto mode = static_cast<CommitMode>(i);
        choices.push_back(settingChoice(
            *m_context.session, phrase(tr("%1: %2"), Words::commitMode(mode), Words::commitModeHelp(mode)),
            {Scope::Group, group().name, {{"commit", std::string(setting->choices[i])}}, finishBatch},
            [this, setting] { return setting->get(group().settings); }));
    }
    auto* button = new ChoiceButton(tr("When a consumer commits (a change restarts it)"), choices);
    button->setObjectName("commitMode");
    return button;
}

ChoiceButton* GroupCard::makeProcessingButton()
{
    std::vector<ChoiceButton::Choice> choices;
    for (const Millis time : std::initializer_list<Millis>{10ms, 100ms, 200ms, 500ms, 1s, 1500ms, 2s, 3s, 5s}) {
        choices.push_back(settingChoice(*m_context.session, Words::duration(time),
                                        {Scope::Group, group().name, {{"processing", time.count()}}},
                                        [this] { return group().settings.processing.count(); }));
    }
    auto* button = new ChoiceButton(tr("Time to process one record"), choices);
    button->setObjectName("processing");
    return button;
}

void GroupCard::refresh()
{
    const Colours& colours = m_context.theme.colours;
    const GroupStatus status = groupStatus(m_context.world(), m_id);
    m_state->setText(StatusText::groupState(status));
    m_state->setColour(status.state == GroupState::Stable && !status.hasUnnoticedCrash ? colours.muted
                                                                                       : colours.caution);
    showCounters(status.outcome);
    showNotes(status);

    const ConsumerSettings& settings = group().settings;
    m_commit->setValueText(Words::commitMode(settings.commit));
    const QString time = Words::duration(settings.processing);
    m_processing->setValueText(m_context.theme.isPresenting() ? time : phrase(tr("%1 each"), time));
    m_processing->setVisible(settings.commit != CommitMode::ByHand && m_context.shows(Control::Processing));
}

void GroupCard::showCounters(const Outcome& outcome)
{
    const Colours& colours = m_context.theme.colours;
    const auto show = [&colours](TextLine* counter, std::int64_t value, const QColor& colour) {
        counter->setText(Words::count(value));
        counter->setColour(value > 0 ? colour : colours.muted);
    };
    m_processed->setText(Words::count(outcome.processed));
    show(m_duplicates, outcome.duplicates, colours.caution);
    show(m_lost, outcome.lost, colours.harm);
    show(m_effects, outcome.effects, outcome.repeatedEffects > 0 ? colours.caution : colours.ink);
    show(m_wrong, outcome.wrong, colours.harm);

    // Once one group's effects can differ from its deliveries, every card has them, for comparison.
    const World& world = m_context.world();
    const bool effectsMatter =
        outcome.effects != outcome.processed || std::ranges::any_of(groupIds(world), [&world](GroupId each) {
            return settingsOf(world, each).idempotent
                   || settingsOf(world, each).commit == CommitMode::Transactional;
        });
    const bool hasBug = group().settings.bug || std::ranges::any_of(group().consumers, [&world](ConsumerId each) {
                            return settingsOf(world, each).bug;
                        });
    m_effects->parentWidget()->setVisible(effectsMatter);
    m_wrong->parentWidget()->setVisible(hasBug || outcome.wrong > 0);
    m_fix->setVisible(hasBug && m_context.shows(Control::Fix));
}

void GroupCard::showNotes(const GroupStatus& status)
{
    const World& world = m_context.world();
    const Colours& colours = m_context.theme.colours;
    const Sentence outlook = LagText::outlook(m_context.session->outlook(m_id), world, m_id, status.outcome);
    m_outlook->setText(outlook.headline);
    m_outlook->setColour(outlook.tone == Tone::Plain ? colours.muted : colours.tone(outlook.tone));

    const QString hollow = LagText::hollow(hollowLag(world, m_id));
    const Millis expiry = world.broker().offsetsExpiry(m_id);
    if (expiry - timeOf(world) < 1h) {
        m_caveat->setText(phrase(tr("its bookmarks expire in %1"), Words::duration(roundUp(expiry - timeOf(world), 1s))));
    } else {
        m_caveat->setText(hollow.isEmpty() ? QString() : phrase(tr("lag %1 counts %2"), status.lag, hollow));
    }
    // Once it has had something to say it keeps its row, so that the buttons below stay where they are.
    if (!m_caveat->text().isEmpty()) {
        m_caveat->show();
    }
    if (const QString text = traits(status); text != m_traits->text()) {
        m_traits->setText(text);

        // A layout's minimum takes no account of wrapping.
        m_traits->setFixedHeight(QFontMetrics(m_context.theme.font(12))
                                     .boundingRect(QRect(0, 0, m_traits->width(), 0), Qt::TextWordWrap, text)
                                     .height());
    }
    m_traits->setVisible(!m_traits->text().isEmpty());
}

/// The settings that make this group unlike a plain one.
QString GroupCard::traits(const GroupStatus& status) const
{
    const ConsumerSettings& settings = group().settings;
    const auto choice = [&settings](std::string_view name) {
        return asText(std::get<std::string>(findSetting(consumerSettings(), name)->get(settings)));
    };
    const std::optional<GroupProtocol> inUse = m_context.world().broker().coordinator(m_id).protocol();
    const bool byBroker = (status.members > 0 ? inUse : settings.protocol) == GroupProtocol::Consumer;
    const bool hasOwnAssignor = !byBroker && settings.assignors != ConsumerSettings().assignors;
    QStringList traits;
    for (const auto& [applies, words] : {
             std::pair(byBroker, phrase(tr("consumer protocol · epoch %1"), status.generation)),
             std::pair(hasOwnAssignor, choice("partition.assignment.strategy")),
             std::pair(settings.isStaticMember(), tr("static")),
             std::pair(!byBroker && (hasOwnAssignor || settings.isStaticMember()),
                       phrase(tr("generation %1"), status.generation)),
             std::pair(PollLoop::hasWorkers(settings),
                       settings.workers == 1 ? tr("1 worker") : phrase(tr("%1 workers"), settings.workers)),
             std::pair(settings.commitOnRevoke, tr("commits on revocation")),
             std::pair(settings.onError != OnError::Skip, phrase(tr("on error: %1"), choice("on_error"))),
             std::pair(settings.idempotent, tr("idempotent")),
             std::pair(settings.isolation == IsolationLevel::ReadCommitted, choice("isolation.level")),
             std::pair(!settings.output.empty(), phrase(tr("writes to %1"), settings.output)),
         }) {
        if (applies) {
            traits << words;
        }
    }
    return traits.join(tr(" · "));
}

} // namespace offsetlab
