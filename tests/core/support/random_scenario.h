#pragma once

#include "core/base/random.h"
#include "core/timeline/timeline.h"

namespace offsetlab::test {

/// What a random scenario may contain.
struct Limits {
    std::vector<CommitMode> modes{CommitMode::Auto,       CommitMode::BeforeProcessing,
                                  CommitMode::AfterBatch, CommitMode::AfterRecord,
                                  CommitMode::Never,      CommitMode::ByHand};
    std::vector<ResetPolicy> policies{ResetPolicy::Earliest, ResetPolicy::Earliest, ResetPolicy::Latest,
                                      ResetPolicy::None};
    /// Seeks, drags and resets.
    bool moves = true;
    /// Stops, and the restarts that new settings bring.
    bool closes = true;
    /// Retention and poll intervals short enough to matter.
    bool tightLimits = true;
    int actions = 60;
    /// Adding and removing things, with names that come round again and text that TOML must escape.
    bool building = false;
    /// Every other setting and action, and with them commit modes and reset policies beyond those above.
    bool extras = false;
};

/// Ninety seconds with up to two topics, producers and groups. Some of its actions will be refused.
Scenario randomScenario(std::int64_t seed, const Limits& limits = {});

/// Texts that are hard to write to a file.
const std::vector<std::string>& awkwardTexts();

/// Any action that names only what the world has now, as the window's do. It may still be refused.
Action randomGesture(const World& world, Random& dice);

/// One step of undo: a gesture, rename, tweak, restart or forgotten future.
void randomEdit(Timeline& timeline, Random& dice);

/// Up to `last`; mostly on a tick, and otherwise anywhere.
Millis randomTime(Millis last, Random& dice);

} // namespace offsetlab::test
