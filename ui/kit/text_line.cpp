#include "ui/kit/text_line.h"

#include "ui/kit/controls.h"
#include "ui/kit/shaped_text.h"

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

void TextLine::setChoices(const QStringList& choices)
{
    setText(choices.first());
    m_shorter = choices.mid(1);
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
    const auto slotOf = [this](QChar letter) {
        return ShapedText::of(font(), letter.isDigit() ? QChar(u'0') : letter).width;
    };
    double tabularWidth = 0;
    for (const QChar letter : m_tabular ? m_text : QString()) {
        tabularWidth += slotOf(letter);
    }
    if (!m_tabular || tabularWidth > width()) {
        QString shown = m_text;
        for (const QString& shorter : std::as_const(m_shorter)) {
            shown = ShapedText::of(font(), shown).width > width() ? shorter : shown;
        }
        ShapedText::draw(painter, rect(), static_cast<int>(m_alignment),
                         ShapedText::fitted(font(), shown, width(), m_elision));
        return;
    }
    double x = 0;
    for (const QChar letter : std::as_const(m_text)) {
        ShapedText::draw(painter, QRectF(x, 0, slotOf(letter), height()), Qt::AlignHCenter, letter);
        x += slotOf(letter);
    }
}

} // namespace offsetlab
