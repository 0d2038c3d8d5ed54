#include "ui/tables/code_view.h"

#include "core/views/consumer_memory.h"
#include "core/views/directory.h"
#include "core/views/real_clients.h"
#include "ui/kit/controls.h"
#include "ui/text/fonts.h"
#include "ui/text/words.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QPainter>
#include <QScrollBar>

namespace offsetlab {
namespace {

JavaSource::Step lineOf(LoopStep step)
{
    switch (step) {
    case LoopStep::Poll: return JavaSource::Step::Poll;
    case LoopStep::Handle: return JavaSource::Step::Handle;
    case LoopStep::Commit: return JavaSource::Step::Commit;
    case LoopStep::None: break;
    }
    return JavaSource::Step::None;
}

} // namespace

CodeView::CodeView(UiContext context, QWidget* parent)
    : QAbstractScrollArea(parent)
    , m_context(std::move(context))
    , m_font(codeFont())
    , m_copy(makeQuietButton(tr("Copy program"), tr("Copy all of it, to run against a real broker")))
{
    setAccessibleName(tr("Code"));
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::TabFocus);
    m_copy->setParent(viewport());
    fitText();
    connect(m_copy, &QPushButton::clicked, this,
            [this] { QGuiApplication::clipboard()->setText(JavaSource::fileOf(m_lines)); });
    connect(verticalScrollBar(), &QScrollBar::actionTriggered, this, [this] { m_follows = false; });
}

void CodeView::setTheme(const Theme& theme)
{
    m_context.theme = theme;
    fitText();
    viewport()->update();
}

void CodeView::refresh()
{
    const World& world = m_context.world();
    const std::optional<ConsumerId> consumer = subject();
    const QString title = consumer ? asText(nameOf(world, *consumer)) : tr("There is no simulated consumer yet.");
    const Colours& colours = m_context.theme.colours;
    const QColor colour = consumer ? colours.group(world, groupOf(world, *consumer)) : colours.muted;
    const auto lines = consumer ? JavaSource(world, *consumer).lines() : QList<JavaSource::Line>();
    const QList<Mark> marks = consumer ? marksOf(*consumer) : QList<Mark>();
    if (title == m_title && colour == m_colour && lines == m_lines && marks == m_marks) {
        return;
    }
    m_title = title;
    m_colour = colour;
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
    if (sizeOf(m_context.world()).consumers > 1) {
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
            // Where the line leaves no room, the note matters more than the line's end.
            const QFont font = theme.font(13, QFont::Bold);
            const int width = QFontMetrics(font).horizontalAdvance(mark->note) + theme.px(16);
            const int left = std::min(end, row.width() - width);
            for (const QColor& ground : {theme.colours.card, withAlpha(colour, 0.14)}) {
                painter.fillRect(row.adjusted(left, 0, 0, 0), ground);
            }
            write(left + theme.px(12), font, colour, mark->note);
        } else {
            write(end, m_font, theme.colours.muted, line.text().mid(line.code.size()));
        }
    }
}

void CodeView::resizeEvent(QResizeEvent* /*event*/)
{
    fitText();
}

std::optional<ConsumerId> CodeView::subject() const
{
    const World& world = m_context.world();
    if (const std::optional<ConsumerId> inFocus = m_context.view->focus().consumer;
        inFocus && exists(world, *inFocus) && !isReal(world, *inFocus)) {
        return inFocus;
    }
    for (std::size_t index = 0; hasExisted(world, idAt<ConsumerId>(index)); ++index) {
        if (exists(world, idAt<ConsumerId>(index)) && !isReal(world, idAt<ConsumerId>(index))) {
            return idAt<ConsumerId>(index);
        }
    }
    return std::nullopt;
}

QList<CodeView::Mark> CodeView::marksOf(ConsumerId consumer) const
{
    using Step = JavaSource::Step;
    const World& world = m_context.world();
    const ConsumerMemory memory = memoryOf(world, consumer);
    QList<Mark> marks;
    if (!memory.isRunning) {
        const QString note = memory.thrown ? phrase(tr("× threw %1"), nameOf(*memory.thrown)) : tr("× crashed here");
        if (memory.isDead()) {
            marks.append({memory.endedInHandler ? Step::Handle : Step::Poll, note, true});
        }
        return marks;
    }
    const CommitPolicy policy = settingsOf(world, consumer).commitPolicy();
    const Step latest = lineOf(latestStep(world, m_context.session->timeline().history(), consumer));
    if (policy.isByHand) {
        if (latest != Step::None) {
            marks.append({latest, tr("← its last step")});
        }
        return marks;
    }
    if (latest == Step::Commit) {
        marks.append(
            {policy.library == CommitPolicy::Library::InPoll ? Step::Poll : Step::Commit, tr("← just committed")});
    }
    QStringList inHand;
    for (const auto& [partition, offset] : memory.inHand) {
        inHand << phrase(tr("%1:%2"), Words::partition(world, partition), offset);
    }
    if (memory.isHandling()) {
        marks.append({Step::Handle, phrase(memory.isFrozen ? tr("← hangs %1") : tr("← %1"), Words::list(inHand))});
    }
    if (memory.isPolling) {
        marks.append({Step::Poll, memory.isJoining ? tr("← waits for the rebalance") : tr("← waits for records")});
    }
    return marks;
}

// As large as lets the settings and the loop fit. The rest of the program is a scroll away.
void CodeView::fitText()
{
    const Theme& theme = m_context.theme;
    const auto extent = [&](bool centralOnly) {
        // The type is of fixed pitch, and measuring every line at every size would hold the window.
        QString longest;
        int count = 0;
        for (const JavaSource::Line& line : std::as_const(m_lines)) {
            if (line.isCentral || !centralOnly) {
                longest = std::ranges::max(longest, line.text(), {}, &QString::size);
                ++count;
            }
        }
        return QSize(QFontMetrics(m_font).horizontalAdvance(longest) + theme.px(12),
                     titleHeight() + count * lineHeight());
    };
    // Each size that is tried loads the font again, so it starts from a good guess.
    m_font.setPixelSize(theme.textPx(12));
    const QSizeF smallest = extent(true);
    const double room = std::min(width() / smallest.width(), height() / smallest.height());
    m_font.setPixelSize(std::clamp(static_cast<int>(theme.textPx(12) * room), theme.textPx(12), theme.textPx(17)));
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
