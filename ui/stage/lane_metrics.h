#pragma once

#include "ui/kit/theme.h"

#include <QSize>

namespace offsetlab {

/// The sizes within one partition's lane. Lanes grow into spare room, and give up detail before they scroll.
struct LaneMetrics {
    enum class Density : std::uint8_t {
        Full,
        /// No keys in the cells.
        Slim,
        /// No countdowns either.
        Tight,
        /// The tracks lie over the cells.
        Overlaid,
    };

    static LaneMetrics of(Density density, const Theme& theme, int groups);
    /// The most detailed and largest lanes that fit.
    static LaneMetrics fitting(QSize room, const Theme& theme, int partitions, int groups);
    /// One lane with one track, whose cells show their values too.
    static LaneMetrics closeUp(QSize room, const Theme& theme);

    /// Of the bracket under the close-up's flag, with the lag's sum.
    int sumHeight() const { return keyFont.pixelSize() * 5 / 4 + theme.px(6); }

    /// Whether a close-up's cell of this width must do without its small print.
    bool isCramped(double cellWidth) const { return cellWidth < naturalPitch * 0.6; }
    /// How far a close-up's cells may be narrowed from `pitch`, for a log of `records` in `width`. They become cramped
    /// only where that lets the whole log be seen, and so picked from.
    static double narrowestCell(double pitch, double records, double width)
    {
        return pitch * (records * pitch * 0.48 <= width ? 0.48 : 0.7);
    }

    Density density = Density::Full;
    Theme theme;
    QFont offsetFont;
    QFont flagFont;
    QFont noteFont;
    QFont keyFont;
    bool isCloseUp = false;
    int bracketHeight = 0;
    int cellHeight = 0;
    int trackHeight = 0;
    int laneHeight = 0;
    /// The width of a record when there is room for all of them.
    int naturalPitch = 0;
};

} // namespace offsetlab
