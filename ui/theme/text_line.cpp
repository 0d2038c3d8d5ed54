#include "ui/theme/text_line.h"

#include "ui/theme/controls.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace offsetlab {

TextLine::TextLine(const QFont& font, const QColor& colour, const QString& text, QWidget* parent)
    : QWidget(parent)
    , m_sample(text)
    , m_colour(colour)
{
    setFont(font);
    setText(text);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

void TextLine::setText(const QString& text)
{
    if (text != m_text) {
        m_text = text;
        setAccessibleName(text);
        update();
    }
}

void TextLine::setColour(const QColor& colour)
{
    if (colour != m_colour) {
        m_colour = colour;
        update();
    }
}

void TextLine::reserveFor(const QString& sample)
{
    if (sample != m_sample) {
        m_sample = sample;
        updateGeometry();
    }
}

QSize TextLine::sizeHint() const
{
    return {fontMetrics().horizontalAdvance(m_sample) + 2, fontMetrics().height()};
}

QSize TextLine::minimumSizeHint() const
{
    return {0, fontMetrics().height()};
}

bool TextLine::event(QEvent* event)
{
    if (event->type() == QEvent::ToolTip && fontMetrics().horizontalAdvance(m_text) > width()) {
        QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(), plainToolTip(m_text), this);
        return true;
    }
    return QWidget::event(event);
}

void TextLine::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setPen(m_colour);
    const QFontMetricsF metrics(font());
    const auto advance = [&metrics](QChar letter) {
        return metrics.horizontalAdvance(letter.isDigit() ? u'0' : letter);
    };
    qreal tabularWidth = 0;
    for (const QChar letter : m_tabular ? m_text : QString()) {
        tabularWidth += advance(letter);
    }
    if (!m_tabular || tabularWidth > width()) {
        const int flags = static_cast<int>(m_alignment | Qt::AlignVCenter) | Qt::TextSingleLine;
        painter.drawText(rect(), flags, metrics.elidedText(m_text, m_elision, width()));
        return;
    }
    qreal x = 0;
    for (const QChar letter : std::as_const(m_text)) {
        painter.drawText(QRectF(x, 0, advance(letter), height()), Qt::AlignCenter | Qt::TextDontClip, letter);
        x += advance(letter);
    }
}

} // namespace offsetlab
