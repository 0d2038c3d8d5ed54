#include "core/client/fetcher.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace offsetlab {

namespace {

std::optional<Offset> offsetInDatabase(const ConsumerContext& context, TopicPartition partition)
{
    return context.settings.offsetsInDatabase ? context.database.offset(context.identity.group, partition)
                                              : std::nullopt;
}

std::optional<Offset> offsetIn(const std::optional<OffsetAndEpoch>& commit)
{
    return commit ? std::optional(commit->offset) : std::nullopt;
}

/// The default of request.timeout.ms, after which a reset that found nothing is tried again.
constexpr Millis resetRetry = std::chrono::seconds{30};

} // namespace

void Fetcher::assign(const std::vector<TopicPartition>& partitions)
{
    std::vector<PartitionState> assigned;
    m_mask = {};
    for (const TopicPartition partition : partitions) {
        const PartitionState* kept = find(partition);
        assigned.push_back(kept != nullptr ? *kept : PartitionState{partition});
        m_mask.add(partition);
    }
    const std::vector<PartitionState> before = std::exchange(m_partitions, std::move(assigned));
    for (const std::size_t place : std::exchange(m_queue, {})) {
        if (const PartitionState* kept = find(before[place].partition)) {
            m_queue.push_back(placeOf(*kept));
        }
    }
}

void Fetcher::resume(TopicPartition partition)
{
    const PartitionState* state = m_paused.erase(partition) > 0 ? find(partition) : nullptr;
    if (state != nullptr && state->fetched && std::ranges::count(m_queue, placeOf(*state)) == 0) {
        m_queue.push_back(placeOf(*state));
    }
}

std::vector<TopicPartition> Fetcher::forgetPauses(const std::vector<TopicPartition>& partitions)
{
    std::vector<TopicPartition> forgotten;
    for (const TopicPartition each : partitions) {
        if (m_paused.erase(each) > 0) {
            forgotten.push_back(each);
        }
    }
    return forgotten;
}

void Fetcher::forgetDeletedTopics(const ConsumerContext& context)
{
    for (PartitionState& state : m_partitions) {
        if (state.life != context.broker.lifeOf(state.partition.topic)) {
            state = {state.partition};
            std::erase(m_queue, placeOf(state));
        }
    }
}

void Fetcher::seek(TopicPartition partition, Offset offset)
{
    const PartitionState* found = find(partition);
    if (found == nullptr) {
        throw std::out_of_range("the partition is not assigned");
    }
    PartitionState& state = m_partitions[placeOf(*found)];
    state.position = offset;
    state.epoch.reset();
    state.retryAt = never;
}

tl::expected<void, ConsumerFailure> Fetcher::resolvePositions(const ConsumerContext& context)
{
    if (std::ranges::all_of(m_partitions, [](const PartitionState& each) { return each.position.has_value(); })) {
        return validatePositions(context);
    }
    if (!context.broker.hasCoordinator(context.identity.group)) {
        return {};
    }
    event::Resumed resumed{.consumer = context.identity.id};
    for (PartitionState& state : m_partitions) {
        if (state.position || state.retryAt != never || !context.broker.has(state.partition)) {
            continue;
        }
        const std::optional<OffsetAndEpoch> commit =
            context.broker.ask(OffsetFetchRequest{context.identity.group, state.partition});
        const std::optional<Offset> stored = offsetInDatabase(context, state.partition);
        const std::optional<Offset> committed = offsetIn(commit);
        state.position = stored ? stored : committed;
        state.epoch = commit && !stored ? commit->epoch : std::nullopt;
        state.mustValidate = context.broker.elections() > 0;
        state.life = context.broker.lifeOf(state.partition.topic);
        if (state.position) {
            resumed.places.push_back({.partition = state.partition,
                                      .offset = *state.position,
                                      .isFromDatabase = stored.has_value(),
                                      .committed = committed});
        }
    }
    if (!resumed.places.empty()) {
        context.outbox.emplace_back(std::move(resumed));
    }
    for (PartitionState& state : m_partitions) {
        if (state.position || (state.retryAt != never && state.retryAt > context.now)) {
            continue;
        }
        if (!context.broker.has(state.partition) || !context.broker.leaderOf(state.partition)) {
            state.retryAt = never;
            continue;
        }
        if (auto outcome = reset(context, state); !outcome) {
            return outcome;
        }
    }
    return validatePositions(context);
}

// The client learns of a new leader when it next has to fetch, so what it holds is returned first.
tl::expected<void, ConsumerFailure> Fetcher::validatePositions(const ConsumerContext& context)
{
    const std::int64_t elections = context.broker.elections();
    if (elections == 0) {
        return {};
    }
    for (PartitionState& state : m_partitions) {
        state.mustValidate = state.mustValidate || elections != m_electionsSeen;
    }
    m_electionsSeen = elections;
    for (PartitionState& state : m_partitions) {
        if (!state.mustValidate || state.hasUsableFetch() || !context.broker.leaderOf(state.partition)) {
            continue;
        }
        state.mustValidate = false;
        if (!state.position || !state.epoch || state.life != context.broker.lifeOf(state.partition.topic)) {
            continue;
        }
        const std::optional<Offset> end =
            context.broker.ask(OffsetForLeaderEpochRequest{state.partition, *state.epoch});
        if (end >= state.position) {
            continue;
        }
        if (context.settings.autoOffsetReset == ResetPolicy::None) {
            return tl::make_unexpected(ConsumerFailure{ClientException::LogTruncation, state.partition, end});
        }
        if (end) {
            context.outbox.emplace_back(
                event::PositionTruncated{context.identity.id, state.partition, *state.position, *end});
            state.position = end;
        } else if (auto outcome = reset(context, state); !outcome) {
            return outcome;
        }
    }
    return {};
}

tl::expected<void, ConsumerFailure> Fetcher::resetWhatIsOutOfRange(const ConsumerContext& context)
{
    for (PartitionState& state : m_partitions) {
        if (!state.hasUsableFetch() || state.fetched->response.error != ErrorCode::OffsetOutOfRange
            || !context.broker.leaderOf(state.partition)) {
            continue;
        }
        if (auto outcome = reset(context, state); !outcome) {
            return outcome;
        }
    }
    return {};
}

tl::expected<void, ConsumerFailure> Fetcher::fill(const ConsumerContext& context, Batch& batch)
{
    do {
        // Records already collected are returned first; the next poll throws.
        auto outcome = collect(context, batch);
        if (batch.empty() && outcome) {
            outcome = validatePositions(context);
        }
        if (batch.empty() && !outcome) {
            return outcome;
        }
    } while (batch.empty() && sendFetches(context, Fetch::ForThisPoll));
    if (!batch.empty()) {
        // The client fetches ahead before it returns, so that the network and the handler work side by side.
        sendFetches(context, Fetch::Ahead);
    }
    return {};
}

std::vector<TopicPartition> Fetcher::assignment() const
{
    std::vector<TopicPartition> partitions;
    partitions.reserve(m_partitions.size());
    for (const PartitionState& state : m_partitions) {
        partitions.push_back(state.partition);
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
    for (const PartitionState& state : m_partitions) {
        if (state.position) {
            known.push_back({state.partition, *state.position});
        }
    }
    return known;
}

std::optional<LeaderEpoch> Fetcher::epochOf(TopicPartition partition) const
{
    const PartitionState* state = find(partition);
    return state == nullptr ? std::nullopt : state->epoch;
}

OffsetRange Fetcher::buffered(TopicPartition partition) const
{
    const PartitionState* state = m_mask.mayHold(partition) ? find(partition) : nullptr;
    if (state == nullptr || !state->hasUsableFetch() || state->fetched->response.records.empty()) {
        return {};
    }
    return {*state->position, state->fetched->response.records.endOffset()};
}

Millis Fetcher::nextRetry() const
{
    if (!m_mayRetry) {
        return never;
    }
    Millis due = never;
    for (const PartitionState& state : m_partitions) {
        due = std::min(due, state.retryAt);
    }
    return due;
}

const Fetcher::PartitionState* Fetcher::find(TopicPartition partition) const
{
    const auto found = std::ranges::lower_bound(m_partitions, partition, {}, &PartitionState::partition);
    return found != m_partitions.end() && found->partition == partition ? &*found : nullptr;
}

// A broker is asked for nothing more until all that came from it has been returned.
bool Fetcher::sendFetches(const ConsumerContext& context, Fetch purpose)
{
    const auto unreturned = std::ssize(m_queue);
    const auto isHeldUp = [&](TopicPartition partition) {
        return std::any_of(m_queue.begin(), m_queue.begin() + unreturned, [&](std::size_t queued) {
            return context.broker.leaderOf(m_partitions[queued].partition) == context.broker.leaderOf(partition);
        });
    };
    TopicId topic{-1};
    std::span<const Offset> highWatermarks;
    for (PartitionState& state : m_partitions) {
        if (std::exchange(topic, state.partition.topic) != state.partition.topic) {
            highWatermarks = context.broker.highWatermarks(topic);
        }
        const bool mustWait = std::exchange(state.isResetting, false) && purpose == Fetch::Ahead;
        const std::size_t index = indexOf(state.partition.partition);
        if (!state.position || index >= highWatermarks.size() || *state.position == highWatermarks[index] || mustWait
            || state.mustValidate || isPaused(state.partition) || (unreturned > 0 && isHeldUp(state.partition))) {
            continue;
        }
        FetchResponse response = context.broker.ask(FetchRequest{
            state.partition, *state.position, context.settings.maxPartitionFetchBytes, context.settings.isolation});
        if (response.error == ErrorCode::OffsetOutOfRange
            || (response.error == ErrorCode::None && response.next != state.position)) {
            state.fetched = {std::move(response), *state.position, {}};
            m_queue.push_back(placeOf(state));
        }
    }
    return !m_queue.empty();
}

tl::expected<void, ConsumerFailure> Fetcher::collect(const ConsumerContext& context, Batch& batch)
{
    const std::int64_t most = context.settings.pollsOneAtATime() ? 1 : context.settings.maxPollRecords;
    while (!m_queue.empty() && std::ssize(batch) < most) {
        PartitionState& state = m_partitions[m_queue.front()];
        if (state.fetched && state.fetched->response.error != ErrorCode::None
            && !context.broker.leaderOf(state.partition)) {
            state.fetched.reset();
        }
        if (isPaused(state.partition)) {
            m_queue.erase(m_queue.begin());
            continue;
        }
        if (state.hasUsableFetch()) {
            if (state.fetched->response.error == ErrorCode::OffsetOutOfRange) {
                if (auto outcome = reset(context, state); !outcome) {
                    return outcome;
                }
                state.isResetting = true;
                continue;
            }
            if (std::optional<Record> record = state.fetched->response.records.next(state.fetched->cursor)) {
                state.position = state.fetched->from = record->offset + 1;
                state.epoch = state.fetched->response.epochs.at(record->offset);
                batch.push_back({state.partition, *std::move(record), 0, state.fetched->response.life, *state.epoch});
                continue;
            }
            // Only a poll that still has room finds that the fetch is at its end, and passes any markers there.
            state.position = state.fetched->response.next;
            state.epoch = state.fetched->response.epochs.at(*state.position - 1);
        }
        state.fetched.reset();
        m_queue.erase(m_queue.begin());
    }
    return {};
}

// A reset commits nothing. If the process dies before its next commit, the next owner resets again.
tl::expected<void, ConsumerFailure> Fetcher::reset(const ConsumerContext& context, PartitionState& state)
{
    const TopicPartition partition = state.partition;
    const std::optional<Offset> from = state.position;
    const ResetPolicy policy = context.settings.autoOffsetReset;
    if (policy == ResetPolicy::None) {
        const auto exception = from ? ClientException::OffsetOutOfRange : ClientException::NoOffsetForPartition;
        return tl::make_unexpected(ConsumerFailure{exception, partition, from});
    }
    const OffsetRange log = context.broker.ask(ListOffsetsRequest{partition, context.settings.isolation});
    std::optional<Offset> to = policy == ResetPolicy::Earliest ? log.begin : log.end;
    if (policy == ResetPolicy::ByDuration) {
        to = context.broker.ask(OffsetForTimeRequest{partition, context.now - context.settings.resetDuration});
    }
    if (policy == ResetPolicy::ByDuration && (!to || *to >= log.end)) {
        m_mayRetry = true;
        const PartitionState waiting{.partition = partition, .retryAt = context.now + resetRetry};
        if (std::exchange(state, waiting).retryAt == never) {
            context.outbox.emplace_back(event::NothingThatRecent{context.identity.id, partition,
                                                                 context.settings.resetDuration, waiting.retryAt});
        }
        std::erase(m_queue, placeOf(state));
        return {};
    }
    state = {.partition = partition, .position = to, .life = context.broker.lifeOf(partition.topic)};
    std::erase(m_queue, placeOf(state));
    context.outbox.emplace_back(event::PositionReset{.consumer = context.identity.id,
                                                     .partition = partition,
                                                     .from = from,
                                                     .to = *to,
                                                     .policy = policy,
                                                     .duration = context.settings.resetDuration});
    return {};
}

} // namespace offsetlab
