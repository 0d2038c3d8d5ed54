#include "ui/stage/lane_metrics.h"

#include <array>

namespace offsetlab {

LaneMetrics LaneMetrics::of(Density density, const Theme& theme, int groups)
{
    struct Sizes {
        double offsetText, flagText, cellPadding, trackPadding, lanePadding;
    };
    constexpr std::array<Sizes, 4> table{{{16, 13, 9, 8, 5}, {14, 12, 7, 6, 4}, {12, 11, 4, 4, 2}, {12, 11, 4, 3, 2}}};
    const Sizes& sizes = table.at(indexOf(density));

    LaneMetrics lane{density, theme, theme.font(sizes.offsetText, QFont::DemiBold),
                     theme.font(sizes.flagText, QFont::Bold), theme.font(11)};
    const int note = lane.noteFont.pixelSize();
    lane.bracketHeight = density <= Density::Slim ? note + theme.px(7) : theme.px(4);
    lane.cellHeight =
        lane.offsetFont.pixelSize() + theme.px(sizes.cellPadding) + (density == Density::Full ? note + 2 : 0);
    lane.trackHeight = lane.flagFont.pixelSize() + theme.px(sizes.trackPadding);
    lane.naturalPitch = theme.px(density == Density::Full ? 42 : 34);
    int rows = lane.cellHeight + groups * lane.trackHeight;
    if (density == Density::Overlaid) {
        lane.bracketHeight = 0;
        rows = lane.cellHeight = std::max(groups * lane.trackHeight, lane.cellHeight);
    }
    lane.laneHeight = lane.bracketHeight + rows + theme.px(sizes.lanePadding);
    return lane;
}

LaneMetrics LaneMetrics::fitting(QSize room, const Theme& theme, int partitions, int groups, std::int64_t records,
                                 bool closeUp)
{
    // Larger type means fewer records across. A log that grows long changes it once.
    const bool isLong = records > (closeUp ? 14 : 30);
    const int widthAtFullSize = theme.px((closeUp ? 480 : 760) * (isLong ? 1.35 : 1));
    const int largest = std::clamp(100 * room.width() / widthAtFullSize, 100, 200);
    for (const Density density : {Density::Full, Density::Slim, Density::Tight, Density::Overlaid}) {
        // Slightly smaller type is a better bargain than losing the keys.
        const int smallest = density == Density::Full ? 85 : 100;
        for (int percent = largest - largest % 5; percent >= smallest; percent -= 5) {
            if (LaneMetrics lane = of(density, theme.enlarged(percent / 100.0), groups);
                lane.laneHeight * partitions <= room.height()) {
                return lane;
            }
        }
    }
    return of(Density::Overlaid, theme, groups);
}

} // namespace offsetlab
