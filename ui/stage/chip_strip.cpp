#include "ui/stage/chip_strip.h"

#include "ui/kit/shaped_text.h"
#include "ui/stage/marks.h"
#include "ui/text/words.h"

#include <QPainter>

namespace offsetlab {

ChipStrip::ChipStrip(const UiContext& context, TopicPartition partition, Source source, QWidget* parent)
    : QWidget(parent)
    , m_context(context)
    , m_partition(partition)
    , m_source(std::move(source))
{
    setMinimumHeight(2 * (context.theme.textPx(14) + context.theme.px(12)));
    context.keepFresh(this, qOverload<>(&QWidget::update));
}

void ChipStrip::paintEvent(QPaintEvent* /*event*/)
{
    const Theme& theme = m_context.theme;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const CopyAxis columns = axis();
    const std::vector<Chip> all = m_source(columns.window);
    const double tier = std::min<double>(height() / 2.0, theme.px(44));
    const QRectF upper(0, height() / 2.0 - tier, width(), tier);
    for (auto chip = all.begin(); chip != all.end(); ++chip) {
        const bool isFirst = chip == all.begin() || std::prev(chip)->offset != chip->offset;
        const bool isLast = std::next(chip) == all.end() || std::next(chip)->offset != chip->offset;
        if (columns.window.contains(chip->offset) && (isFirst || isLast)) {
            paintChip(
                painter, *chip,
                columns.cell(chip->offset, upper.translated(0, isFirst ? 0 : tier)).adjusted(2.5, 2.5, -2.5, -2.5));
        }
    }
}

void ChipStrip::paintChip(QPainter& painter, const Chip& chip, const QRectF& box) const
{
    const Theme& theme = m_context.theme;
    const Colours& colours = theme.colours;
    const QColor plainInk = chip.isOpen ? colours.muted : colours.ink;
    const QColor ink = chip.tone == Tone::Plain ? plainInk : colours.tone(chip.tone);
    const std::array fills{colours.card, colours.cautionFill, colours.harmFill};
    painter.setPen(
        QPen(chip.tone == Tone::Plain ? colours.faint : ink, 1.2, chip.isOpen ? Qt::DashLine : Qt::SolidLine));
    painter.setBrush(fills.at(indexOf(chip.tone)));
    painter.drawRoundedRect(box, theme.px(5), theme.px(5));
    for (const QString& words : {paragraph({Words::payload(chip.key), chip.word}), chip.word}) {
        if (QFont font = theme.font(14, chip.tone == Tone::Plain ? QFont::Medium : QFont::Bold);
            Marks::condense(font, words, box.width() - theme.px(6))) {
            painter.setFont(font);
            painter.setPen(ink);
            ShapedText::draw(painter, box, Qt::AlignHCenter, words);
            return;
        }
    }
}

} // namespace offsetlab
