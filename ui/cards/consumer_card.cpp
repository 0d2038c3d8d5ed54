#include "ui/cards/consumer_card.h"

#include "core/views/consumer_memory.h"
#include "core/views/directory.h"
#include "core/views/real_clients.h"
#include "ui/cards/client_commands.h"
#include "ui/cards/loop_steps.h"
#include "ui/cards/memory_tiles.h"
#include "ui/kit/controls.h"
#include "ui/session/part_tag.h"
#include "ui/session/scene_controls.h"

#include <QBoxLayout>
#include <QContextMenuEvent>
#include <QKeyEvent>
#include <QMouseEvent>
#include <QPainter>

namespace offsetlab {

ConsumerCard::ConsumerCard(const UiContext& context, ConsumerId consumer, Form form, QWidget* parent)
    : QWidget(parent)
    , m_context(context)
    , m_id(consumer)
    , m_status(new ConsumerStatusLine(context, consumer))
    , m_power(makePowerButton(context, consumer))
{
    const Theme& theme = context.theme;
    const std::string name = nameOf(context.world(), consumer);
    setAccessibleName(asText(name));
    setFocusPolicy(Qt::TabFocus);
    setTag(this, tagOf(Spot::Kind::Consumer, name));

    auto* top = new QHBoxLayout;
    top->setSpacing(theme.px(4));
    auto* title = new TextLine(theme.font(15, QFont::DemiBold), theme.colours.ink, asText(name));
    title->elideInMiddle();
    top->addWidget(title);
    if (form == Form::Compact) {
        m_power->setProperty("look", "slim");
        top->addWidget(new MemoryTiles(context, consumer, false), 1);
    } else {
        top->addStretch();
    }
    if (QMenu* menu = addItemMenu(*top, context, {Scope::Consumer, name}, this)) {
        addConsumerCommands(*menu, context, consumer);
    }
    if (context.windowParts) {
        top->addWidget(makeStopButton(context, consumer));
    }
    top->addWidget(m_power);

    auto* layout = new QVBoxLayout(this);
    const int margin = theme.px(form == Form::Compact ? 2 : 4);
    layout->setContentsMargins(theme.px(8), margin, theme.px(5), margin);
    layout->setSpacing(form == Form::Roomy ? theme.px(2) : 0);
    layout->addLayout(top);
    if (form == Form::Roomy) {
        layout->addWidget(new MemoryTiles(context, consumer, true));
    }
    layout->addWidget(m_status);

    context.keepFresh(this, &ConsumerCard::refresh);
    connect(context.view, &ViewState::optionsChanged, this, &ConsumerCard::refresh);
    connect(context.view, &ViewState::selectionChanged, this, qOverload<>(&QWidget::update));
    refresh();
}

void ConsumerCard::paintEvent(QPaintEvent* /*event*/)
{
    const Colours& colours = m_context.theme.colours;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(m_dead ? colours.harmFill : colours.card);
    painter.setPen(m_dead ? colours.harm : colours.border);
    if (m_context.view->selection() == Selection(m_id)) {
        painter.setPen(QPen(m_context.colourOf(groupOf(m_context.world(), m_id)), 2));
    }
    if (hasFocus()) {
        painter.setPen(QPen(colours.ink, 2, Qt::DotLine));
    }
    const double inset = painter.pen().widthF() / 2;
    painter.drawRoundedRect(QRectF(rect()).adjusted(inset, inset, -inset, -inset), m_context.theme.px(7),
                            m_context.theme.px(7));
}

void ConsumerCard::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton) {
        m_context.view->toggle(m_id);
    }
}

void ConsumerCard::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton && m_context.hasViews) {
        m_context.view->select(m_id);
        m_context.view->showView(StageView::CloseUp);
    }
}

void ConsumerCard::keyPressEvent(QKeyEvent* event)
{
    if (hasFocus() && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        m_context.view->toggle(m_id);
    } else {
        event->ignore();
    }
}

void ConsumerCard::contextMenuEvent(QContextMenuEvent* event)
{
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (!m_context.windowParts && !isReal(m_context.world(), m_id)) {
        addConsumerCommands(*menu, m_context, m_id);
        menu->addSeparator();
    }
    if (m_context.help != nullptr) {
        m_context.help->addTerms(*menu, tr("consumer, timer, crash, %1").arg(spoken()));
    }
    menu->popup(event->globalPos());
}

void ConsumerCard::addSteps()
{
    m_steps = new LoopSteps(m_context, [this] { return std::optional(m_id); }, LoopSteps::Labels::Plain, this);
    auto* row = new QHBoxLayout;
    row->setSpacing(m_context.theme.px(5));
    QWidget* previous = m_power;
    for (const LoopStep step : {LoopStep::Poll, LoopStep::Handle, LoopStep::Commit}) {
        row->addWidget(m_steps->button(step));
    }
    qobject_cast<QBoxLayout*>(layout())->addLayout(row);
    for (const LoopStep step : {LoopStep::Poll, LoopStep::Handle, LoopStep::Commit}) {
        setTabOrder(std::exchange(previous, m_steps->button(step)), m_steps->button(step));
    }
}

void ConsumerCard::refresh()
{
    const World& world = m_context.world();
    const bool dead = memoryOf(world, m_id).isDead() && !m_context.showsOnlyWhatKafkaKnows();
    if (std::exchange(m_dead, dead) != dead) {
        update();
    }
    const bool byHand =
        settingsOf(world, m_id).commitPolicy().isByHand && m_context.shows(Control::ByHand) && !isReal(world, m_id);
    if (byHand && m_steps == nullptr) {
        addSteps();
    }
    if (m_steps != nullptr) {
        m_steps->setVisible(byHand);
    }
}

void addConsumerCommands(QMenu& menu, const UiContext& context, ConsumerId consumer)
{
    using namespace std::chrono_literals;
    const std::string name = nameOf(context.world(), consumer);
    const auto limit = [context, consumer] { return settingsOf(context.world(), consumer).maxPollInterval; };
    Session* run = context.session;
    const QList<QAction*> whileRunning{
        menu.addAction(ConsumerCard::tr("Stop"), &menu, [=] { run->perform(action::Stop{name}); }),
        menu.addAction(ConsumerCard::tr("Freeze for 5 s"), &menu, [=] { run->perform(action::Freeze{name, 5s}); }),
        menu.addAction(ConsumerCard::tr("Freeze past max.poll.interval.ms"), &menu,
                       [=] { run->perform(action::Freeze{name, limit() + 5s}); })};
    QObject::connect(&menu, &QMenu::aboutToShow, &menu, [=] {
        whileRunning.last()->setText(
            phrase(ConsumerCard::tr("Freeze past max.poll.interval.ms (%1)"), Words::duration(limit())));
        for (QAction* entry : whileRunning) {
            entry->setEnabled(isRunning(run->world(), consumer));
        }
    });
    addClientCommands(menu, context, consumer);
    if (context.hasViews) {
        menu.addAction(ConsumerCard::tr("Show its code"), &menu, [view = context.view, consumer] {
            view->select(consumer);
            view->showTab(DetailTab::Code);
        });
    }
}

} // namespace offsetlab
