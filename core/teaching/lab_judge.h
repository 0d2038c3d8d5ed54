#pragma once

#include "core/base/types.h"

#include <map>

namespace offsetlab {

class World;
struct Event;

enum class LabStep : std::uint8_t { Join, Commit, Die, Resume, Replay, Done };

/// Follows "Bring your own consumer" by what the broker sees. The steps count in order, and within one group.
class LabJudge {
public:
    void see(const Event& event, const World& world);
    /// The one that is to be done next, in the group that has got furthest.
    LabStep step() const;

private:
    struct Trail {
        LabStep step = LabStep::Join;
        std::map<TopicPartition, Offset> highestCommits;

        void pass(LabStep done, bool holds = true);
    };

    std::map<GroupId, Trail> m_trails;
};

} // namespace offsetlab
