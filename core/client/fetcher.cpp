#include "core/client/fetcher.h"

namespace offsetlab {

Fetcher::Fetcher(ConsumerId consumer, GroupId group, const ConsumerSettings& settings)
    : m_consumer(consumer)
    , m_group(group)
    , m_settings(settings)
{
}

void Fetcher::assign(const std::vector<TopicPartition>& partitions)
{
    m_queue.clear();
    m_partitions.clear();
    for (const TopicPartition partition : partitions) {
        m_partitions.try_emplace(partition);
    }
}

void Fetcher::seek(TopicPartition partition, Offset offset)
{
    m_partitions.at(partition) = {.position = offset};
    std::erase(m_queue, partition);
}

tl::expected<void, ConsumerFailure> Fetcher::resolvePositions(const ClientContext& context)
{
    event::Resumed resumed{.consumer = m_consumer};
    for (auto& [partition, state] : m_partitions) {
        if (!state.position) {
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
        if (auto outcome = state.position ? tl::expected<void, ConsumerFailure>() : reset(context, partition);
            !outcome) {
            return outcome;
        }
    }
    return {};
}

PollResult Fetcher::nextBatch(const ClientContext& context)
{
    PollResult batch = collect(context);
    while (batch && batch->empty()) {
        if (!sendFetches(context)) {
            return batch;
        }
        batch = collect(context);
    }
    if (batch) {
        // The client fetches ahead before it returns, so that the network and the handler work side by side.
        sendFetches(context);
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
    const auto found = m_partitions.find(partition);
    return found == m_partitions.end() ? std::nullopt : found->second.position;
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
    const auto found = m_partitions.find(partition);
    if (found == m_partitions.end() || !found->second.fetched || found->second.fetched->records.empty()) {
        return {};
    }
    return {*found->second.position, found->second.fetched->records.back().offset + 1};
}

bool Fetcher::sendFetches(const ClientContext& context)
{
    for (auto& [partition, state] : m_partitions) {
        if (state.fetched || !state.position) {
            continue;
        }
        FetchResponse response = context.broker.fetch(partition, *state.position, m_settings.maxPartitionFetchBytes);
        if (response.error != ErrorCode::None || !response.records.empty()) {
            state.fetched = Shared(std::move(response));
            state.returned = 0;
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
        PartitionState& state = m_partitions.at(partition);
        if (state.fetched->error == ErrorCode::OffsetOutOfRange) {
            if (const auto outcome = reset(context, partition); !outcome) {
                // Records already collected are returned first; the next poll throws.
                return batch.empty() ? PollResult(tl::unexpect, outcome.error()) : PollResult(std::move(batch));
            }
            continue;
        }
        const Record& record = state.fetched->records[state.returned++];
        batch.push_back({partition, record});
        state.position = record.offset + 1;
        if (state.returned == state.fetched->records.size()) {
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
    const OffsetRange log = context.broker.listOffsets(partition);
    const Offset to = policy == ResetPolicy::Earliest ? log.begin : log.end;
    seek(partition, to);
    context.outbox.emplace_back(event::PositionReset{m_consumer, partition, from, to, policy});
    return {};
}

} // namespace offsetlab
