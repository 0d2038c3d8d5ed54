#include "ui/tables/code_view.h"

#include "ui/kit/controls.h"
#include "core/views/directory.h"

#include <QClipboard>
#include <QFontDatabase>
#include <QGuiApplication>
#include <QPainter>
#include <QScrollBar>

namespace offsetlab {

CodeView::CodeView(const UiContext& context, QWidget* parent)
    : QAbstractScrollArea(parent)
    , m_context(context)
    , m_font(QFontDatabase::systemFont(QFontDatabase::FixedFont))
    , m_copy(makeQuietButton(tr("Copy program"), tr("Copy all of it, to run against a real broker")))
{
    setAccessibleName(tr("Code"));
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::TabFocus);
    m_font.setStyleStrategy(QFont::NoSubpixelAntialias);
    m_copy->setParent(viewport());
    fitText();
    connect(m_copy, &QPushButton::clicked, this,
            [this] { QGuiApplication::clipboard()->setText(JavaSource::fileOf(m_lines)); });
    connect(verticalScrollBar(), &QScrollBar::actionTriggered, this, [this] { m_follows = false; });
    connect(context.view, &ViewState::selectionChanged, this, [this] { subject(); });
}

void CodeView::refresh()
{
    const Consumer* consumer = subject();
    const QString title = consumer != nullptr ? asText(consumer->identity.name) : tr("There is no consumer yet.");
    const auto lines =
        consumer != nullptr ? JavaSource(m_context.world(), *consumer).lines() : QList<JavaSource::Line>();
    const QList<Mark> marks = consumer != nullptr ? marksOf(*consumer) : QList<Mark>();
    if (title == m_title && lines == m_lines && marks == m_marks) {
        return;
    }
    m_title = title;
    m_colour =
        consumer != nullptr ? m_context.theme.colours.group(consumer->identity.group) : m_context.theme.colours.muted;
    m_marks = marks;
    if (std::exchange(m_lines, lines) != lines) {
        m_follows = true;
        fitText();
    }
    follow();
    viewport()->update();
}

void CodeView::paintEvent(QPaintEvent* /*event*/)
{
    const Theme& theme = m_context.theme;
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), theme.colours.card);
    QRect row(0, 0, viewport()->width(), titleHeight());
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
    painter.setClipRect(viewport()->rect().adjusted(0, titleHeight(), 0, 0));
    row.setRect(0, titleHeight() - (verticalScrollBar()->value() + 1) * lineHeight(), row.width(), lineHeight());
    for (const JavaSource::Line& line : std::as_const(m_lines)) {
        row.translate(0, lineHeight());
        if (!row.intersects(viewport()->rect())) {
            continue;
        }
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
            write(end, m_font, theme.colours.muted, line.text().mid(line.code.size()));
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
         event != events.rend() && (byHand || timeOf(m_context.world()) - event->at < afterglow); ++event) {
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

// As large as lets the settings and the loop fit. The rest of the program is a scroll away.
void CodeView::fitText()
{
    const Theme& theme = m_context.theme;
    const auto extent = [&](bool centralOnly) {
        const QFontMetrics metrics(m_font);
        QSize needed(0, titleHeight());
        for (const JavaSource::Line& line : std::as_const(m_lines)) {
            if (line.isCentral || !centralOnly) {
                needed = {std::max(needed.width(), metrics.horizontalAdvance(line.text()) + theme.px(12)),
                          needed.height() + lineHeight()};
            }
        }
        return needed;
    };
    m_font.setPixelSize(theme.textPx(17));
    while (m_font.pixelSize() > theme.textPx(12) && extent(true).expandedTo(size()) != size()) {
        m_font.setPixelSize(m_font.pixelSize() - 1);
    }
    horizontalScrollBar()->setRange(0, std::max(0, extent(false).width() - viewport()->width()));
    horizontalScrollBar()->setPageStep(viewport()->width());
    verticalScrollBar()->setRange(0, std::max(0, static_cast<int>(m_lines.size()) - linesInView()));
    verticalScrollBar()->setPageStep(linesInView());
    m_copy->setVisible(!m_lines.isEmpty());
    m_copy->resize(m_copy->sizeHint().width(), titleHeight());
    m_copy->move(viewport()->width() - m_copy->width(), 0);
    follow();
}

// The loop comes first, with as many of the settings above it as there is room for.
void CodeView::follow()
{
    const auto indexWhere = [this](const auto& matches) {
        return static_cast<int>(std::ranges::find_if(std::as_const(m_lines), matches) - m_lines.cbegin());
    };
    if (!m_follows) {
        return;
    }
    const int first = indexWhere(&JavaSource::Line::isCentral);
    const auto count = static_cast<int>(std::ranges::count_if(std::as_const(m_lines), &JavaSource::Line::isCentral));
    const int poll = indexWhere([](const JavaSource::Line& line) { return line.step == JavaSource::Step::Poll; });
    int top = std::min(std::max(first, first + count - linesInView()), poll);
    if (!m_marks.isEmpty()) {
        const int lit = indexWhere([this](const JavaSource::Line& line) { return line.step == m_marks.first().step; });
        top = lit < m_lines.size() ? std::max(top, lit + 1 - linesInView()) : top;
    }
    verticalScrollBar()->setValue(top);
}

} // namespace offsetlab
