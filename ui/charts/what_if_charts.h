#pragma once

#include "core/timeline/sweep.h"
#include "ui/session/ui_context.h"

#include <cstdint>
#include <functional>
#include <vector>

namespace offsetlab {

// The charts of other windows, as plain widgets, so that only this folder knows Qt Charts.

/// The lag of one group in the context's run and in `other`.
QWidget* makeComparisonChart(const UiContext& context, GroupId group, const Session& other);
/// As SweepChart. `choose` is called with a trial that is clicked.
QWidget* makeSweepChart(std::vector<Sweep::Trial> trials, std::int64_t highest, const Theme& theme,
                        const std::function<void(const Sweep::Trial&)>& choose);

} // namespace offsetlab
