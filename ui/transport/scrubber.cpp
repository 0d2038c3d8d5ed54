#include "ui/transport/scrubber.h"

#include "ui/kit/chart_scale.h"
#include "ui/kit/icons.h"
#include "ui/text/time_text.h"

#include <QMouseEvent>
#include <QPainter>

#include <set>

namespace offsetlab {
namespace {

using namespace std::chrono_literals;

/// What sets the scene at time 0 is not worth going to.
bool isShown(const Landmark& landmark)
{
    return landmark.first.at > 0ms;
}

} // namespace

Scrubber::Scrubber(Session& session, QWidget* parent)
    : QWidget(parent)
    , m_session(session)
{
    setAccessibleName(tr("Timeline"));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setFocusPolicy(Qt::TabFocus);
    setMouseTracking(true);
    setCursor(Qt::PointingHandCursor);
    connect(&session, &Session::changed, this, &Scrubber::refresh);
    connect(&session, &Session::landmarksChanged, this, &Scrubber::refresh);
    refresh();
}

void Scrubber::setTheme(const Theme& theme)
{
    m_theme = theme;
    m_handle = clockIcon(theme.colours.ink);
    delete m_bubble;
    setFixedHeight(theme.px(29));
    setMinimumWidth(theme.px(160));
    refresh();
}

double Scrubber::xOf(Millis time) const
{
    return track().left() + track().width() * static_cast<double>(time.count()) / static_cast<double>(m_end.count());
}

void Scrubber::paintEvent(QPaintEvent* /*event*/)
{
    const Timeline& timeline = m_session.timeline();
    const Colours& colours = m_theme.colours;
    const QRectF line = track();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(m_theme.font(12));
    painter.setPen(colours.muted);
    const QRectF labels(m_theme.px(6), line.center().y(), width() - m_theme.px(12), 0);
    painter.drawText(labels, Qt::AlignLeft | Qt::AlignVCenter | Qt::TextDontClip, Words::clockToTheSecond(0ms));
    painter.drawText(labels, Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip, Words::clockToTheSecond(m_end));

    painter.setPen(Qt::NoPen);
    for (const auto& [until, colour] : {std::pair(m_end, colours.grid), std::pair(timeline.reached(), colours.faint),
                                        std::pair(timeline.now(), colours.ink)}) {
        painter.setBrush(colour);
        painter.drawRoundedRect(QRectF(line.topLeft(), QPointF(xOf(until), line.bottom())), 3, 3);
    }
    // A crash is drawn last, so that nothing hides it.
    std::set<std::tuple<Cue::Kind, int, int>> drawn;
    for (const bool crashes : {false, true}) {
        for (const Landmark& each : timeline.landmarks()) {
            if (isShown(each) && (each.first.kind == Cue::Kind::Crash) == crashes
                && drawn.emplace(each.first.kind, qRound(xOf(each.first.at) / 3), qRound(xOf(each.until) / 3)).second) {
                paintLandmark(painter, each);
            }
        }
    }
    QRectF handle(0, 0, m_theme.px(18), m_theme.px(18));
    if (const std::optional<Millis> destination = timeline.destination()) {
        // The handle is on its way to this ring.
        handle.moveCenter({xOf(*destination), line.center().y()});
        painter.setPen(QPen(colours.ink, 1.5, Qt::DotLine));
        painter.setBrush(colours.card);
        painter.drawEllipse(handle);
    }
    handle.moveCenter({xOf(timeline.now()), line.center().y()});
    painter.setPen(hasFocus() ? QPen(colours.accent, 3) : QPen(Qt::NoPen));
    painter.setBrush(colours.card);
    painter.drawEllipse(handle);
    m_handle.paint(&painter, handle.toRect());
}

void Scrubber::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton) {
        return;
    }
    if (const std::vector<Cue> cues = cuesAt(event->position()); !cues.empty()) {
        m_session.goTo(cues.front());
        return;
    }
    m_dragging = true;
    mouseMoveEvent(event);
}

void Scrubber::mouseMoveEvent(QMouseEvent* event)
{
    const double x = event->position().x();
    const Millis time = timeAt(x);
    const std::vector<Cue> cues = m_dragging ? std::vector<Cue>() : cuesAt(event->position());
    if (!cues.empty()) {
        QStringList lines;
        for (const Cue& cue : cues) {
            lines << TimeText::cue(cue);
        }
        showBubble(x, {Words::clock(cues.front().at), lines.mid(0, 6).join(u'\n')});
        return;
    }
    Sentence offer = TimeText::scrubbing(time, m_session.timeline().reached());
    if (m_dragging) {
        m_session.goTo(time);
        // The explanation would cover the chart that the class is watching.
        offer.detail.clear();
    }
    showBubble(x, offer);
}

void Scrubber::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton) {
        m_dragging = false;
        delete m_bubble;
        refresh();
    }
}

void Scrubber::keyPressEvent(QKeyEvent* event)
{
    switch (event->key()) {
    case Qt::Key_Left: m_session.stepBack(); break;
    case Qt::Key_Right: m_session.player().stepTick(); break;
    case Qt::Key_Home: m_session.goTo(0ms); break;
    case Qt::Key_End: m_session.goTo(m_session.timeline().reached()); break;
    default: event->ignore();
    }
}

void Scrubber::leaveEvent(QEvent* /*event*/)
{
    delete m_bubble;
}

void Scrubber::refresh()
{
    const Timeline& timeline = m_session.timeline();
    const Millis reached = std::max(timeline.reached(), timeline.destination().value_or(0ms));
    if (!m_dragging || reached > m_end) {
        const Millis span = std::max<Millis>(1min, reached + reached / 20);
        m_end = TimeScale::endingNear(span, span).to;
    }
    const QFontMetrics text(m_theme.font(12));
    setContentsMargins(text.horizontalAdvance(Words::clockToTheSecond(0ms)) + m_theme.px(19), 0,
                       text.horizontalAdvance(Words::clockToTheSecond(m_end)) + m_theme.px(19), 0);
    update();
}

QRectF Scrubber::track() const
{
    const QMargins margins = contentsMargins();
    return QRect(margins.left(), m_theme.px(17), std::max(width() - margins.left() - margins.right(), 1),
                 m_theme.px(6));
}

Millis Scrubber::timeAt(double x) const
{
    const Millis tick = m_session.timeline().scenario().run.tick;
    const double share = std::clamp((x - track().left()) / track().width(), 0.0, 1.0);
    return tick * std::llround(share * static_cast<double>(m_end.count()) / static_cast<double>(tick.count()));
}

/// The nearest first.
std::vector<Cue> Scrubber::cuesAt(QPointF point) const
{
    std::vector<Cue> cues;
    const auto distance = [&](const Cue& cue) { return std::abs(xOf(cue.at) - point.x()); };
    for (const Landmark& each : m_session.timeline().landmarks()) {
        if (isShown(each) && point.y() < m_theme.px(13) && distance(each.first) <= m_theme.px(7)) {
            cues.push_back(each.first);
        }
    }
    std::ranges::stable_sort(cues, {}, distance);
    return cues;
}

void Scrubber::showBubble(double x, const Sentence& sentence)
{
    if (!m_bubble) {
        m_bubble = new Bubble(m_theme, window());
    }
    m_bubble->showBy(QRect(mapTo(window(), QPoint(qRound(x), 0)), QSize(1, height())), sentence);
}

// Each kind has a shape of its own, so that colour is not the only cue.
void Scrubber::paintLandmark(QPainter& painter, const Landmark& landmark) const
{
    const Colours& colours = m_theme.colours;
    const double size = m_theme.px(9) / 2.0;
    const double x = xOf(landmark.first.at);
    const double length = (xOf(landmark.until) - x) / size;
    painter.save();
    painter.translate(x, m_theme.px(8));
    painter.scale(size, size);
    painter.setPen(Qt::NoPen);
    switch (landmark.first.kind) {
    case Cue::Kind::Crash:
        for (const QPen& pen : {QPen(colours.card, 1.1), QPen(colours.harm, 0.55)}) {
            painter.setPen(pen);
            painter.drawLines(QList<QLineF>{{-0.9, -0.9, 0.9, 0.9}, {-0.9, 0.9, 0.9, -0.9}});
        }
        break;
    case Cue::Kind::Loss:
        painter.fillRect(QRectF(0, 1.1, length, 0.4), withAlpha(colours.harm, 0.5));
        painter.setBrush(colours.harm);
        painter.drawPolygon(QPolygonF{{{-1.1, -1}, {1.1, -1}, {0, 1.2}}});
        break;
    case Cue::Kind::Duplicate:
        painter.fillRect(QRectF(0, 1.1, length, 0.4), colours.cautionBorder);
        painter.setPen(QPen(colours.caution, 0.3));
        painter.setBrush(colours.cautionMark);
        painter.drawEllipse(QPointF(), 1, 1);
        break;
    case Cue::Kind::Rebalance:
        painter.setBrush(colours.muted);
        painter.drawPolygon(QPolygonF{{{0, -1.2}, {1, 0}, {0, 1.2}, {-1, 0}}});
        break;
    case Cue::Kind::BookmarkMove:
        painter.setBrush(colours.accent);
        painter.drawPolygon(
            QPolygonF{{{-0.2, -1.2}, {2, -1.2}, {1.4, -0.5}, {2, 0.2}, {0.2, 0.2}, {0.2, 1.4}, {-0.2, 1.4}}});
        break;
    case Cue::Kind::Commit:
    case Cue::Kind::Expiry:
    case Cue::Kind::ActionTaken: painter.fillRect(QRectF(-0.25, -0.6, 0.5, 1.9), colours.muted); break;
    }
    painter.restore();
}

} // namespace offsetlab
