#include "ui/panels/group_card.h"

#include "ui/building/builder.h"
#include "ui/narration/status_text.h"
#include "ui/panels/consumer_list.h"
#include "ui/session/setting_choice.h"
#include "ui/theme/controls.h"

namespace offsetlab {

using namespace std::chrono_literals;

GroupCard::GroupCard(const UiContext& context, GroupId group, QWidget* parent)
    : QFrame(parent)
    , m_context(context)
    , m_id(group)
    , m_state(new TextLine(context.theme.font(12), context.theme.colours.muted))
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
    auto* title = new TextLine(theme.font(17, QFont::Bold), Colours::group(group), asText(name));
    title->setMinimumWidth(std::min(title->sizeHint().width(), theme.px(130)));
    title->elideInMiddle();
    header->addWidget(title);
    header->addWidget(m_state, 1);
    addItemMenu(*header, context, {Scope::Group, name});

    auto* counters = new QHBoxLayout;
    m_processed =
        addCounter(*counters, "processed", tr("processed"), tr("Handler runs that finished, repeats included"));
    m_duplicates = addCounter(*counters, "duplicates", tr("duplicates"),
                              tr("Runs beyond the first for a record, replays included"));
    m_lost = addCounter(*counters, "lost", tr("lost"),
                        tr("Records never processed that the group has passed, or that expired"));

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
    for (QBoxLayout* row : {header, counters}) {
        row->setContentsMargins(theme.px(4), 0, theme.px(4), 0);
        layout->addLayout(row);
    }
    layout->addWidget(new ConsumerList(context, group, QBoxLayout::TopToBottom));
    layout->addLayout(footer);
    layout->addStretch();

    connect(context.session, &Session::changed, this, &GroupCard::refresh);
    refresh();
}

TextLine* GroupCard::addCounter(QBoxLayout& row, const char* name, const QString& caption, const QString& meaning) const
{
    const Theme& theme = m_context.theme;
    auto* value = new TextLine(theme.font(22, QFont::Bold), theme.colours.ink);
    value->setObjectName(name);
    value->useTabularDigits();
    auto* column = new QVBoxLayout;
    column->setSpacing(0);
    for (TextLine* line : {value, new TextLine(theme.font(12), theme.colours.muted, caption)}) {
        line->setToolTip(plainToolTip(meaning));
        line->setFixedHeight(line->font().pixelSize() * 7 / 6 + 1);
        column->addWidget(line);
    }
    row.addLayout(column, 1);
    return value;
}

ChoiceButton* GroupCard::makeCommitButton()
{
    const Setting<ConsumerSettings>* setting = findSetting(consumerSettings(), "commit");
    std::vector<ChoiceButton::Choice> choices;
    for (std::size_t i = 0; i < setting->choices.size(); ++i) {
        const auto mode = static_cast<CommitMode>(i);
        choices.push_back(settingChoice(*m_context.session,
                                        phrase(tr("%1: %2"), Words::commitMode(mode), Words::commitModeHelp(mode)),
                                        {Scope::Group, group().name, {{"commit", std::string(setting->choices[i])}}},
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
    m_processed->setText(Words::count(status.outcome.processed));
    m_duplicates->setText(Words::count(status.outcome.duplicates));
    m_duplicates->setColour(status.outcome.duplicates > 0 ? colours.caution : colours.muted);
    m_lost->setText(Words::count(status.outcome.lost));
    m_lost->setColour(status.outcome.lost > 0 ? colours.harm : colours.muted);

    const ConsumerSettings& settings = group().settings;
    m_commit->setValueText(Words::commitMode(settings.commit));
    const QString time = Words::duration(settings.processing);
    m_processing->setValueText(m_context.theme.isPresenting() ? time : phrase(tr("%1 each"), time));
    m_processing->setVisible(settings.commit != CommitMode::ByHand);
}

} // namespace offsetlab
