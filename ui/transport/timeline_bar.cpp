#include "ui/transport/timeline_bar.h"

#include "ui/text/time_text.h"
#include "ui/kit/controls.h"
#include "ui/kit/icons.h"

namespace offsetlab {

TimelineBar::TimelineBar(Session& session, QWidget* parent)
    : QToolBar(parent)
    , m_session(session)
    , m_stepBack(makeCommand(tr("Step back"), Qt::Key_Comma, [&session] { session.stepBack(); }))
    , m_previous(makeCommand(tr("Go to the previous mark"), Qt::SHIFT | Qt::Key_PageUp,
                             [&session] { session.goToPreviousLandmark(); }))
    , m_next(makeCommand(tr("Go to the next mark"), Qt::SHIFT | Qt::Key_PageDown,
                         [&session] { session.goToNextLandmark(); }))
    , m_start(makeCommand(tr("Go back to time 0"), Qt::CTRL | Qt::Key_Home, [&session] { session.goTo(Millis{0}); }))
    , m_present(makeCommand(tr("Return to now"), Qt::CTRL | Qt::Key_End,
                            [&session] { session.goTo(session.timeline().reached()); }))
    , m_forget(makeCommand(tr("Forget the future"), {}, [&session] { session.forgetFuture(); }))
    , m_undo(makeCommand({}, QKeySequence::Undo, [&session] { session.undo(); }))
    , m_redo(makeCommand({}, {}, [&session] { session.redo(); }))
    , m_scrubber(new Scrubber(session))
    , m_pastSign(new QToolButton)
    , m_pauseButton(new QToolButton)
    , m_pauseMenu(new QMenu(tr("Pause &on"), this))
{
    setObjectName("timeline");
    setMovable(false);
    setContextMenuPolicy(Qt::PreventContextMenu);
    m_redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});

    addSeparator();
    addActions({m_stepBack, m_previous, m_next});
    addWidget(m_scrubber);

    m_pastSign->setObjectName("past");
    m_pastSign->setProperty("look", "past");
    connect(m_pastSign, &QToolButton::clicked, m_present, &QAction::trigger);
    addWidget(m_pastSign);

    buildPauseMenu();
    m_pauseButton->setObjectName("pauseOn");
    m_pauseButton->setMenu(m_pauseMenu);
    m_pauseButton->setPopupMode(QToolButton::InstantPopup);
    addWidget(m_pauseButton);

    connect(&session, &Session::changed, this, &TimelineBar::refresh);
    connect(&session.player(), &Player::playbackChanged, this, &TimelineBar::showPauseRule);
    refresh();
    showPauseRule();
}

void TimelineBar::setTheme(const Theme& theme)
{
    const QFontMetrics text(theme.font(13, QFont::Bold));
    setIconSize({theme.px(13), theme.px(13)});
    setContentsMargins(theme.px(8), 0, theme.px(8), 0);
    m_previous->setIcon(skipIcon(theme.colours.ink, Qt::LeftArrow));
    m_next->setIcon(skipIcon(theme.colours.ink, Qt::RightArrow));
    m_scrubber->setTheme(theme);
    // Fixed widths, so that the timeline never shifts under the pointer.
    m_pastSign->setFixedWidth(text.horizontalAdvance(tr("In the past: return")) + theme.px(22));
    m_pauseButton->setFixedWidth(text.horizontalAdvance(phrase(tr("Pause before %1 ▾"), tr("rebalance")))
                                 + theme.px(16));
    for (QToolButton* button : findChildren<QToolButton*>()) {
        button->setMinimumHeight(text.height() + theme.px(8));
    }
}

QAction* TimelineBar::makeCommand(const QString& text, const QKeySequence& shortcut, const std::function<void()>& run)
{
    auto* command = new QAction(text, this);
    command->setShortcut(shortcut);
    command->setToolTip(phrase(tr("%1 (%2)"), text, shortcut.toString(QKeySequence::NativeText)));
    command->setIconVisibleInMenu(false);
    connect(command, &QAction::triggered, this, run);
    return command;
}

void TimelineBar::buildPauseMenu()
{
    using enum Cue::Kind;
    m_pauseMenu->setObjectName("switches");
    for (const auto& [kind, name] :
         {std::pair(Commit, tr("commit")), std::pair(Rebalance, tr("rebalance")), std::pair(Duplicate, tr("duplicate")),
          std::pair(Loss, tr("loss")), std::pair(Expiry, tr("expiry"))}) {
        QAction* entry = m_pauseMenu->addAction(name, this, [this, cue = kind](bool on) {
            PauseRule rule = m_session.player().pauseRule();
            if (on) {
                rule.cues.insert(cue);
            } else {
                rule.cues.erase(cue);
            }
            m_session.player().setPauseRule(rule);
        });
        entry->setCheckable(true);
        entry->setData(true);
    }
    m_pauseMenu->addSeparator();
    m_pauseMenu
        ->addAction(tr("one tick before it, to predict"), this,
                    [this](bool on) { m_session.player().setPauseRule({m_session.player().pauseRule().cues, on}); })
        ->setCheckable(true);
}

void TimelineBar::showPauseRule()
{
    QStringList chosen;
    for (const QAction* entry : m_pauseMenu->actions()) {
        if (entry->isChecked() && entry->data().toBool()) {
            chosen << entry->text();
        }
    }
    const QString what = chosen.size() == 1 ? chosen.first() : phrase(tr("%1 kinds"), chosen.size());
    const QString pattern = m_session.player().pauseRule().tickBefore ? tr("Pause before %1 ▾") : tr("Pause on %1 ▾");
    m_pauseButton->setText(chosen.isEmpty() ? tr("Pause on… ▾") : phrase(pattern, what));
    m_pauseButton->setToolTip(chosen.isEmpty() ? tr("Stop the clock when something happens") : chosen.join(tr(", ")));
}

void TimelineBar::refresh()
{
    const Timeline& timeline = m_session.timeline();
    const bool inPast = timeline.now() < timeline.reached();
    for (QAction* command : {m_stepBack, m_previous, m_start}) {
        command->setEnabled(timeline.now() > Millis{0});
    }
    for (QAction* command : {m_next, m_present, m_forget}) {
        command->setEnabled(inPast);
    }
    m_pastSign->setEnabled(inPast);
    m_pastSign->setText(inPast ? tr("In the past: return") : tr("Now"));
    m_pastSign->setToolTip(
        inPast
            ? plainToolTip(phrase(tr("Return to %1. Play shows again what was done; acting here starts a new future."),
                                  Words::clock(timeline.reached())))
            : QString());

    const auto offer = [](QAction* command, const QString& verb, const Edit* edit) {
        command->setEnabled(edit != nullptr);
        command->setText(edit != nullptr ? verb + u' ' + plainLabel(TimeText::edit(*edit).left(60)) : verb);
    };
    offer(m_undo, tr("&Undo"), timeline.nextUndo());
    offer(m_redo, tr("&Redo"), timeline.nextRedo());
}

} // namespace offsetlab
