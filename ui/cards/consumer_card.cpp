#include "ui/cards/consumer_card.h"

#include "core/views/consumer_memory.h"
#include "core/views/directory.h"
#include "ui/kit/controls.h"
#include "ui/session/part_tag.h"
#include "ui/text/status_text.h"

#include <QBoxLayout>
#include <QContextMenuEvent>
#include <QKeyEvent>
#include <QMouseEvent>
#include <QPainter>

namespace offsetlab {

ConsumerCard::ConsumerCard(const UiContext& context, ConsumerId consumer, Width width, QWidget* parent)
    : QWidget(parent)
    , m_context(context)
    , m_id(consumer)
    , m_width(width)
    , m_ring(new TimerRing(context.theme))
    , m_status(new TextLine(context.theme.font(12.5), context.theme.colours.muted))
    , m_stop(makeQuietButton(tr("Stop"), tr("Close cleanly: tell the broker, and with auto-commit, commit first")))
    , m_power(makeButton({}, tr("Crash kills the process without a word. Restart begins a new one.")))

{
    const Theme& theme = context.theme;
    const std::string name = nameOf(context.world(), consumer);
    setAccessibleName(asText(name));
    setFocusPolicy(Qt::TabFocus);
    setTag(this, tagOf(Spot::Kind::Consumer, name));
    setTag(m_power, tagOf(action::Crash{name}));
    setTag(m_stop, tagOf(action::Stop{name}));
    m_stop->setAccessibleDescription(asText(name));
    m_power->setAccessibleDescription(asText(name));
    m_status->setObjectName("status");

    // As wide as its longest label, so that the second click lands where the first did.
    m_power->setFixedWidth(QFontMetrics(theme.font(14, QFont::Medium)).horizontalAdvance(tr("Restart")) + theme.px(22));
    connect(m_power, &QPushButton::clicked, this, [this, name] {
        m_context.session->perform(isRunning(m_context.world(), m_id) ? Action(action::Crash{name})
                                                                      : action::Start{name});
    });
    connect(m_stop, &QPushButton::clicked, this, [this, name] { m_context.session->perform(action::Stop{name}); });

    auto* top = new QHBoxLayout;
    top->setSpacing(theme.px(6));
    top->addWidget(m_ring);
    auto* title = new TextLine(theme.font(15, QFont::DemiBold), theme.colours.ink, asText(name));
    title->elideInMiddle();
    top->addWidget(title, 1);
    if (QMenu* menu = addItemMenu(*top, context, {Scope::Consumer, name})) {
        fillMenu(*menu);
    }
    top->addWidget(m_stop);
    top->addWidget(m_power);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(theme.px(8), theme.px(4), theme.px(6), theme.px(4));
    layout->setSpacing(0);
    layout->addLayout(top);
    layout->addWidget(m_status);

    context.keepFresh(this, &ConsumerCard::refresh);
    connect(context.view, &ViewState::selectionChanged, this, qOverload<>(&QWidget::update));
    refresh();
}

void ConsumerCard::paintEvent(QPaintEvent* /*event*/)
{
    const Colours& colours = m_context.theme.colours;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(m_dead ? colours.harmFill : colours.inset);
    painter.setPen(m_dead ? colours.harmBorder : colours.border);
    if (m_context.view->selection() == Selection(m_id)) {
        painter.setPen(QPen(colours.group(groupOf(m_context.world(), m_id)), 2));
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

void ConsumerCard::keyPressEvent(QKeyEvent* event)
{
    if (hasFocus() && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        m_context.view->toggle(m_id);
    } else {
        event->ignore();
    }
}

// The only way to these while presenting, when the card has no menu button.
void ConsumerCard::contextMenuEvent(QContextMenuEvent* event)
{
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (!m_context.windowParts) {
        fillMenu(*menu);
        menu->addSeparator();
    }
    if (m_context.help != nullptr) {
        m_context.help->addTerms(*menu, tr("consumer, timer, crash, %1").arg(status()));
    }
    menu->popup(event->globalPos());
}

void ConsumerCard::fillMenu(QMenu& menu)
{
    using namespace std::chrono_literals;
    const auto freeze = [this](Millis duration) {
        m_context.session->perform(action::Freeze{nameOf(m_context.world(), m_id), duration});
    };
    const QList<QAction*> freezes{menu.addAction(tr("Freeze for 5 s"), this, [freeze] { freeze(5s); }),
                                  menu.addAction(tr("Freeze past max.poll.interval.ms"), this, [this, freeze] {
                                      freeze(settingsOf(m_context.world(), m_id).maxPollInterval + 5s);
                                  })};
    connect(&menu, &QMenu::aboutToShow, this, [this, freezes] {
        freezes.last()->setText(phrase(tr("Freeze past max.poll.interval.ms (%1)"),
                                       Words::duration(settingsOf(m_context.world(), m_id).maxPollInterval)));
        for (QAction* entry : freezes) {
            entry->setEnabled(isRunning(m_context.world(), m_id));
        }
    });
    if (m_width == Width::Full) {
        menu.addAction(tr("Show its code"), this, [this] {
            m_context.view->select(m_id);
            m_context.view->set(&ViewOptions::tab, DetailTab::Code);
        });
    }
}

void ConsumerCard::addSteps()
{
    m_steps = new QWidget;
    layout()->addWidget(m_steps);
    auto* row = new QHBoxLayout(m_steps);
    row->setContentsMargins(0, m_context.theme.px(5), 0, m_context.theme.px(3));
    row->setSpacing(m_context.theme.px(5));
    QWidget* previous = m_power;
    const auto addStep = [&](const QString& label, const QString& tip, const Action& action) {
        QPushButton* button = makeButton(label, tip);
        setTag(button, tagOf(action));
        connect(button, &QPushButton::clicked, this, [this, action] { m_context.session->perform(action); });
        row->addWidget(button);
        setTabOrder(std::exchange(previous, button), button);
        return button;
    };
    const std::string& name = nameOf(m_context.world(), m_id);
    addStep(tr("Poll"), tr("Take the next records, and move the position past them"), action::Poll{name});
    m_process = addStep(tr("Process"), tr("Handle one polled record"), action::Process{name});
    addStep(tr("Commit"), tr("Store the position as the group's bookmark"), action::Commit{name});
}

QString ConsumerCard::status() const
{
    return m_crashGoesUnsaid ? phrase(tr("crashed · %1"), m_status->text()) : m_status->text();
}

void ConsumerCard::refresh()
{
    const World& world = m_context.world();
    const ConsumerMemory memory = memoryOf(world, m_id);
    const ConsumerStatus status = consumerStatus(world, m_id);
    const Colours& colours = m_context.theme.colours;
    const bool running = memory.isRunning;
    const bool dead = memory.isDead();
    if (std::exchange(m_dead, dead) != dead) {
        update();
    }
    m_crashGoesUnsaid = memory.thrown || (memory.hasCrashed && status.timer && !status.partitions.empty());

    m_ring->setTimer(status.timer, dead ? colours.harm : colours.group(groupOf(world, m_id)));
    m_status->setText(StatusText::consumer(world, m_id, status));
    m_status->setColour(dead ? colours.harm : colours.muted);

    const QString revive = dead ? tr("Restart") : tr("Start");
    m_power->setText(running ? tr("Crash") : revive);
    m_power->setVisible(m_context.shows(Control::Crash) || (!running && m_context.shows(Control::Stop)));
    m_stop->setVisible(running && m_width == Width::Full && m_context.shows(Control::Stop));
    const bool byHand = settingsOf(world, m_id).commitPolicy().isByHand && m_context.shows(Control::ByHand);
    if (byHand && m_steps == nullptr) {
        addSteps();
    }
    if (m_steps != nullptr) {
        m_steps->setVisible(byHand);
        m_steps->setEnabled(running);
        m_process->setEnabled(status.held > 0);
    }
}

} // namespace offsetlab
