#include "core/broker/producer_states.h"

#include "core/settings/settings.h"

#include <algorithm>

namespace offsetlab {

std::optional<OffsetRange> ProducerStates::find(const BatchSequence& sequence) const
{
    const auto known = m_batches->find(sequence.sender);
    if (known == m_batches->end()) {
        return std::nullopt;
    }
    const auto same = std::ranges::find(known->second, sequence, &Written::first);
    return same == known->second.end() ? std::nullopt : std::optional(same->second);
}

bool ProducerStates::isNext(const BatchSequence& sequence) const
{
    const auto known = m_batches->find(sequence.sender);
    // The log may have lost its earlier batches, so Kafka lets a stranger begin anywhere.
    if (known == m_batches->end()) {
        return true;
    }
    const auto& [last, offsets] = known->second.back();
    if (last.epoch < sequence.epoch) {
        return sequence.first == 0;
    }
    return last.epoch == sequence.epoch && last.first + offsets.size() == sequence.first;
}

void ProducerStates::note(const BatchSequence& sequence, OffsetRange offsets)
{
    std::vector<Written>& batches = m_batches.edit()[sequence.sender];
    batches.emplace_back(sequence, offsets);
    if (std::ssize(batches) > ProducerSettings::batchesRemembered) {
        batches.erase(batches.begin());
    }
}

} // namespace offsetlab
