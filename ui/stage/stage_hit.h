#pragma once

#include "ui/session/view_state.h"
#include "ui/stage/bookmark_drag.h"
#include "ui/stage/stage_layout.h"

namespace offsetlab {

struct FlagHit {
    BookmarkId bookmark;
    double poleX = 0;

    bool operator==(const FlagHit& other) const { return bookmark == other.bookmark; }
};

/// What lies under a point of the stage.
using StageHit = std::variant<std::monostate, FlagHit, SelectedRecord, SelectedLag>;

StageHit hitTest(const World& world, const LaneLayout& lane, QPointF point);
/// Empty for nothing.
QRectF rectOf(const StageLayout& stage, const StageHit& hit);
SelectedRecord recordAt(const World& world, PartitionOffset place);

/// Plain words for a tool tip; empty where there is nothing to say.
QString describe(const World& world, const StageHit& hit, const ViewOptions& options);

} // namespace offsetlab
