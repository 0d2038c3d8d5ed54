#include "ui/stage/copy_rows.h"

#include "core/views/track.h"
#include "ui/kit/text_line.h"
#include "ui/session/cluster_controls.h"
#include "ui/session/part_tag.h"
#include "ui/stage/marks.h"
#include "ui/text/copy_text.h"
#include "ui/text/words.h"

#include <QHBoxLayout>
#include <QPainter>

namespace offsetlab {
namespace {

int footerHeight(const Theme& theme)
{
    return 2 * theme.textPx(14) + theme.px(12);
}

} // namespace

CopyRows::CopyRows(const UiContext& context, TopicPartition partition, QWidget* parent)
    : QWidget(parent)
    , m_context(context)
    , m_partition(partition)
    , m_metrics(LaneMetrics::of(LaneMetrics::Density::Full, context.theme, 1))
    , m_copies(copiesOf(context.world(), partition))
{
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, footerHeight(context.theme));
    column->setSpacing(context.theme.px(context.theme.isPresenting() ? 3 : 5));
    for (const Copy& copy : m_copies.copies) {
        column->addWidget(m_rows.emplace_back(makeRow(copy.broker.id)).side, 1, Qt::AlignLeft);
    }
    context.keepFresh(this, &CopyRows::refresh);
    refresh();
}

int CopyRows::sideWidth(const UiContext& context)
{
    return context.theme.px(context.shows(Control::Brokers) ? 380 : 290);
}

CopyRows::Row CopyRows::makeRow(BrokerId broker)
{
    const Theme& theme = m_context.theme;
    const Row row{new QWidget, new TextLine(theme.font(13), theme.colours.muted)};
    row.side->setAccessibleName(phrase(tr("Broker %1"), broker));
    row.side->setFixedWidth(sideWidth(m_context));
    row.side->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Expanding);
    row.role->setObjectName("role");
    auto* words = new QVBoxLayout;
    words->setSpacing(0);
    words->addStretch();
    words->addWidget(new TextLine(theme.font(17, QFont::Bold), theme.colours.ink, row.side->accessibleName()));
    words->addWidget(row.role);
    words->addStretch();
    auto* layout = new QHBoxLayout(row.side);
    layout->setContentsMargins(theme.px(12), theme.px(2), theme.px(8), theme.px(2));
    layout->setSpacing(theme.px(2));
    layout->addLayout(words, 1);
    layout->addWidget(makeBrokerButtons(m_context, broker));
    return row;
}

void CopyRows::refresh()
{
    const Colours& colours = m_context.theme.colours;
    m_copies = copiesOf(m_context.world(), m_partition);
    for (std::size_t index = 0; index < std::min(m_rows.size(), m_copies.copies.size()); ++index) {
        const Copy& copy = m_copies.copies[index];
        const QColor& unlessDown =
            copy.broker.state == BrokerStatus::State::Up && copy.isInSync ? colours.muted : colours.caution;
        m_rows[index].role->setChoices(CopyText::role(copy, m_copies));
        m_rows[index].role->setColour(copy.broker.isUp() ? unlessDown : colours.harm);
        m_rows[index].side->setAccessibleDescription(
            paragraph({phrase(tr("%1. Its log ends at %2, and the high watermark is %3."), m_rows[index].role->text(),
                              copy.offsets.end, m_copies.highWatermark),
                       CopyText::note(copy, m_copies).headline}));
    }
    update();
}

QRectF CopyRows::boundsOf(const Row& row) const
{
    return QRectF(0, row.side->y(), width(), row.side->height()).adjusted(1, 1, -1, -1);
}

void CopyRows::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const Marks marks(painter, m_metrics);
    const Canvas canvas{painter, marks, CopyAxis::of(m_context, m_partition, sideWidth(m_context), width())};
    for (std::size_t index = 0; index < std::min(m_rows.size(), m_copies.copies.size()); ++index) {
        paintCopy(canvas, m_copies.copies[index], boundsOf(m_rows[index]));
    }
    paintFooter(canvas);
}

void CopyRows::paintCopy(const Canvas& canvas, const Copy& copy, const QRectF& row) const
{
    const Theme& theme = m_context.theme;
    const auto& [painter, marks, axis] = canvas;
    const QPen unlessDown = copy.broker.id == m_copies.leader ? QPen(theme.colours.ink, 1.8) : QPen(Qt::NoPen);
    painter.setPen(copy.broker.isUp() ? unlessDown : QPen(theme.colours.harm, 1.8));
    painter.setBrush(copy.broker.isUp() ? theme.colours.inset : theme.colours.harmFill);
    painter.drawRoundedRect(row, theme.px(9), theme.px(9));

    const double margin = std::max<double>(theme.px(3), (row.height() - theme.px(76)) / 2);
    const QRectF cells = row.adjusted(0, margin, 0, -margin);
    for (Offset offset = axis.window.begin; offset < std::min(axis.window.end, copy.offsets.end); offset = offset + 1) {
        if (const std::optional<Record> record = recordOn(m_context.world(), copy.broker.id, {m_partition, offset})) {
            paintRecord(canvas, copy, *record, axis.cell(offset, cells));
        }
    }
    paintNote(canvas, copy, row);
}

void CopyRows::paintRecord(const Canvas& canvas, const Copy& copy, const Record& record, const QRectF& cell) const
{
    const Theme& theme = m_context.theme;
    const auto& [painter, marks, axis] = canvas;
    const bool hasRoomForKey = cell.height() >= theme.textPx(20) + theme.textPx(13);
    const bool isTall = cell.height() > theme.px(60);
    QFont font = theme.font(isTall ? 26 : 20, QFont::Bold);
    Marks::condense(font, Words::tile(record.offset), cell.width() - theme.px(10));
    if (record.isMarker()) {
        marks.marker(cell, font, Words::tile(record.offset), record.kind);
        return;
    }
    const bool isStranded = record.offset >= copy.strandedFrom;
    const bool isUnreadable = !isStranded && record.offset >= m_copies.highWatermark;
    painter.setOpacity(isUnreadable ? 0.4 : 1);
    marks.tile(cell, m_context.tintOf(record.key));
    painter.setOpacity(1);
    LaneMetrics lettering = m_metrics;
    if (isTall) {
        lettering.offsetFont = font;
        lettering.noteFont = theme.font(17, QFont::Medium);
    }
    Marks(painter, lettering)
        .cellText(cell, font, Words::tile(record.offset), hasRoomForKey ? Words::payload(record.key) : QString(),
                  isUnreadable ? theme.colours.muted : theme.colours.ink);
    if (isStranded || isUnreadable) {
        marks.stamp(cell, isStranded ? Marks::Stamp::Stranded : Marks::Stamp::Unreplicated);
    }
}

void CopyRows::paintNote(const Canvas& canvas, const Copy& copy, const QRectF& row) const
{
    const Theme& theme = m_context.theme;
    // A lesson asks what becomes of the records of a broker that is down.
    Sentence note = m_context.isGuided() && !copy.broker.isUp() ? Sentence() : CopyText::note(copy, m_copies);
    if (copy.offsets.end <= canvas.axis.window.begin && !copy.offsets.empty()) {
        note.headline = paragraph({phrase(tr("‹ ends at %1"), Words::tile(copy.offsets.end)), note.headline});
    }
    const QRectF box(QPointF(canvas.axis.x(copy.offsets.end) + theme.px(8), row.top()),
                     QPointF(row.right() - theme.px(4), row.bottom()));
    const QFont font = theme.font(13, note.tone == Tone::Plain ? QFont::Normal : QFont::DemiBold);
    constexpr int flags = Qt::AlignLeft | Qt::AlignVCenter | Qt::TextWordWrap;
    if (!note.headline.isEmpty()
        && box.adjusted(0, -1, 1, 1).contains(QFontMetricsF(font).boundingRect(box, flags, note.headline))) {
        canvas.painter.setFont(font);
        canvas.painter.setPen(note.tone == Tone::Plain ? theme.colours.muted : theme.colours.tone(note.tone));
        canvas.painter.drawText(box, flags, note.headline);
    }
}

// The line crosses only the copies that agree up to it.
void CopyRows::paintFooter(const Canvas& canvas) const
{
    const Theme& theme = m_context.theme;
    const World& world = m_context.world();
    const auto& [painter, marks, axis] = canvas;
    const double top = height() - footerHeight(theme);
    const double line = std::round(axis.x(m_copies.highWatermark));
    for (std::size_t index = 0; index < std::min(m_rows.size(), m_copies.copies.size()); ++index) {
        if (const Copy& copy = m_copies.copies[index];
            copy.strandedFrom >= std::min(m_copies.highWatermark, copy.offsets.end)) {
            const QRectF row = boundsOf(m_rows[index]);
            painter.fillRect(QRectF(line - 1.5, row.top() - theme.px(2), 3, row.height() + theme.px(7)),
                             theme.colours.ink);
        }
    }
    const double rowHeight = (height() - top - theme.px(6)) / 2;
    painter.fillRect(QRectF(line - 1.5, top, 3, rowHeight), theme.colours.ink);
    const QString title =
        phrase(m_copies.highWatermark < axis.window.begin ? tr("‹ high watermark %1") : tr("high watermark %1"),
               Words::tile(m_copies.highWatermark));
    const QFont bold = theme.font(14, QFont::Bold);
    QRectF label(line + theme.px(7), top + theme.px(2), Marks::width(bold, title), rowHeight);
    label.moveRight(std::min<double>(label.right(), width()));
    marks.text(label, Qt::AlignLeft, bold, theme.colours.ink, title);
    const QString meaning = tr("consumers read up to here");
    if (const QRectF beside = label.translated(label.width() + theme.px(8), 0);
        beside.left() + Marks::width(theme.font(13), meaning) < width()) {
        marks.text(beside, Qt::AlignLeft, theme.font(13), theme.colours.muted, meaning);
    }

    double free = 0;
    for (const GroupId group : groupsReading(world, m_partition.topic)) {
        const std::optional<Offset> bookmark = committedOffset(world, group, m_partition);
        if (!bookmark || m_context.view->options().hiddenGroups.contains(group)) {
            continue;
        }
        const bool isPastTheEnd = bookmark > offsetsOf(world, m_partition).end;
        const QString words = phrase(isPastTheEnd ? tr("%1 %2: past the end") : tr("%1 %2"),
                                     Words::payload(Payload(nameOf(world, group))), Words::tile(*bookmark));
        QRectF flag(std::max(axis.x(*bookmark), free), label.bottom() + theme.px(3),
                    Marks::width(bold, words) + theme.px(16), rowHeight);
        flag.moveRight(std::min<double>(flag.right(), width()));
        if (flag.left() >= free) {
            painter.fillRect(QRectF(axis.x(*bookmark) - 1, flag.top() - theme.px(3), 2, flag.height()),
                             m_context.colourOf(group));
            marks.tag(flag, bold, theme.colours.card, isPastTheEnd ? theme.colours.harm : m_context.colourOf(group),
                      words);
            free = flag.right() + theme.px(4);
        }
    }
}

} // namespace offsetlab
