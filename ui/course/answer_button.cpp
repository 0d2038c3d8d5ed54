#include "ui/course/answer_button.h"

#include "ui/text/markdown.h"
#include "ui/text/words.h"

#include <QAbstractTextDocumentLayout>
#include <QKeyEvent>
#include <QPainter>

namespace offsetlab {

AnswerButton::AnswerButton(const QString& letter, const QString& markdown, Mark mark, const Theme& theme,
                           const QFont& font, int width)
    : m_letter(letter)
    , m_mark(mark)
    , m_theme(theme)
    , m_badge(QFontMetrics(font).height())
{
    setFont(font);
    setContentsMargins(2 * theme.px(8) + m_badge, theme.px(6), theme.px(6), theme.px(6));
    m_words.setDefaultFont(font);
    setInertMarkdown(m_words, markdown);
    m_words.setTextWidth(width - contentsMargins().left() - contentsMargins().right());
    setFixedSize(width, std::max(m_badge, qCeil(m_words.size().height())) + 2 * contentsMargins().top());

    const std::array states{QString(), tr("chosen"), tr("right"), tr("wrong")};
    setObjectName(QLatin1String("answer") + letter);
    setAccessibleName(phrase(tr("%1: %2"), letter, m_words.toPlainText()));
    setAccessibleDescription(states.at(indexOf(mark)));
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
    setAttribute(Qt::WA_Hover);
}

void AnswerButton::paintEvent(QPaintEvent* /*event*/)
{
    const Colours& colours = m_theme.colours;
    struct Look {
        QColor fill;
        QColor edge;
        QString sign;
    };
    const std::array<Look, 4> looks{{{underMouse() ? colours.calmFill : colours.inset, colours.muted, m_letter},
                                     {colours.calmFill, colours.accent, m_letter},
                                     {colours.goodFill, colours.good, QStringLiteral("✓")},
                                     {colours.harmFill, colours.harm, QStringLiteral("✗")}}};
    const Look& look = looks.at(indexOf(m_mark));

    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(m_mark == Mark::Open ? QPen(colours.border, 1) : QPen(look.edge, 2));
    if (hasFocus()) {
        painter.setPen(QPen(colours.ink, 2, Qt::DotLine));
    }
    painter.setBrush(look.fill);
    painter.drawRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -1), m_theme.px(8), m_theme.px(8));

    const QRectF badge(m_theme.px(8), contentsRect().top(), m_badge, m_badge);
    QFont bold = font();
    bold.setBold(true);
    bold.setPixelSize(font().pixelSize() * 5 / 6);
    painter.setFont(bold);
    painter.setPen(Qt::NoPen);
    painter.setBrush(look.edge);
    painter.drawEllipse(badge);
    painter.setPen(colours.card);
    painter.drawText(badge, Qt::AlignCenter, look.sign);

    QAbstractTextDocumentLayout::PaintContext context;
    context.palette.setColor(QPalette::Text, colours.ink);
    painter.translate(contentsRect().topLeft());
    m_words.documentLayout()->draw(&painter, context);
}

void AnswerButton::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        click();
    } else {
        QAbstractButton::keyPressEvent(event);
    }
}

} // namespace offsetlab
