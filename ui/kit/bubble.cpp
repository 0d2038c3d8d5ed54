#include "ui/kit/bubble.h"

#include <QPainter>

namespace offsetlab {

Bubble::Bubble(const Theme& theme, QWidget* parent)
    : QWidget(parent)
    , m_theme(theme)
    , m_headlineFont(theme.font(15, QFont::Bold))
    , m_detailFont(theme.font(13))
{
    setAttribute(Qt::WA_TransparentForMouseEvents);
    setContentsMargins(theme.px(12), theme.px(7), theme.px(12), theme.px(8));
}

void Bubble::showBy(const QRect& target, const Sentence& sentence)
{
    m_sentence = sentence;
    const int gap = m_theme.px(6);
    const QRect room = parentWidget()->rect().adjusted(gap, gap, -gap, -gap);
    const QFontMetrics headline(m_headlineFont);
    const QRect detail =
        QFontMetrics(m_detailFont).boundingRect(room - contentsMargins(), Qt::TextWordWrap, sentence.detail);
    const QSize text(std::max(headline.horizontalAdvance(sentence.headline), detail.width()) + 2,
                     headline.height() + (sentence.detail.isEmpty() ? 0 : detail.height()));

    QRect box(target.bottomLeft() + QPoint(0, gap), text.grownBy(contentsMargins()));
    if (box.bottom() > room.bottom()) {
        box.moveTop(std::max(room.top(), target.top() - gap - box.height()));
    }
    box.moveLeft(std::max(room.left(), std::min(box.left(), room.right() - box.width())));
    setGeometry(box);
    show();
    raise();
    update();
}

void Bubble::showBeside(double x, const Sentence& sentence)
{
    const int line = qRound(x);
    const int gap = m_theme.px(10);
    showBy(QRect(line + gap, 0, 1, 1), sentence);
    if (this->x() < line) {
        move(std::max(0, line - gap - width()), y());
    }
}

void Bubble::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(m_theme.colours.ink);
    painter.drawRoundedRect(rect(), m_theme.px(8), m_theme.px(8));

    painter.setPen(m_theme.colours.card);
    painter.setFont(m_headlineFont);
    painter.drawText(contentsRect(), Qt::AlignTop, m_sentence.headline);
    painter.setPen(m_theme.colours.grid);
    painter.setFont(m_detailFont);
    painter.drawText(contentsRect(), Qt::AlignBottom | Qt::TextWordWrap, m_sentence.detail);
}

} // namespace offsetlab
