#pragma once

#include "ui/kit/theme.h"

#include <QStyledItemDelegate>

namespace offsetlab {

/// Paints a lesson or a challenge in the browser: its picture, its title, how long it takes and how far it has got.
class LessonCard : public QStyledItemDelegate {
public:
    enum Role : std::uint16_t { PictureRole = Qt::UserRole, DurationRole, StatusRole, DoneRole };

    LessonCard(const Theme& theme, QObject* parent);

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;

    QSize pictureSize() const { return {m_theme.px(220), m_theme.px(98)}; }

private:
    Theme m_theme;
};

} // namespace offsetlab
