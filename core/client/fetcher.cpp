#include "core/client/fetcher.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace offsetlab {

Fetcher::Fetcher(ConsumerId consumer, GroupId group, ConsumerSettings settings)
    : m_consumer(consumer)
    , m_group(group)
    , m_settings(std::move(settings))
{
}

void Fetcher::assign(const std::vector<TopicPartition>& partitions)
{
    const auto isGone = [&partitions](TopicPartition each) { return !std::ranges::binary_search(partitions, each); };
    std::erase_if(m_queue, isGone);
    decltype(m_partitions) assigned;
    m_mask = {};
    for (const TopicPartition partition : partitions) {
        const PartitionState* kept = find(partition);
        assigned.emplace_back(partition, kept != nullptr ? *kept : PartitionState());
        m_mask.add(partition);
    }
    m_partitions = std::move(assigned);
}

void Fetcher::seek(TopicPartition partition, Offset offset)
{
    PartitionState& state = stateOf(partition);
    state.position = offset;
    state.retryAt = never;
}

tl::expected<void, ConsumerFailure> Fetcher::resolvePositions(const ClientContext& context)
{
    event::Resumed resumed{.consumer = m_consumer};
    for (auto& [partition, state] : m_partitions) {
        if (!state.position && state.retryAt == never) {
            state.position = context.broker.fetchOffset(m_group, partition);
            if (state.position) {
                resumed.places.push_back({partition, *state.position});
            }
        }
    }
    if (!resumed.places.empty()) {
        context.outbox.emplace_back(std::move(resumed));
    }
    for (const auto& [partition, state] : m_partitions) {
        if (state.position || (state.retryAt != never && state.retryAt > context.now)) {
            continue;
        }
        if (auto outcome = reset(context, partition); !outcome) {
            return outcome;
        }
    }
    return {};
}

tl::expected<void, ConsumerFailure> Fetcher::resetWhatIsOutOfRange(const ClientContext& context)
{
    for (const auto& [partition, state] : m_partitions) {
        if (!state.hasUsableFetch() || state.fetched->error != ErrorCode::OffsetOutOfRange) {
            continue;
        }
        if (auto outcome = reset(context, partition); !outcome) {
            return outcome;
        }
    }
    return {};
}

PollResult Fetcher::nextBatch(const ClientContext& context)
{
    PollResult batch = collect(context);
    while (batch && batch->empty()) {
        if (!sendFetches(context, Fetch::ForThisPoll)) {
            return batch;
        }
        batch = collect(context);
    }
    if (batch) {
        // The client fetches ahead before it returns, so that the network and the handler work side by side.
        sendFetches(context, Fetch::Ahead);
    }
    return batch;
}

std::vector<TopicPartition> Fetcher::assignment() const
{
    std::vector<TopicPartition> partitions;
    partitions.reserve(m_partitions.size());
    for (const auto& [partition, state] : m_partitions) {
        partitions.push_back(partition);
    }
    return partitions;
}

std::optional<Offset> Fetcher::position(TopicPartition partition) const
{
    const PartitionState* state = find(partition);
    return state == nullptr ? std::nullopt : state->position;
}

std::vector<PartitionOffset> Fetcher::positions() const
{
    std::vector<PartitionOffset> known;
    for (const auto& [partition, state] : m_partitions) {
        if (state.position) {
            known.push_back({partition, *state.position});
        }
    }
    return known;
}

OffsetRange Fetcher::buffered(TopicPartition partition) const
{
    const PartitionState* state = m_mask.mayHold(partition) ? find(partition) : nullptr;
    if (state == nullptr || !state->hasUsableFetch() || state->fetched->records.empty()) {
        return {};
    }
    return {*state->position, state->fetched->records.back().offset + 1};
}

Millis Fetcher::nextRetry() const
{
    if (m_settings.autoOffsetReset != ResetPolicy::ByDuration) {
        return never;
    }
    Millis due = never;
    for (const auto& [partition, state] : m_partitions) {
        due = std::min(due, state.retryAt);
    }
    return due;
}

const Fetcher::PartitionState* Fetcher::find(TopicPartition partition) const
{
    const auto found =
        std::ranges::lower_bound(m_partitions, partition, {}, [](const auto& each) { return each.first; });
    return found != m_partitions.end() && found->first == partition ? &found->second : nullptr;
}

Fetcher::PartitionState& Fetcher::stateOf(TopicPartition partition)
{
    const PartitionState* state = find(partition);
    if (state == nullptr) {
        throw std::out_of_range("the partition is not assigned");
    }
    return const_cast<PartitionState&>(*state);
}

// A broker is asked for nothing more until all that came from it has been returned.
bool Fetcher::sendFetches(const ClientContext& context, Fetch purpose)
{
    const auto unreturned = std::ssize(m_queue);
    const auto isHeldUp = [&](TopicPartition partition) {
        return std::any_of(m_queue.begin(), m_queue.begin() + unreturned, [&](TopicPartition queued) {
            return context.broker.leaderOf(queued) == context.broker.leaderOf(partition);
        });
    };
    for (auto& [partition, state] : m_partitions) {
        const bool mustWait = std::exchange(state.isResetting, false) && purpose == Fetch::Ahead;
        if (!state.position || mustWait || (unreturned > 0 && isHeldUp(partition))) {
            continue;
        }
        FetchResponse response =
            context.broker.fetch(partition, *state.position, m_settings.maxPartitionFetchBytes, m_settings.isolation);
        if (response.error != ErrorCode::None || response.next != state.position) {
            state.fetched = Shared(std::move(response));
            state.returned = 0;
            state.fetchedFrom = *state.position;
            m_queue.push_back(partition);
        }
    }
    return !m_queue.empty();
}

PollResult Fetcher::collect(const ClientContext& context)
{
    std::vector<ConsumerRecord> batch;
    while (!m_queue.empty() && std::ssize(batch) < m_settings.maxPollRecords) {
        const TopicPartition partition = m_queue.front();
        PartitionState& state = stateOf(partition);
        if (!state.hasUsableFetch()) {
            state.fetched = {};
            m_queue.pop_front();
            continue;
        }
        if (state.fetched->error == ErrorCode::OffsetOutOfRange) {
            if (const auto outcome = reset(context, partition); !outcome) {
                // Records already collected are returned first; the next poll throws.
                return batch.empty() ? PollResult(tl::unexpect, outcome.error()) : PollResult(std::move(batch));
            }
            state.isResetting = true;
            continue;
        }
        // Only a poll that still has room finds that the fetch is at its end, and passes any markers there.
        if (state.returned < state.fetched->records.size()) {
            const Record& record = state.fetched->records[state.returned++];
            batch.push_back({partition, record});
            state.position = state.fetchedFrom = record.offset + 1;
        } else {
            state.position = state.fetched->next;
            state.fetched = {};
            m_queue.pop_front();
        }
    }
    return batch;
}

// A reset commits nothing. If the process dies before its next commit, the next owner resets again.
tl::expected<void, ConsumerFailure> Fetcher::reset(const ClientContext& context, TopicPartition partition)
{
    const std::optional<Offset> from = position(partition);
    const ResetPolicy policy = m_settings.autoOffsetReset;
    if (policy == ResetPolicy::None) {
        const auto exception = from ? ClientException::OffsetOutOfRange : ClientException::NoOffsetForPartition;
        return tl::make_unexpected(ConsumerFailure{exception, partition, from});
    }
    const OffsetRange log = context.broker.listOffsets(partition, m_settings.isolation);
    std::optional<Offset> to = policy == ResetPolicy::Earliest ? log.begin : log.end;
    if (policy == ResetPolicy::ByDuration) {
        to = context.broker.offsetForTime(partition, context.now - m_settings.resetDuration);
    }
    if (policy == ResetPolicy::ByDuration && (!to || *to >= log.end)) {
        constexpr Millis requestTimeout = std::chrono::seconds{30};
        const PartitionState waiting{.retryAt = context.now + requestTimeout};
        if (std::exchange(stateOf(partition), waiting).retryAt == never) {
            context.outbox.emplace_back(
                event::NothingThatRecent{m_consumer, partition, m_settings.resetDuration, waiting.retryAt});
        }
        std::erase(m_queue, partition);
        return {};
    }
    stateOf(partition) = {.position = to};
    std::erase(m_queue, partition);
    context.outbox.emplace_back(event::PositionReset{.consumer = m_consumer,
                                                     .partition = partition,
                                                     .from = from,
                                                     .to = *to,
                                                     .policy = policy,
                                                     .duration = m_settings.resetDuration});
    return {};
}

} // namespace offsetlab
