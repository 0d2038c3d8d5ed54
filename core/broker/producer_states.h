#pragma once

#include "core/base/copy_on_write.h"
#include "core/protocol/replication.h"

#include <map>
#include <vector>

namespace offsetlab {

/// What one log knows of its idempotent producers: the last few batches of each.
class ProducerStates {
public:
    /// Where a batch with this very sequence was written.
    std::optional<OffsetRange> find(const BatchSequence& sequence) const;
    bool isNext(const BatchSequence& sequence) const;
    void note(const BatchSequence& sequence, OffsetRange offsets);

    bool operator==(const ProducerStates&) const = default;

private:
    using Written = std::pair<BatchSequence, OffsetRange>;

    CopyOnWrite<std::map<SenderId, std::vector<Written>>> m_batches;
};

} // namespace offsetlab
