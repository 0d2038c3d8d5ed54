#pragma once

#include "core/model/scenario.h"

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
};

/// Ninety seconds with up to two topics, producers and groups. Some of its actions will be refused.
Scenario randomScenario(std::int64_t seed, const Limits& limits = {});

} // namespace offsetlab::test
