#include "ui/cards/world_card.h"

#include "core/views/directory.h"
#include "ui/cards/counters.h"
#include "ui/kit/shaped_text.h"
#include "ui/kit/spoken.h"
#include "ui/text/receipt_text.h"

#include <QPainter>

namespace offsetlab {

namespace {

/// As many as there is room for, the newest last.
class ReceiptList : public QWidget, public Spoken {
public:
    ReceiptList(const UiContext& context, GroupId group)
        : m_context(context)
        , m_group(group)
    {
        setAccessibleName(WorldCard::tr("Latest receipts"));
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        context.keepFresh(this, &ReceiptList::refresh);
    }

    QString spoken() const override
    {
        QStringList lines;
        for (const Receipt& each : m_receipts) {
            lines << wordsOn(each).join(u' ').trimmed();
        }
        return lines.join(u'\n');
    }

protected:
    void resizeEvent(QResizeEvent* /*event*/) override { refresh(); }

    void paintEvent(QPaintEvent* /*event*/) override
    {
        const Theme& theme = m_context.theme;
        QPainter painter(this);
        QRectF slip(0, 0, width() - 1, stride() - theme.px(3) - 1);
        for (const Receipt& each : m_receipts) {
            const Tone tone = ReceiptText::outcome(each.kind, {}).tone;
            const QColor& unlessRepeat = tone == Tone::Harm ? theme.colours.harmFill : theme.colours.card;
            painter.setPen(tone == Tone::Plain ? theme.colours.border : theme.colours.tone(tone));
            painter.setBrush(tone == Tone::Caution ? theme.colours.cautionMark : unlessRepeat);
            painter.drawRect(slip);

            const QStringList words = wordsOn(each);
            const QRectF line = slip.adjusted(theme.px(5), 0, -theme.px(4), 0);
            painter.setPen(tone == Tone::Caution ? theme.colours.onCautionMark : theme.colours.tone(tone));
            painter.setFont(theme.font(12, QFont::Bold));
            ShapedText::draw(painter, line, Qt::AlignRight, words[2]);
            const double room = line.width() - ShapedText::of(painter.font(), words[2]).width - theme.px(3);
            painter.setFont(theme.font(12));
            const QString both = (words[0] + u' ' + words[1]).trimmed();
            ShapedText::draw(painter, line, Qt::AlignLeft,
                             ShapedText::of(painter.font(), both).width <= room
                                 ? both
                                 : ShapedText::fitted(painter.font(), words[0], static_cast<int>(room)));
            slip.translate(0, stride());
        }
    }

private:
    static QStringList wordsOn(const Receipt& receipt)
    {
        return {ReceiptText::who(receipt), Words::payload(receipt.value), ReceiptText::exception(receipt.kind)};
    }

    int stride() const { return m_context.theme.textPx(12) + m_context.theme.px(12); }

    void refresh()
    {
        constexpr int most = 6;
        std::vector<Receipt> latest = latestReceipts(m_context.session->timeline().history(), m_group,
                                                     indexOf(std::min(height() / stride(), most)));
        if (latest != m_receipts) {
            m_receipts = std::move(latest);
            update();
        }
    }

    UiContext m_context;
    GroupId m_group;
    std::vector<Receipt> m_receipts;
};

} // namespace

WorldCard::WorldCard(const UiContext& context, GroupId group, bool isBelow, QWidget* parent)
    : QFrame(parent)
{
    const Theme& theme = context.theme;
    setObjectName("card");
    setAccessibleName(phrase(tr("What %1 has done to the world"), nameOf(context.world(), group)));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(theme.px(9), theme.px(4), theme.px(7), theme.px(4));
    layout->setSpacing(theme.px(isBelow ? 0 : 5));
    if (isBelow) {
        layout->addWidget(new TextLine(theme.font(12, QFont::Bold), theme.colours.muted, tr("THE WORLD")));
    }
    layout->addWidget(new Counters(context, group, isBelow ? Qt::Horizontal : Qt::Vertical));
    if (!isBelow) {
        layout->addWidget(new ReceiptList(context, group), 1);
    }
    greyOutWhatKafkaCannotSee(this, context);
}

} // namespace offsetlab
