#include "ui/stage/world_strip.h"

#include "core/views/directory.h"
#include "core/views/lane.h"
#include "ui/stage/marks.h"
#include "ui/text/receipt_text.h"
#include "ui/text/status_text.h"

#include <QMouseEvent>

namespace offsetlab {
namespace {

/// With a torn edge at the bottom.
QPolygonF slipOf(const QRectF& face, double tooth)
{
    const int teeth = std::max(2, static_cast<int>(face.width() / tooth / 2));
    QPolygonF slip{{face.topLeft(), face.topRight()}};
    for (int point = 0; point <= 2 * teeth; ++point) {
        slip << QPointF(face.right() - face.width() * point / (2 * teeth),
                        face.bottom() - (point % 2 == 0 ? 0 : tooth * 0.8));
    }
    return slip;
}

/// Returns the box of the first.
QRectF writeLines(const Marks& marks, const QRectF& box, const QList<std::tuple<QFont, QColor, QString>>& lines)
{
    const auto count = static_cast<double>(lines.size());
    const double lead = std::min(box.height() / count, std::get<QFont>(lines.front()).pixelSize() * 1.35);
    QRectF row(box.left() + 3, box.center().y() - count * lead / 2, box.width() - 6, lead);
    for (const auto& [font, colour, words] : lines) {
        marks.fittedText(row, font, colour, words);
        row.translate(0, lead);
    }
    return row.translated(0, -count * lead);
}

} // namespace

WorldStrip::WorldStrip(const UiContext& context, const LogView& log, const Traffic& traffic)
    : LaneStrip(context, log, traffic)
{
    setAccessibleName(tr("The world"));
}

QRectF WorldStrip::cell(const LaneLayout& lane, Offset offset) const
{
    const QRectF above = lane.cell(offset);
    const double gap = metrics().theme.px(5);
    return {above.left(), 1, above.width(), std::min<double>((height() - gap) / 2 - 1, metrics().cellHeight)};
}

QString WorldStrip::spoken() const
{
    const LaneLayout layout = lane();
    QStringList lines;
    for (const ReceiptSlot& slot : slotsIn(layout)) {
        lines << phrase(tr("%1: %2"), slot.offset,
                        StatusText::fate(context().world(), group(), layout.partition, slot.offset));
    }
    return lines.join(u'\n');
}

QSize WorldStrip::minimumSizeHint() const
{
    const Theme& theme = context().theme;
    return {theme.px(240), 4 * theme.textPx(12) + theme.px(20)};
}

std::vector<ReceiptSlot> WorldStrip::slotsIn(const LaneLayout& lane) const
{
    return receiptSlots(context().world(), context().session->timeline().history(), group(), lane.partition,
                        cellsOf(lane));
}

void WorldStrip::mouseDoubleClickEvent(QMouseEvent* event)
{
    const std::optional<PartitionOffset> record = recordUnder(event->position());
    const std::optional<Mishap> mishap =
        record ? mishapOf(fateOf(context().world(), group(), record->partition, record->offset).fate) : std::nullopt;
    if (mishap && context().explains()) {
        emit context().view -> explanationWanted(group(), *record, *mishap);
    }
}

void WorldStrip::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), context().theme.colours.card);
    const LaneLayout layout = lane();
    for (ReceiptSlot& slot : slotsIn(layout)) {
        const QRectF first = cell(layout, slot.offset);
        if (!slot.receipts.empty() && slot.runs <= 2 && awaits(Trip::Kind::Process, {layout.partition, slot.offset})) {
            slot.receipts.pop_back();
        }
        for (std::size_t index = 0; index < slot.receipts.size(); ++index) {
            const double down = index == 0 ? 0 : first.height() + metrics().theme.px(5);
            paintReceipt(painter, first.translated(0, down), slot.receipts[index], index == 0 ? 1 : slot.runs);
        }
        const bool wasDeleted = logCellAt(context().world(), layout.partition, slot.offset).wasDeletedOnRequest;
        if (const QString why = ReceiptText::missing(slot.fate, wasDeleted); !why.isEmpty()) {
            paintEmptySlot(painter, first, why);
        }
    }
    paintFolds(painter, layout);
}

void WorldStrip::paintReceipt(QPainter& painter, const QRectF& box, const Receipt& receipt, std::int64_t runs) const
{
    const Marks marks(painter, metrics());
    const Colours& colours = context().theme.colours;
    const Sentence outcome = ReceiptText::outcome(receipt.kind, asText(settingsOf(context().world(), group()).effect));
    const bool counts = receipt.kind != Receipt::Kind::Pending && receipt.kind != Receipt::Kind::Undone
                        && receipt.kind != Receipt::Kind::Ignored;
    QColor paper = counts ? colours.inset : colours.card;
    QColor edge = colours.faint;
    QColor ink = counts ? colours.ink : colours.faded;
    QColor remark = counts ? colours.muted : colours.faded;
    if (outcome.tone == Tone::Caution) {
        paper = colours.cautionMark;
        edge = colours.caution;
        ink = remark = colours.onCautionMark;
    } else if (outcome.tone == Tone::Harm) {
        paper = colours.harmFill;
        edge = remark = colours.harm;
    }
    const QRectF face = QRectF(Marks::faceOf(box)).adjusted(0.5, 0.5, -0.5, -0.5);
    const double tooth = metrics().theme.px(6);
    painter.setPen(QPen(edge, 1, counts ? Qt::SolidLine : Qt::DashLine));
    painter.setBrush(paper);
    painter.drawPolygon(slipOf(face, tooth));

    QFont bold = metrics().keyFont;
    bold.setWeight(QFont::Bold);
    QFont note = metrics().noteFont;
    note.setWeight(outcome.tone == Tone::Plain ? QFont::Normal : QFont::Bold);
    const QRectF inner = face.adjusted(0, 0, 0, -tooth * 0.6);
    const QString who = ReceiptText::who(receipt);
    const QString value = metrics().isCramped(box.width()) ? QString() : Words::payload(receipt.value);
    QString how = metrics().isCramped(box.width()) && receipt.kind == Receipt::Kind::Done ? QStringLiteral("✓")
                                                                                          : outcome.headline;
    if (QFont trial = note; runs > 2) {
        how = phrase(tr("%1 ×%2"), ReceiptText::exception(receipt.kind), runs).trimmed();
    } else if (receipt.kind != Receipt::Kind::Done && !Marks::condense(trial, how, inner.width() - 6)) {
        how = ReceiptText::exception(receipt.kind);
    }
    QFont plain = metrics().noteFont;
    if (!value.isEmpty() && inner.height() >= 3.5 * bold.pixelSize()) {
        writeLines(marks, inner, {{bold, ink, who}, {plain, ink, value}, {note, remark, how}});
        return;
    }
    const QString what = u' ' + value;
    const bool hasRoom =
        !value.isEmpty() && Marks::condense(plain, what, std::max(inner.width() - 6 - Marks::width(bold, who), 0.0));
    const QRectF first = writeLines(marks, inner, {{bold, ink, hasRoom ? QString() : who}, {note, remark, how}});
    if (hasRoom) {
        const double indent = (first.width() - Marks::width(bold, who) - Marks::width(plain, what)) / 2;
        marks.text(first.translated(indent, 0), Qt::AlignLeft, bold, ink, who);
        marks.text(first.translated(indent + Marks::width(bold, who), 1), Qt::AlignLeft, plain, ink, what);
    }
}

void WorldStrip::paintEmptySlot(QPainter& painter, const QRectF& box, const QString& why) const
{
    const Marks marks(painter, metrics());
    const QColor& harm = context().theme.colours.harm;
    const QRectF face = QRectF(Marks::faceOf(box)).adjusted(1, 1, -1, -1);
    painter.setPen(QPen(harm, 2, Qt::DashLine));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(face);
    QFont bold = metrics().keyFont;
    bold.setWeight(QFont::Bold);
    writeLines(marks, face, {{bold, harm, tr("lost")}, {metrics().noteFont, harm, why}});
}

void WorldStrip::paintFolds(QPainter& painter, const LaneLayout& lane) const
{
    const Marks marks(painter, metrics());
    const Colours& colours = context().theme.colours;
    for (const OffsetRange fold : lane.axis.folds()) {
        std::int64_t done = 0;
        std::int64_t repeated = 0;
        std::int64_t lost = 0;
        for (const FateRun& run : fates(context().world(), group(), lane.partition, fold)) {
            done += run.timesProcessed > 0 ? run.offsets.size() : 0;
            repeated += mishapOf(run.fate) == Mishap::Repeat ? run.offsets.size() : 0;
            lost += mishapOf(run.fate) == Mishap::Loss ? run.offsets.size() : 0;
        }
        QRectF row = cell(lane, fold.begin).united(cell(lane, fold.end - 1));
        row.setHeight(metrics().noteFont.pixelSize() * 1.4);
        for (const auto& [count, pattern, colour] :
             {std::tuple(done, tr("%1 done"), colours.muted), std::tuple(repeated, tr("%1 again"), colours.caution),
              std::tuple(lost, tr("%1 lost"), colours.harm)}) {
            if (count > 0 && row.width() >= lane.axis.pitch * 0.6) {
                row.translate(0, row.height() * 0.5);
                marks.fittedText(row, metrics().noteFont, colour, phrase(pattern, Words::count(count)));
                row.translate(0, row.height() * 0.5);
            }
        }
    }
}

} // namespace offsetlab
