#include "ui/cards/group_card.h"

#include "core/settings/settings_table.h"
#include "core/views/directory.h"
#include "core/views/shares.h"
#include "ui/cards/client_commands.h"
#include "ui/cards/consumer_list.h"
#include "ui/kit/controls.h"
#include "ui/session/part_tag.h"
#include "ui/session/scene_controls.h"
#include "ui/text/lag_text.h"
#include "ui/text/status_text.h"

#include <QKeyEvent>
#include <QPainter>

namespace offsetlab {

using namespace std::chrono_literals;

GroupCard::GroupCard(const UiContext& context, GroupId group, bool isCompact, QWidget* parent)
    : QWidget(parent)
    , m_context(context)
    , m_id(group)
    , m_isCompact(isCompact)
    , m_state(makeNote("state"))
    , m_outlook(makeNote("outlook"))
    , m_caveat(makeNote("caveat"))
    , m_traits(makeLabel({}, "note"))
    , m_footer(makeFooter())
{
    concealUntilHover(m_state, this,
                      [this] { return !m_context.isGuided() && seemsSteady(healthOf(m_context.world(), m_id)); });
    const Theme& theme = context.theme;
    const std::string name = nameOf(context.world(), group);
    setAccessibleName(phrase(tr("Consumers of %1"), name));
    setFocusPolicy(Qt::TabFocus);
    m_traits->setObjectName("traits");
    m_traits->setFixedWidth(theme.px(usualWidth - 20));

    auto* header = new QHBoxLayout;
    header->setSpacing(0);
    auto* title = new TextLine(theme.font(isCompact || theme.isPresenting() ? 15 : 17, QFont::Bold),
                               context.colourOf(group), asText(name));
    title->elideInMiddle();
    header->addWidget(title, 1);
    if (theme.isPresenting()) {
        header->addWidget(makeResetButton(context, group));
    } else {
        addMenu(*header);
    }
    header->addWidget(makeCommitChoice(context, group));

    auto* notes = new QVBoxLayout;
    notes->setSpacing(0);
    for (QWidget* note : std::initializer_list<QWidget*>{m_traits, m_outlook, m_caveat, m_state}) {
        notes->addWidget(note);
    }
    m_caveat->hide();

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(theme.px(7), theme.px(isCompact ? 1 : 4), theme.px(7), theme.px(isCompact ? 4 : 2));
    layout->setSpacing(theme.px(isCompact ? 0 : 2));
    for (QBoxLayout* row : std::initializer_list<QBoxLayout*>{header, notes}) {
        row->setContentsMargins(theme.px(4), 0, 0, 0);
    }
    layout->addLayout(header);
    layout->addWidget(
        new ConsumerList(context, group, isCompact ? ConsumerCard::Form::Compact : ConsumerCard::Form::Roomy));
    layout->addWidget(m_footer);
    // Last, so that one which comes or goes moves none of its buttons.
    layout->addLayout(notes);
    layout->addStretch();

    context.keepFresh(this, &GroupCard::refresh);
    connect(context.session, &Session::outlookChanged, this, &GroupCard::refresh);
    connect(context.view, &ViewState::optionsChanged, this, &GroupCard::refresh);
    connect(context.view, &ViewState::selectionChanged, this, [this] {
        refresh();
        update();
    });
    refresh();
}

void GroupCard::paintEvent(QPaintEvent* /*event*/)
{
    const Theme& theme = m_context.theme;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(theme.colours.inset);
    painter.setPen(hasFocus()
                       ? QPen(theme.colours.ink, 2, Qt::DotLine)
                       : QPen(withAlpha(m_context.colourOf(m_id), isSelected() ? 1 : 0.55), isSelected() ? 2 : 1));
    const double inset = painter.pen().widthF() / 2;
    painter.drawRoundedRect(QRectF(rect()).adjusted(inset, inset, -inset, -inset), theme.px(9), theme.px(9));
}

void GroupCard::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton) {
        m_context.view->toggle(m_id);
    }
}

void GroupCard::keyPressEvent(QKeyEvent* event)
{
    if (hasFocus() && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        m_context.view->toggle(m_id);
    } else {
        event->ignore();
    }
}

const ConsumerSettings& GroupCard::settings() const
{
    return settingsOf(m_context.world(), m_id);
}

TextLine* GroupCard::makeNote(const char* name) const
{
    auto* note = new TextLine(m_context.theme.font(12), m_context.theme.colours.muted);
    note->setObjectName(name);
    return note;
}

QWidget* GroupCard::makeFooter()
{
    auto* footer = new QWidget;
    auto* row = new QHBoxLayout(footer);
    row->setContentsMargins({});
    row->setSpacing(0);
    QPushButton* add = makeAddConsumerButton(m_context, m_id);
    row->addWidget(add);
    // Its wires are about to move, and a selected card keeps this button however crowded it gets.
    connect(add, &QPushButton::pressed, this, [this] { m_context.view->select(m_id); });
    row->addStretch();
    if (m_context.theme.isPresenting()) {
        addMenu(*row);
    }
    ChoiceButton* processing = makeProcessingChoice(m_context, m_id);
    row->addWidget(processing);
    if (!m_context.windowParts) {
        concealUntilHover(processing, this);
    }
    return footer;
}

void GroupCard::addMenu(QBoxLayout& row)
{
    if (QMenu* menu = addItemMenu(row, m_context, {Scope::Group, nameOf(m_context.world(), m_id)}, this)) {
        fillMenu(*menu);
    }
}

void GroupCard::fillMenu(QMenu& menu)
{
    const std::string name = nameOf(m_context.world(), m_id);
    menu.addAction(tr("Add a consumer"), this, [this, name] { m_context.session->perform(action::AddConsumer{name}); });
    menu.addAction(tr("Reset offsets…"), this, [this, name] { m_context.builder->resetOffsets(name); });
    if (settings().isShare) {
        addFocusCommands(menu, m_context, m_id);
        return;
    }
    menu.addAction(tr("Show where its bookmarks live"), this, [this] {
        m_context.view->set(&ViewOptions::bookmarksOf, m_id);
        m_context.view->showTab(DetailTab::OffsetsTopic);
    });
    menu.addAction(tr("Write to a new topic, in transactions"), this,
                   [this, name] { m_context.builder->addOutputTopic(name); });
    addClientCommands(menu, m_context, m_id);
    menu.addSeparator();
    addFocusCommands(menu, m_context, m_id);
}

bool GroupCard::seemsSteady(const GroupHealth& health) const
{
    return m_context.showsOnlyWhatKafkaKnows() ? health.state == GroupState::Stable : health.isSteady;
}

void GroupCard::refresh()
{
    const Colours& colours = m_context.theme.colours;
    const GroupHealth health = healthOf(m_context.world(), m_id);
    const QString state = asText(nameOf(health.state));
    m_state->setChoices({m_context.showsOnlyWhatKafkaKnows() ? state : StatusText::groupState(health), state});
    m_state->setColour(seemsSteady(health) ? colours.muted : colours.caution);
    // A rebalance must move nothing, so its row is there before it is needed.
    m_state->setVisible(!m_isCompact || isSelected() || m_context.isGuided());
    m_footer->setVisible(!m_isCompact || isSelected() || m_context.isGuided());
    showNotes(health);
}

void GroupCard::showNotes(const GroupHealth& health)
{
    const World& world = m_context.world();
    const Colours& colours = m_context.theme.colours;
    const std::optional<Outlook> ahead = m_context.shows(Control::Forecast) && !m_context.showsOnlyWhatKafkaKnows()
                                             ? m_context.session->outlook(m_id)
                                             : std::nullopt;
    const Sentence outlook = ahead ? LagText::outlook(*ahead, world, m_id, health.outcome) : Sentence();
    m_outlook->setChoices({outlook.headline, ahead ? LagText::trend(*ahead) : QString()});
    // Otherwise it is beside the group's line in the chart.
    m_outlook->setVisible(m_context.shows(Control::Forecast) && (m_context.windowParts || isSelected()));
    m_outlook->setColour(outlook.tone == Tone::Plain ? colours.muted : colours.tone(outlook.tone));

    if (health.bookmarksExpireIn) {
        const QString left = Words::duration(roundUp(*health.bookmarksExpireIn, 1s));
        m_caveat->setChoices({phrase(tr("its bookmarks expire in %1"), left), phrase(tr("expire in %1"), left)});
    } else {
        const QString hollow = LagText::hollow(hollowLag(world, m_id));
        m_caveat->setChoices(
            {hollow.isEmpty() ? QString() : phrase(tr("lag %1 includes %2"), health.lag, hollow), QString()});
    }
    // Once it has had something to say it keeps its row, so that the buttons below stay where they are.
    if (!m_caveat->text().isEmpty()
        && (m_context.isGuided() || isSelected() || health.bookmarksExpireIn
            || hollowLag(world, m_id).deleted < hollowLag(world, m_id).total())) {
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
    if (const GroupSettings* share = shareSettingsOf(m_context.world(), m_id)) {
        traits << phrase(tr("share group · locks for %1 · %2 deliveries"), Words::duration(share->lockDuration),
                         share->deliveryLimit);
    }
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
