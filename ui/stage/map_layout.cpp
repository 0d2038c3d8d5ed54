#include "ui/stage/map_layout.h"

#include <algorithm>
#include <cmath>

namespace offsetlab {

MapLayout::MapLayout(const Theme& theme, QSize room, int rows, int partitions, double labelWidth)
    : m_rows(rows)
    , m_partitions(partitions)
    , m_left(std::min(labelWidth, room.width() / 4.0) + theme.px(10))
    , m_width(room.width())
    , m_headingHeight(theme.textPx(12) + theme.px(16))
    , m_barHeight(theme.px(9))
    , m_leastStride(std::max(theme.px(24), theme.textPx(14) + theme.px(6)))
{
    const double across = std::max(m_width - m_left - theme.textPx(14) * 4.5, 1.0);
    const int most = std::max(static_cast<int>(across / theme.px(10)), 1);
    const int bands = (partitions + most - 1) / most;
    m_columns = (partitions + bands - 1) / bands;
    m_pitch = std::min<double>(across / m_columns, theme.px(400));
    const double spare = (static_cast<double>(room.height()) / bands - m_headingHeight) / std::max(rows, 1);
    m_stride = std::floor(std::clamp<double>(spare, m_leastStride, theme.px(120)));
}

int MapLayout::leastHeight() const
{
    return qRound(bands() * (m_headingHeight + m_rows * m_leastStride));
}

double MapLayout::top(int band, int row) const
{
    return band * (m_headingHeight + m_rows * m_stride) + m_headingHeight + row * m_stride;
}

QRectF MapLayout::cell(Place place) const
{
    const int column = place.partition % m_columns;
    const double gap = std::min(m_stride * 0.15, m_barHeight * 0.7);
    return {QPointF(std::round(m_left + column * m_pitch), top(place.partition / m_columns, place.row)),
            QSizeF(std::floor(m_pitch), std::round(m_stride - m_barHeight - gap))};
}

QRectF MapLayout::bar(Place place) const
{
    const QRectF above = cell(place);
    return {above.left(), above.bottom(), m_pitch, m_barHeight};
}

QRectF MapLayout::heading(int partition) const
{
    const QRectF below = cell({0, partition});
    return {below.left(), below.top() - m_headingHeight, below.width(), m_headingHeight};
}

QRectF MapLayout::label(int band, int row) const
{
    return {0, top(band, row), m_left - 4, cell({}).height()};
}

QRectF MapLayout::lag(int band, int row) const
{
    return {QPointF(m_left + m_columns * m_pitch, top(band, row)),
            QPointF(m_width, top(band, row) + cell({}).height())};
}

std::optional<MapLayout::Place> MapLayout::placeAt(QPointF point) const
{
    const auto band = static_cast<int>(point.y() / (m_headingHeight + m_rows * m_stride));
    const auto row = static_cast<int>(std::floor((point.y() - top(band, 0)) / m_stride));
    const auto column = static_cast<int>(std::floor((point.x() - m_left) / m_pitch));
    const Place place{row, band * m_columns + column};
    const bool isOnMap =
        row >= 0 && row < m_rows && column >= 0 && column < m_columns && place.partition < m_partitions;
    return isOnMap ? std::optional(place) : std::nullopt;
}

} // namespace offsetlab
