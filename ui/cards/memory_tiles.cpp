#include "ui/cards/memory_tiles.h"

#include "core/views/consumer_memory.h"
#include "core/views/directory.h"
#include "core/views/real_clients.h"
#include "core/views/status.h"
#include "ui/kit/shaped_text.h"
#include "ui/text/real_client_text.h"

#include <QPainter>

namespace offsetlab {

MemoryTiles::MemoryTiles(const UiContext& context, ConsumerId consumer, bool hasOwnRow, QWidget* parent)
    : QWidget(parent)
    , m_context(context)
    , m_id(consumer)
    , m_hasOwnRow(hasOwnRow)
{
    setAccessibleName(tr("Memory"));
    setFixedHeight(context.theme.textPx(12) + context.theme.px(hasOwnRow ? 11 : 7));
    greyOutWhatKafkaCannotSee(this, context);
    context.keepFresh(this, &MemoryTiles::refresh);
    connect(context.view, &ViewState::optionsChanged, this, &MemoryTiles::refresh);
    refresh();
}

QString MemoryTiles::spoken() const
{
    return m_count == 0 ? emptyWords() : phrase(tr("holds %1"), Words::records(m_count));
}

QString MemoryTiles::emptyWords() const
{
    if (!m_unknown.isEmpty()) {
        return m_unknown.first();
    }
    return m_isWiped ? tr("memory wiped") : tr("nothing in memory");
}

void MemoryTiles::refresh()
{
    constexpr std::size_t mostTiles = 8;
    const World& world = m_context.world();
    if (isReal(world, m_id)) {
        if (const QStringList unknown = RealClientText::memory(world, m_id);
            std::exchange(m_unknown, unknown) != unknown) {
            update();
        }
        return;
    }
    std::vector<HeldRecord> first = nextRecordsOf(world, m_id, mostTiles);
    for (HeldRecord& each : first) {
        each.done = 0;
    }
    const std::int64_t count = first.size() < mostTiles ? std::ssize(first) : consumerStatus(world, m_id).held;
    const bool isWiped = memoryOf(world, m_id).isDead() && !m_context.showsOnlyWhatKafkaKnows();
    if (first != m_first || count != m_count || isWiped != m_isWiped) {
        m_first = std::move(first);
        m_count = count;
        m_isWiped = isWiped;
        update();
    }
}

void MemoryTiles::paintEvent(QPaintEvent* /*event*/)
{
    const Theme& theme = m_context.theme;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    if (m_hasOwnRow && !m_isWiped) {
        painter.setBrush(theme.colours.inset);
        painter.drawRoundedRect(rect(), theme.px(5), theme.px(5));
    }
    const double margin = m_hasOwnRow ? theme.px(2) : 0;
    const QRectF box = QRectF(rect()).adjusted(margin, margin, -margin, -margin);
    painter.setFont(theme.font(12, m_isWiped || m_count > 0 ? QFont::Bold : QFont::Normal));
    if (m_count > 0) {
        paintTiles(painter, box);
        return;
    }
    for (const QString& unknown : std::as_const(m_unknown)) {
        if (ShapedText::of(painter.font(), unknown).width + theme.px(4) <= box.width()) {
            painter.setPen(theme.colours.muted);
            ShapedText::draw(painter, box.translated(theme.px(4), 0), Qt::AlignLeft, unknown);
            return;
        }
    }
    const QString words = m_hasOwnRow ? emptyWords() : tr("wiped");
    if ((m_hasOwnRow || m_isWiped) && ShapedText::of(painter.font(), words).width + theme.px(4) <= box.width()) {
        painter.setPen(m_isWiped ? theme.colours.harm : theme.colours.faded);
        ShapedText::draw(painter, box.translated(m_isWiped ? 0 : theme.px(4), 0), Qt::AlignLeft, words);
    }
}

void MemoryTiles::paintTiles(QPainter& painter, QRectF box) const
{
    const Theme& theme = m_context.theme;
    const auto widthOf = [&painter](const QString& words) { return ShapedText::of(painter.font(), words).width; };
    const double right = box.right();
    std::int64_t left = m_count;
    for (const HeldRecord& each : m_first) {
        const QString offset = Words::tile(each.record.offset);
        box.setWidth(std::max(widthOf(offset) + theme.px(8), box.height()));
        if (box.right() + (left > 1 ? widthOf(u'+' + Words::count(left - 1)) + theme.px(3) : 0) > right) {
            break;
        }
        painter.setPen(each.state == HeldRecord::State::InHand ? QPen(theme.colours.muted, 1) : QPen(Qt::NoPen));
        painter.setBrush(m_context.tintOf(each.record.key));
        painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), theme.px(4), theme.px(4));
        painter.setPen(theme.colours.ink);
        ShapedText::draw(painter, box, Qt::AlignHCenter, offset);
        box.moveLeft(box.right() + theme.px(2));
        --left;
    }
    if (const QString rest = u'+' + Words::count(left); left > 0 && box.left() + widthOf(rest) <= right) {
        painter.setPen(theme.colours.muted);
        ShapedText::draw(painter, box, Qt::AlignLeft, rest);
    }
}

} // namespace offsetlab
