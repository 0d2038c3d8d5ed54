#pragma once

#include "ui/kit/theme.h"

#include <QRectF>

#include <optional>

namespace offsetlab {

/// Where the cells of a map are. Partitions that do not fit across go on in another band below.
class MapLayout {
public:
    struct Place {
        int row = 0;
        int partition = 0;

        bool operator==(const Place&) const = default;
    };

    MapLayout(const Theme& theme, QSize room, int rows, int partitions, double labelWidth);

    int bands() const { return (m_partitions + m_columns - 1) / m_columns; }
    int columns() const { return m_columns; }
    /// At which the cells are as low as they may be.
    int leastHeight() const;

    QRectF cell(Place place) const;
    /// The owner's strip under a cell.
    QRectF bar(Place place) const;
    /// Above a column.
    QRectF heading(int partition) const;
    QRectF label(int band, int row) const;
    QRectF lag(int band, int row) const;
    /// By its cell or its bar.
    std::optional<Place> placeAt(QPointF point) const;

private:
    double top(int band, int row) const;

    int m_rows;
    int m_partitions;
    int m_columns;
    double m_left;
    double m_width;
    double m_pitch;
    double m_headingHeight;
    double m_barHeight;
    double m_leastStride;
    double m_stride;
};

} // namespace offsetlab
