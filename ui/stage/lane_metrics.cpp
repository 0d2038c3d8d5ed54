#include "ui/stage/lane_metrics.h"

#include <array>

namespace offsetlab {

LaneMetrics LaneMetrics::of(Density density, const Theme& theme, int groups)
{
    struct Sizes {
        double offsetText, flagText, cellPadding, trackPadding, lanePadding;
    };
    constexpr std::array<Sizes, 4> table{
        {{17, 13, 14, 10, 4}, {15, 12, 7, 6, 3}, {14, 12, 5, 3, 2}, {12, 11, 4, 3, 2}}};
    const Sizes& sizes = table.at(indexOf(density));

    LaneMetrics lane{density,
                     theme,
                     theme.font(sizes.offsetText, QFont::DemiBold),
                     theme.font(sizes.flagText, QFont::Bold),
                     theme.font(12),
                     theme.font(12)};
    const int note = lane.noteFont.pixelSize();
    lane.bracketHeight = density <= Density::Slim ? note + theme.px(7) : theme.px(3);
    lane.cellHeight =
        lane.offsetFont.pixelSize() + theme.px(sizes.cellPadding) + (density == Density::Full ? note + 2 : 0);
    lane.trackHeight = lane.flagFont.pixelSize() + theme.px(sizes.trackPadding);
    lane.naturalPitch = std::max(theme.px(density == Density::Full ? 47 : 42), note * 7 / 2);
    int rows = lane.cellHeight + groups * lane.trackHeight;
    if (density == Density::Overlaid) {
        lane.bracketHeight = 0;
        rows = lane.cellHeight = std::max(groups * lane.trackHeight, lane.cellHeight);
    }
    lane.laneHeight = lane.bracketHeight + rows + theme.px(sizes.lanePadding);
    return lane;
}

LaneMetrics LaneMetrics::closeUp(QSize room, const Theme& theme)
{
    const auto at = [](const Theme& scaled) {
        LaneMetrics lane{Density::Full,
                         scaled,
                         scaled.font(25, QFont::Bold),
                         scaled.font(16, QFont::Bold),
                         scaled.font(13),
                         scaled.font(15, QFont::Medium),
                         true};
        lane.bracketHeight = lane.noteFont.pixelSize() + scaled.px(7);
        lane.cellHeight =
            lane.offsetFont.pixelSize() + lane.keyFont.pixelSize() + lane.noteFont.pixelSize() + scaled.px(17);
        lane.trackHeight = lane.flagFont.pixelSize() + scaled.px(13);
        lane.laneHeight = lane.bracketHeight + lane.cellHeight + lane.trackHeight + lane.sumHeight() + 2;
        lane.naturalPitch = std::max(scaled.px(100), lane.noteFont.pixelSize() * 6);
        return lane;
    };
    constexpr int smallest = 60;
    int percent = 120;
    const auto fits = [room](const LaneMetrics& lane) {
        constexpr int fewestCells = 7;
        return lane.laneHeight <= room.height() && lane.naturalPitch * fewestCells <= room.width();
    };
    while (percent > smallest && !fits(at(theme.enlarged(percent / 100.0)))) {
        percent -= 5;
    }
    return at(theme.enlarged(percent / 100.0));
}

LaneMetrics LaneMetrics::fitting(QSize room, const Theme& theme, int partitions, int groups)
{
    // Larger type means fewer records across.
    const int largest = std::clamp(100 * room.width() / theme.px(partitions == 1 ? 480 : 720), 100, 160);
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
