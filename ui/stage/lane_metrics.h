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
