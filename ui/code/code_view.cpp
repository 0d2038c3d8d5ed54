#include "ui/code/code_view.h"

#include <QFontDatabase>
#include <QPainter>
#include <QScrollBar>

namespace offsetlab {
namespace {

bool sendsPoison(const Timeline& timeline)
{
    return std::ranges::any_of(timeline.actions(), [](const TimedAction& each) {
        const auto* produce = std::get_if<action::Produce>(&each.action);
        return produce != nullptr && produce->poison;
    });
}

QString textOf(const JavaSource::Line& line)
{
    return line.comment.isEmpty() ? line.code : line.code + (line.code.isEmpty() ? "// " : "  // ") + line.comment;
}

} // namespace

CodeView::CodeView(const UiContext& context, QWidget* parent)
    : QAbstractScrollArea(parent)
    , m_context(context)
    , m_font(QFontDatabase::systemFont(QFontDatabase::FixedFont))
{
    setAccessibleName(tr("Code"));
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::TabFocus);
    m_font.setStyleStrategy(QFont::NoSubpixelAntialias);
    fitText();
    connect(context.view, &ViewState::selectionChanged, this, [this] { subject(); });
}

void CodeView::refresh()
{
    const Consumer* consumer = subject();
    const QString title = consumer != nullptr ? asText(consumer->identity.name) : tr("There is no consumer yet.");
    const auto lines =
        consumer != nullptr
            ? JavaSource(m_context.world(), *consumer, sendsPoison(m_context.session->timeline())).lines()
            : QList<JavaSource::Line>();
    const QList<Mark> marks = consumer != nullptr ? marksOf(*consumer) : QList<Mark>();
    if (title == m_title && lines == m_lines && marks == m_marks) {
        return;
    }
    m_title = title;
    m_colour =
        consumer != nullptr ? m_context.theme.colours.group(consumer->identity.group) : m_context.theme.colours.muted;
    m_marks = marks;
    if (std::exchange(m_lines, lines) != lines) {
        fitText();
    }
    if (const auto lit = std::ranges::find(lines, marks.value(0).step, &JavaSource::Line::step);
        !marks.isEmpty() && lit != lines.end()) {
        const int bottom = static_cast<int>(lit - lines.begin() + 2) * lineHeight();
        verticalScrollBar()->setValue(
            std::min(std::max(verticalScrollBar()->value(), bottom - viewport()->height()), bottom - lineHeight()));
    }
    viewport()->update();
}

void CodeView::paintEvent(QPaintEvent* /*event*/)
{
    const Theme& theme = m_context.theme;
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), theme.colours.card);
    QRect row(0, -verticalScrollBar()->value(), viewport()->width(), lineHeight());
    const auto write = [&](int x, const QFont& font, const QColor& colour, const QString& text) {
        painter.setFont(font);
        painter.setPen(colour);
        painter.drawText(row.translated(x, 0), Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextDontClip, text);
        return x + painter.fontMetrics().horizontalAdvance(text);
    };
    const int titleEnd = write(0, theme.font(13, QFont::Bold), m_colour, m_title);
    if (m_context.world().consumers().size() > 1) {
        write(titleEnd + theme.px(10), theme.font(12), theme.colours.muted,
              tr("Click another consumer to see its code."));
    }
    for (const JavaSource::Line& line : std::as_const(m_lines)) {
        row.translate(0, lineHeight());
        const auto mark = std::ranges::find(std::as_const(m_marks), line.step, &Mark::step);
        const bool isMarked = mark != m_marks.cend();
        const QColor colour = isMarked && mark->isCrash ? theme.colours.harm : m_colour;
        if (isMarked) {
            painter.fillRect(row, withAlpha(colour, 0.14));
            painter.fillRect(QRect(row.topLeft(), QSize(theme.px(4), row.height())), colour);
        }
        const int end = write(theme.px(9) - horizontalScrollBar()->value(), m_font, theme.colours.ink, line.code);
        if (isMarked) {
            write(end + theme.px(12), theme.font(13, QFont::Bold), colour, mark->note);
        } else {
            write(end, m_font, theme.colours.muted, textOf(line).mid(line.code.size()));
        }
    }
}

void CodeView::resizeEvent(QResizeEvent* /*event*/)
{
    fitText();
}

const Consumer* CodeView::subject()
{
    const std::vector<Consumer>& all = m_context.world().consumers();
    if (const auto* selected = m_context.view->selected<ConsumerId>()) {
        m_consumer = *selected;
    }
    if (m_consumer && indexOf(*m_consumer) < all.size() && !all[indexOf(*m_consumer)].removed) {
        return &all[indexOf(*m_consumer)];
    }
    const auto first = std::ranges::find(all, false, &Consumer::removed);
    return first == all.end() ? nullptr : &*first;
}

QList<CodeView::Mark> CodeView::marksOf(const Consumer& consumer) const
{
    if (!consumer.process) {
        const JavaSource::Step step = consumer.endedInHandler ? JavaSource::Step::Handle : JavaSource::Step::Poll;
        if (consumer.failure) {
            return {{step, phrase(tr("× threw %1"), nameOf(consumer.failure->exception)), true}};
        }
        return consumer.exit == Consumer::Exit::Crashed ? QList<Mark>{{step, tr("× crashed here"), true}}
                                                        : QList<Mark>();
    }
    const PollLoop& loop = *consumer.process;
    const std::optional<JavaSource::Step> latest = latestStep(consumer);
    if (consumer.settings.commit == CommitMode::ByHand) {
        return latest ? QList<Mark>{{*latest, tr("← its last step")}} : QList<Mark>();
    }
    QList<Mark> marks;
    if (latest == JavaSource::Step::Commit) {
        marks.append({consumer.settings.commit == CommitMode::Auto ? JavaSource::Step::Poll : JavaSource::Step::Commit,
                      tr("← just committed")});
    }
    QStringList inHand;
    for (const WorkQueue::Job& job : loop.work().inHand()) {
        inHand << phrase(tr("%1:%2"), Words::partition(m_context.world(), job.input.partition),
                         job.input.record.offset);
    }
    if (loop.isBusy()) {
        marks.append(
            {JavaSource::Step::Handle, phrase(loop.isFrozen() ? tr("← hangs %1") : tr("← %1"), Words::list(inHand))});
    }
    if (!loop.isBusy() || loop.hasWorkers()) {
        marks.append({JavaSource::Step::Poll, loop.client().membership().isJoining() ? tr("← waits for the rebalance")
                                                                                     : tr("← waits for records")});
    }
    return marks;
}

/// A commit takes no time, so it counts as the latest step for long enough to be seen.
std::optional<JavaSource::Step> CodeView::latestStep(const Consumer& consumer) const
{
    constexpr Millis afterglow{300};
    const bool byHand = consumer.settings.commit == CommitMode::ByHand;
    const std::deque<Event>& events = m_context.session->timeline().history().events(Importance::Routine).events();
    for (auto event = events.rbegin();
         event != events.rend() && (byHand || m_context.world().now() - event->at < afterglow); ++event) {
        const auto isIts = [&]<typename Kind>(const Kind* body) {
            return body != nullptr && body->consumer == consumer.identity.id;
        };
        if (isIts(std::get_if<event::Committed>(&event->body))) {
            return JavaSource::Step::Commit;
        }
        if (byHand && isIts(std::get_if<event::Processed>(&event->body))) {
            return JavaSource::Step::Handle;
        }
        if (byHand && isIts(std::get_if<event::Polled>(&event->body))) {
            return JavaSource::Step::Poll;
        }
    }
    return std::nullopt;
}

// As large as fits. Only below the theme's smallest size does it scroll.
void CodeView::fitText()
{
    const Theme& theme = m_context.theme;
    const auto extent = [&](bool withComments) {
        int widest = 0;
        for (const JavaSource::Line& line : std::as_const(m_lines)) {
            widest = std::max(widest, QFontMetrics(m_font).horizontalAdvance(withComments ? textOf(line) : line.code));
        }
        return QSize(widest + theme.px(12), lineHeight() * (static_cast<int>(m_lines.size()) + 1));
    };
    m_font.setPixelSize(theme.textPx(17));
    while (m_font.pixelSize() > theme.textPx(12) && extent(true).expandedTo(size()) != size()) {
        m_font.setPixelSize(m_font.pixelSize() - 1);
    }
    const QSize excess = (extent(false) - viewport()->size()).expandedTo({0, 0});
    horizontalScrollBar()->setRange(0, excess.width());
    verticalScrollBar()->setRange(0, excess.height());
    horizontalScrollBar()->setPageStep(viewport()->width());
    verticalScrollBar()->setPageStep(viewport()->height());
    verticalScrollBar()->setSingleStep(lineHeight());
}

} // namespace offsetlab
