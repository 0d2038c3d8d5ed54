#pragma once

#include "core/base/copy_on_write.h"
#include "core/base/types.h"

#include <optional>
#include <vector>

namespace offsetlab {

/// Where each leader began to write in a log. Two logs hold the same record wherever they agree on its epoch.
class LeaderEpochs {
public:
    void begin(LeaderEpoch epoch, Offset offset) { m_starts.edit().push_back({epoch, offset}); }

    LeaderEpoch at(Offset offset) const { return m_starts->empty() ? LeaderEpoch{0} : search(offset); }
    /// Where the next epoch begins, or `farEnd` for the latest. None for one that is newer than any here.
    std::optional<Offset> endOf(LeaderEpoch epoch) const;
    /// The first offset at which the two differ, or `farEnd`.
    Offset divergenceFrom(const LeaderEpochs& other) const;

    bool operator==(const LeaderEpochs&) const = default;

private:
    struct Start {
        LeaderEpoch epoch{};
        Offset offset{};
        bool operator==(const Start&) const = default;
    };

    LeaderEpoch search(Offset offset) const;

    /// Without epoch 0, with which every log begins.
    CopyOnWrite<std::vector<Start>> m_starts;
};

} // namespace offsetlab
