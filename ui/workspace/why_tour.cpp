#include "ui/workspace/why_tour.h"

#include "core/timeline/causes.h"
#include "core/views/directory.h"
#include "ui/kit/controls.h"
#include "ui/session/job_dialog.h"
#include "ui/stage/stage_hit.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QPointer>

namespace offsetlab {

WhyTour::WhyTour(const UiContext& context, QWidget* parent)
    : QFrame(parent)
    , m_context(context)
    , m_question(new TextLine({}, {}))
    , m_progress(new TextLine({}, {}))
    , m_back(makeButton(tr("Back")))
    , m_next(makeButton(tr("Next")))
    , m_leave(makeButton(tr("Return"), tr("Back to the moment at which you asked (Esc)")))
{
    setObjectName("popover");
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Preferred);
    m_question->setObjectName("question");
    m_progress->setObjectName("progress");
    auto* lines = new QVBoxLayout;
    lines->setSpacing(0);
    lines->addWidget(m_question);
    lines->addWidget(m_progress);
    auto* row = new QHBoxLayout(this);
    row->addLayout(lines);
    for (QPushButton* button : {m_back, m_next, m_leave}) {
        row->addWidget(button);
    }
    connect(m_back, &QPushButton::clicked, this, [this] { showStep(m_step - 1); });
    connect(m_next, &QPushButton::clicked, this,
            [this] { m_step + 1 < m_steps.size() ? showStep(m_step + 1) : finish(); });
    connect(m_leave, &QPushButton::clicked, this, &WhyTour::finish);

    connect(context.view, &ViewState::explanationWanted, this, &WhyTour::ask);
    connect(context.view, &ViewState::optionsChanged, this, [this] {
        if (m_departure && isVisible() && m_context.view->options().view != StageView::CloseUp) {
            m_departure->view = m_context.view->options().view;
            finish();
        }
    });
    connect(context.session, &Session::jumped, this, &WhyTour::markRecord);
    connect(context.session, &Session::edited, this, &WhyTour::abandon);
    connect(&context.session->player(), &Player::playbackChanged, this, [this] {
        if (isVisible() && m_context.session->player().isPlaying()) {
            abandon();
        }
    });
    setTheme(context.theme);
    hide();
}

void WhyTour::setTheme(const Theme& theme)
{
    layout()->setContentsMargins(theme.px(14), theme.px(2), theme.px(8), theme.px(2));
    layout()->setSpacing(theme.px(6));
    m_question->setFont(theme.font(14, QFont::Bold));
    m_progress->setFont(theme.font(12));
    for (TextLine* line : {m_question, m_progress}) {
        line->setColour(theme.colours.card);
    }
}

// While it shows, Esc is its own, wherever the keyboard is.
bool WhyTour::eventFilter(QObject* /*watched*/, QEvent* event)
{
    const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
    if (!m_departure || !isKey || static_cast<QKeyEvent*>(event)->key() != Qt::Key_Escape) {
        return false;
    }
    event->accept();
    if (event->type() == QEvent::KeyPress) {
        finish();
    }
    return true;
}

void WhyTour::ask(GroupId group, PartitionOffset record, Mishap mishap)
{
    Session& session = *m_context.session;
    const Departure departure = m_departure.value_or(
        Departure{session.timeline().now(), session.player().isPlaying(), m_context.view->options().view});
    session.player().setPlaying(false);
    const QString question = phrase(
        mishap == Mishap::Repeat ? tr("Why was record %1 repeated?") : tr("Why was record %1 lost?"), record.offset);
    const auto begin = [this, self = QPointer(this), departure, group, record, question](std::vector<Event> causes) {
        if (!self || !exists(m_context.world(), group)) {
            return;
        }
        if (causes.empty()) {
            m_context.session->announce({question, tr("The group was already past it when it was written.")});
            return;
        }
        m_steps = std::move(causes);
        m_record = record;
        m_question->setText(question);
        m_question->reserveFor(question);
        m_context.view->select({});
        m_context.view->setFocus({group, record.partition});
        m_context.view->showView(StageView::CloseUp);
        m_departure = departure;
        window()->installEventFilter(this);
        show();
        showStep(0);
        m_next->setFocus();
    };
    JobDialog::run(window(), tr("Finding out why…"), causesOf(session.timeline(), group, record, mishap), begin);
}

void WhyTour::showStep(std::size_t index)
{
    m_step = index;
    m_progress->setText(phrase(tr("step %1 of %2, at %3"), static_cast<std::int64_t>(index) + 1, std::ssize(m_steps),
                               Words::clock(m_steps.at(index).at)));
    m_progress->reserveFor(m_progress->text());
    if (index == 0 && m_back->hasFocus()) {
        m_next->setFocus();
    }
    m_back->setEnabled(index > 0);
    m_context.session->showUpTo(m_steps.at(index));
}

void WhyTour::markRecord()
{
    const World& world = m_context.world();
    if (m_departure && exists(world, m_record.partition)
        && m_record.offset < offsetsOf(world, m_record.partition).end) {
        m_context.view->select(recordAt(world, m_record));
    }
}

void WhyTour::finish()
{
    const std::optional<Departure> departure = m_departure;
    abandon();
    if (departure) {
        m_context.view->select({});
        m_context.view->showView(departure->view);
        m_context.session->returnTo(departure->time, departure->wasPlaying);
    }
}

void WhyTour::abandon()
{
    m_departure.reset();
    hide();
}

} // namespace offsetlab
