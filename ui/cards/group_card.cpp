#include "ui/cards/group_card.h"

#include "core/settings/settings_table.h"
#include "core/views/directory.h"
#include "ui/cards/consumer_list.h"
#include "ui/kit/controls.h"
#include "ui/session/part_tag.h"
#include "ui/session/setting_choice.h"
#include "ui/text/commit_mode_text.h"
#include "ui/text/lag_text.h"
#include "ui/text/status_text.h"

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
    const std::string name = groupName();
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
    connect(context.session, &Session::outlookChanged, this, &GroupCard::refresh);
    refresh();
}

const std::string& GroupCard::groupName() const
{
    return nameOf(m_context.world(), m_id);
}

const ConsumerSettings& GroupCard::settings() const
{
    return settingsOf(m_context.world(), m_id);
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
    menu.addAction(tr("Reset offsets…"), this, [this, name = groupName()] { m_context.builder->resetOffsets(name); });
    menu.addAction(tr("Show where its bookmarks live"), this, [this] {
        m_context.view->set(&ViewOptions::bookmarksOf, m_id);
        m_context.view->set(&ViewOptions::tab, DetailTab::OffsetsTopic);
    });
    menu.addAction(tr("Write to a new topic, in transactions"), this,
                   [this, name = groupName()] { m_context.builder->addOutputTopic(name); });
}

ChoiceButton* GroupCard::makeCommitButton()
{
    // A lesson or a challenge takes the action as its file has it.
    const bool finishBatch = !m_context.windowParts;
    std::vector<ChoiceButton::Choice> choices;
    for (const CommitMode mode : commitModes()) {
        choices.push_back(
            settingChoice(*m_context.session, CommitModeText::of(mode).choice,
                          {Scope::Group, groupName(), {{"commit", std::string(policyOf(mode).name)}}, finishBatch},
                          [this] { return std::string(settings().commitPolicy().name); }));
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
                                        {Scope::Group, groupName(), {{"processing", time.count()}}},
                                        [this] { return settings().processing.count(); }));
    }
    auto* button = new ChoiceButton(tr("Time to process one record"), choices);
    button->setObjectName("processing");
    return button;
}

void GroupCard::refresh()
{
    const Colours& colours = m_context.theme.colours;
    const GroupHealth health = healthOf(m_context.world(), m_id);
    m_state->setText(StatusText::groupState(health));
    m_state->setColour(health.isSteady ? colours.muted : colours.caution);
    showCounters(health);
    showNotes(health);

    m_commit->setValueText(CommitModeText::of(settings().commit).name);
    const QString time = Words::duration(settings().processing);
    m_processing->setValueText(m_context.theme.isPresenting() ? time : phrase(tr("%1 each"), time));
    m_processing->setVisible(!settings().commitPolicy().isByHand && m_context.shows(Control::Processing));
}

void GroupCard::showCounters(const GroupHealth& health)
{
    const Outcome& outcome = health.outcome;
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

    m_effects->parentWidget()->setVisible(health.effectsMatter);
    m_wrong->parentWidget()->setVisible(health.hasBug || outcome.wrong > 0);
    m_fix->setVisible(health.hasBug && m_context.shows(Control::Fix));
}

void GroupCard::showNotes(const GroupHealth& health)
{
    const World& world = m_context.world();
    const Colours& colours = m_context.theme.colours;
    const std::optional<Outlook> ahead =
        m_context.shows(Control::Forecast) ? m_context.session->outlook(m_id) : std::nullopt;
    const Sentence outlook = ahead ? LagText::outlook(*ahead, world, m_id, health.outcome) : Sentence();
    m_outlook->setText(outlook.headline);
    m_outlook->setColour(outlook.tone == Tone::Plain ? colours.muted : colours.tone(outlook.tone));

    if (health.bookmarksExpireIn) {
        m_caveat->setText(
            phrase(tr("its bookmarks expire in %1"), Words::duration(roundUp(*health.bookmarksExpireIn, 1s))));
    } else {
        const QString hollow = LagText::hollow(hollowLag(world, m_id));
        m_caveat->setText(hollow.isEmpty() ? QString() : phrase(tr("lag %1 counts %2"), health.lag, hollow));
    }
    // Once it has had something to say it keeps its row, so that the buttons below stay where they are.
    if (!m_caveat->text().isEmpty()) {
        m_caveat->show();
    }
    if (const QString text = traits(health); text != m_traits->text()) {
        m_traits->setText(text);

        // A layout's minimum takes no account of wrapping.
        m_traits->setFixedHeight(QFontMetrics(m_context.theme.font(12))
                                     .boundingRect(QRect(0, 0, m_traits->width(), 0), Qt::TextWordWrap, text)
                                     .height());
    }
    m_traits->setVisible(!m_traits->text().isEmpty());
}

/// The settings that make this group unlike a plain one.
QString GroupCard::traits(const GroupHealth& health) const
{
    const ConsumerSettings& settings = this->settings();
    const auto choice = [&settings](std::string_view name) {
        return asText(std::get<std::string>(findSetting(consumerSettings(), name)->get(settings)));
    };
    const bool byBroker = health.protocol == GroupProtocol::Consumer;
    QStringList traits;
    for (const auto& [applies, words] : {
             std::pair(byBroker, phrase(tr("consumer protocol · epoch %1"), health.generation)),
             std::pair(health.hasOwnAssignor, choice("partition.assignment.strategy")),
             std::pair(settings.isStaticMember(), tr("static")),
             std::pair(!byBroker && (health.hasOwnAssignor || settings.isStaticMember()),
                       phrase(tr("generation %1"), health.generation)),
             std::pair(settings.hasWorkers(),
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
