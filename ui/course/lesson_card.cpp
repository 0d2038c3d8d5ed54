#include "ui/course/lesson_card.h"

#include <QPainter>

namespace offsetlab {

LessonCard::LessonCard(const Theme& theme, QObject* parent)
    : QStyledItemDelegate(parent)
    , m_theme(theme)
{
}

QSize LessonCard::sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const
{
    return pictureSize() + QSize(m_theme.px(20), m_theme.px(24) + 2 * QFontMetrics(m_theme.font(14)).height());
}

void LessonCard::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const Colours& colours = m_theme.colours;
    const bool selected = option.state.testFlag(QStyle::State_Selected);
    const int gap = m_theme.px(4);
    const QRect card = option.rect.adjusted(gap, gap, -gap, -gap);
    QRect inside = card.marginsRemoved(QMargins() + m_theme.px(6));
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(selected ? QPen(colours.accent, 3) : QPen(colours.border, 1));
    painter->setBrush(selected ? colours.calmFill : colours.inset);
    painter->drawRoundedRect(card, m_theme.px(9), m_theme.px(9));
    painter->fillRect(QRect(inside.topLeft(), pictureSize()), colours.card);
    painter->drawImage(inside.topLeft(), index.data(PictureRole).value<QImage>());

    inside.setTop(inside.top() + pictureSize().height() + gap);
    painter->setFont(m_theme.font(14, QFont::DemiBold));
    painter->setPen(colours.ink);
    painter->drawText(inside, Qt::AlignTop | Qt::TextSingleLine,
                      painter->fontMetrics().elidedText(index.data().toString(), Qt::ElideRight, inside.width()));
    painter->setFont(m_theme.font(13));
    painter->setPen(colours.muted);
    painter->drawText(inside, Qt::AlignBottom, index.data(DurationRole).toString());
    painter->setPen(index.data(DoneRole).toBool() ? colours.good : colours.muted);
    painter->drawText(inside, Qt::AlignBottom | Qt::AlignRight, index.data(StatusRole).toString());
    painter->restore();
}

} // namespace offsetlab
