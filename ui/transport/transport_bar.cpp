#include "ui/transport/transport_bar.h"

#include "core/views/directory.h"
#include "ui/kit/controls.h"
#include "ui/kit/icons.h"

#include <QActionGroup>

#include <array>
#include <cmath>

namespace offsetlab {
namespace {

constexpr std::array speeds{0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0, 60.0, 3600.0, 86400.0};

QString speedName(double speed)
{
    return speed < 60 ? TransportBar::tr("%1×").arg(speed)
                      : phrase(TransportBar::tr("%1/s"), Words::duration(std::chrono::seconds{qRound(speed)}));
}

/// In one unit, so that it fits the button.
QString roughSpeedName(double speed)
{
    const double units = speed < 3600 ? 60 : 3600;
    const double step = speed < 10 ? 0.1 : 1;
    return speedName(speed < 60 ? std::round(speed / step) * step : std::round(speed / units) * units);
}

QWidget* makeSpacer()
{
    auto* spacer = new QWidget;
    spacer->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    return spacer;
}

} // namespace

TransportBar::TransportBar(Session& session, ViewState& view, QWidget* parent)
    : QToolBar(parent)
    , m_session(session)
    , m_play(makeCommand(tr("Pause"), tr("Play or pause"), Qt::Key_Space))
    , m_steps{makeCommand(tr("Step tick"), tr("Pause, and move on by one tick"), Qt::Key_Period),
              makeCommand(tr("Next event"), tr("Pause, and move on to the next thing that happens"), Qt::Key_N),
              makeCommand(tr("Restart scene"),
                          tr("Back to time 0. It keeps what you built, and forgets your other clicks since opening"),
                          Qt::CTRL | Qt::Key_R)}
    , m_previousEvent(new QAction(tr("Previous event"), this))
    , m_speeds(new QMenu(tr("S&peed"), this))
    , m_speed(new QToolButton)
    , m_clock(new TextLine({}, {}))
    , m_stepMenu(new QMenu(tr("Step ▾"), this))
{
    setMovable(false);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    addAction(m_play);
    widgetForAction(m_play)->setProperty("look", "primary");
    connect(m_play, &QAction::triggered, this,
            [&session] { session.player().setPlaying(!session.player().isPlaying()); });
    connect(m_steps[0], &QAction::triggered, &session.player(), &Player::stepTick);
    connect(m_steps[1], &QAction::triggered, this,
            [&session, &view] { session.player().stepToEvent(view.options().listed); });
    connect(m_steps[2], &QAction::triggered, &session, &Session::restart);
    connect(m_previousEvent, &QAction::triggered, this,
            [&session, &view] { session.goToPreviousEvent(view.options().listed); });

    m_stepMenu->setObjectName("step");
    m_stepMenu->addActions({m_steps[0], m_steps[1], m_previousEvent, m_steps[2]});
    m_stepItem = addMenuButton(*m_stepMenu);
    buildSpeedMenu();
    attachMenu(*m_speed, *m_speeds);
    m_speed->setObjectName("speed");
    m_speedItem = addWidget(m_speed);

    m_clock->setObjectName("clock");
    m_clock->useTabularDigits();
    m_clock->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    addSeparator();
    addWidget(m_clock);
    m_gap = addWidget(makeSpacer());

    connect(&session.player(), &Player::playbackChanged, this, &TransportBar::showPlayback);
    connect(&session.player(), &Player::speedReachedChanged, this, &TransportBar::showPlayback);
    connect(&session, &Session::changed, this, &TransportBar::showTime);
    setFreedom(Freedom::Whole);
    showPlayback();
    showTime();
}

void TransportBar::fillMenu(QMenu& menu) const
{
    menu.addAction(m_play);
    menu.addActions(m_steps);
    menu.insertAction(m_steps[2], m_previousEvent);
    menu.addSeparator();
    menu.addMenu(m_speeds);
}

QAction* TransportBar::addMenuButton(QMenu& menu)
{
    auto* button = new QToolButton;
    button->setObjectName(menu.objectName());
    button->setText(menu.title().remove(u'&'));
    attachMenu(*button, menu);
    return addWidget(button);
}

void TransportBar::addSteps(const QList<QAction*>& commands, QMenu* pauseOn)
{
    m_stepMenu->addSeparator();
    m_stepMenu->addActions(commands);
    m_stepMenu->addSeparator();
    m_stepMenu->addMenu(pauseOn);
}

void TransportBar::addCentrepiece(QWidget* widget)
{
    insertWidget(m_gap, makeSpacer());
    insertWidget(m_gap, widget);
}

void TransportBar::setTheme(const Theme& theme)
{
    const QFontMetrics buttonText(theme.font(14, QFont::Medium));
    setIconSize({theme.px(14), theme.px(14)});
    // Fixed widths, so that nothing shifts when a label changes.
    widgetForAction(m_play)->setFixedWidth(buttonText.horizontalAdvance(tr("Pause")) + theme.px(44));
    m_speed->setFixedWidth(buttonText.horizontalAdvance(speedName(60)) + theme.px(42));
    m_clock->setFont(theme.font(22, QFont::Bold));
    setContentsMargins(theme.px(5), 0, theme.px(5), theme.px(2));
    m_clock->setColour(theme.colours.ink);
    m_theme = theme;
    showPlayback();
}

void TransportBar::setFreedom(Freedom freedom, bool hasClicker)
{
    for (QAction* command : {m_play, m_steps[0], m_steps[1], m_stepItem, m_speedItem}) {
        command->setVisible(freedom >= Freedom::Challenge);
    }
    m_speeds->menuAction()->setVisible(freedom >= Freedom::Challenge);
    m_steps[2]->setVisible(freedom == Freedom::Whole);
    m_previousEvent->setVisible(freedom == Freedom::Whole);
    m_previousEvent->setShortcut(hasClicker ? Qt::Key_PageUp : QKeySequence());
    m_steps[1]->setShortcuts(QList<QKeySequence>{Qt::Key_N, Qt::Key_PageDown}.mid(0, hasClicker ? 2 : 1));
}

QAction* TransportBar::makeCommand(const QString& text, const QString& tip, const QKeySequence& shortcut)
{
    auto* command = new QAction(text, this);
    command->setShortcut(shortcut);
    command->setToolTip(phrase(tr("%1 (%2)"), tip, shortcut.toString(QKeySequence::NativeText)));
    command->setIconVisibleInMenu(false);
    return command;
}

void TransportBar::buildSpeedMenu()
{
    auto* choices = new QActionGroup(this);
    for (const double speed : speeds) {
        QAction* choice =
            m_speeds->addAction(speedName(speed), this, [this, speed] { m_session.player().setSpeed(speed); });
        choice->setCheckable(true);
        choice->setData(speed);
        choices->addAction(choice);
    }
    m_speeds->addSeparator();
    m_speeds->addAction(tr("Slower"), Qt::Key_BracketLeft, this, [this] { stepSpeed(-1); });
    m_speeds->addAction(tr("Faster"), Qt::Key_BracketRight, this, [this] { stepSpeed(1); });
}

void TransportBar::stepSpeed(int notches)
{
    const std::ptrdiff_t next = std::ranges::lower_bound(speeds, m_session.player().speed()) - speeds.begin() + notches;
    if (next >= 0 && next < std::ssize(speeds)) {
        m_session.player().setSpeed(speeds.at(static_cast<std::size_t>(next)));
    }
}

void TransportBar::showPlayback()
{
    const QColor ink = m_theme.colours.card;
    m_play->setText(m_session.player().isPlaying() ? tr("Pause") : tr("Play"));
    m_play->setIcon(m_session.player().isPlaying() ? pauseIcon(ink) : playIcon(ink));
    const std::optional<double> reached = m_session.player().speedReached();
    m_speed->setText(reached ? u'≈' + roughSpeedName(*reached)
                             : speedName(m_session.player().speed()) + QStringLiteral(" ▾"));
    m_speed->setToolTip(reached ? phrase(tr("This computer reaches about %1 of the %2 asked for"),
                                         roughSpeedName(*reached), speedName(m_session.player().speed()))
                                : tr("Speed"));
    for (QAction* choice : m_speeds->actions()) {
        choice->setChecked(choice->data() == m_session.player().speed());
    }
}

void TransportBar::showTime()
{
    const Millis now = timeOf(m_session.world());
    m_clock->setText(Words::clock(now));
    m_clock->reserveFor(QString(m_clock->text().size(), u'0'));
    m_clock->setToolTip(phrase(tr("tick %1"), now / m_session.timeline().scenario().run.tick));
}

} // namespace offsetlab
