#include "ui/transport/timeline_bar.h"

#include "ui/kit/controls.h"
#include "ui/text/time_text.h"

namespace offsetlab {
namespace {

struct PauseChoice {
    Cue::Kind cue;
    QString name;
    // What the button says when this is the only one chosen.
    QString on;
    QString before;
};

std::vector<PauseChoice> pauseChoices()
{
    using enum Cue::Kind;
    return {
        {Commit, TimelineBar::tr("commit"), TimelineBar::tr("Pause on commit ▾"),
         TimelineBar::tr("Pause before commit ▾")},
        {Rebalance, TimelineBar::tr("rebalance"), TimelineBar::tr("Pause on rebalance ▾"),
         TimelineBar::tr("Pause before rebalance ▾")},
        {Duplicate, TimelineBar::tr("duplicate"), TimelineBar::tr("Pause on duplicate ▾"),
         TimelineBar::tr("Pause before duplicate ▾")},
        {Loss, TimelineBar::tr("loss"), TimelineBar::tr("Pause on loss ▾"), TimelineBar::tr("Pause before loss ▾")},
        {Expiry, TimelineBar::tr("expiry"), TimelineBar::tr("Pause on expiry ▾"),
         TimelineBar::tr("Pause before expiry ▾")},
    };
}

} // namespace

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
    addWidget(m_scrubber);

    m_pastSign->setObjectName("past");
    m_pastSign->setProperty("look", "past");
    connect(m_pastSign, &QToolButton::clicked, this, [&session] {
        const Timeline& timeline = session.timeline();
        session.goTo(timeline.destination() ? timeline.now() : timeline.reached());
    });
    addWidget(m_pastSign);

    buildPauseMenu();
    m_pauseButton->setObjectName("pauseOn");
    attachMenu(*m_pauseButton, *m_pauseMenu);
    m_pauseItem = addWidget(m_pauseButton);

    connect(&session, &Session::changed, this, &TimelineBar::refresh);
    connect(&session.player(), &Player::playbackChanged, this, &TimelineBar::showPauseRule);
    refresh();
    showPauseRule();
}

void TimelineBar::setTheme(const Theme& theme)
{
    const QFontMetrics text(theme.font(13, QFont::Bold));
    setContentsMargins(theme.px(8), 0, theme.px(8), 0);
    m_scrubber->setTheme(theme);
    // Fixed widths, so that the timeline never shifts under the pointer.
    m_pastSign->setFixedWidth(text.horizontalAdvance(tr("In the past: return")) + theme.px(22));
    m_pauseButton->setFixedWidth(text.horizontalAdvance(tr("Pause before rebalance ▾")) + theme.px(16));
    for (QToolButton* button : findChildren<QToolButton*>()) {
        button->setMinimumHeight(text.height() + theme.px(8));
    }
}

QAction* TimelineBar::makeCommand(const QString& text, const QKeySequence& shortcut, const std::function<void()>& run)
{
    auto* command = new QAction(text, this);
    command->setShortcut(shortcut);
    command->setToolTip(phrase(tr("%1 (%2)"), text, shortcut.toString(QKeySequence::NativeText)));
    connect(command, &QAction::triggered, this, run);
    return command;
}

void TimelineBar::buildPauseMenu()
{
    m_pauseMenu->setObjectName("switches");
    for (const PauseChoice& choice : pauseChoices()) {
        QAction* entry = m_pauseMenu->addAction(choice.name, this, [this, cue = choice.cue](bool on) {
            PauseRule rule = m_session.player().pauseRule();
            if (on) {
                rule.cues.insert(cue);
            } else {
                rule.cues.erase(cue);
            }
            m_session.player().setPauseRule(rule);
        });
        entry->setCheckable(true);
    }
    m_pauseMenu->addSeparator();
    m_pauseMenu
        ->addAction(tr("one tick before it, to predict"), this,
                    [this](bool on) { m_session.player().setPauseRule({m_session.player().pauseRule().cues, on}); })
        ->setCheckable(true);
}

void TimelineBar::showPauseRule()
{
    const PauseRule& rule = m_session.player().pauseRule();
    QStringList chosen;
    QString text;
    for (const PauseChoice& choice : pauseChoices()) {
        if (rule.cues.contains(choice.cue)) {
            chosen << choice.name;
            text = rule.tickBefore ? choice.before : choice.on;
        }
    }
    const QString several = rule.tickBefore ? tr("Pause before %1 kinds ▾") : tr("Pause on %1 kinds ▾");
    m_pauseButton->setText(chosen.size() > 1 ? phrase(several, chosen.size()) : text);
    m_pauseButton->setToolTip(chosen.join(tr(", ")));
    m_pauseItem->setVisible(!chosen.isEmpty());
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
    m_pastSign->setEnabled(inPast || timeline.destination());
    if (const std::optional<Millis> destination = timeline.destination()) {
        m_pastSign->setText(tr("Stop here"));
        m_pastSign->setToolTip(plainToolTip(
            phrase(tr("Give up going to %1, and stay where the clock has got to."), Words::clock(*destination))));
    } else if (inPast) {
        m_pastSign->setText(tr("In the past: return"));
        m_pastSign->setToolTip(
            plainToolTip(phrase(tr("Return to %1. Play shows again what was done; acting here starts a new future."),
                                Words::clock(timeline.reached()))));
    } else {
        m_pastSign->setText(tr("Now"));
        m_pastSign->setToolTip({});
    }

    const auto offer = [](QAction* command, const QString& bare, const QString& pattern, const Edit* edit) {
        command->setEnabled(edit != nullptr);
        command->setText(edit != nullptr ? phrase(pattern, plainLabel(TimeText::edit(*edit).left(60))) : bare);
    };
    offer(m_undo, tr("&Undo"), tr("&Undo %1"), timeline.nextUndo());
    offer(m_redo, tr("&Redo"), tr("&Redo %1"), timeline.nextRedo());
}

} // namespace offsetlab
