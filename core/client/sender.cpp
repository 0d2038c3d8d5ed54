#include "core/client/sender.h"

#include <algorithm>

namespace offsetlab {
namespace {

/// Kafka's buffer.memory, and the least that a record takes of it.
constexpr std::int64_t bufferMemory = 33'554'432;
constexpr std::int64_t leastPerRecord = 32;
constexpr std::size_t keysReported = 16;

std::int64_t memoryOf(const Record& record)
{
    return std::max<std::int64_t>(record.size, leastPerRecord);
}

Millis lingerOf(const ProducerSettings& settings)
{
    return settings.lingers() ? std::min(settings.linger, longestRun) : Millis{0};
}

/// Kafka raises one that is too short for a single request.
Millis deliveryTimeoutOf(const ProducerSettings& settings)
{
    return std::max({settings.deliveryTimeout, lingerOf(settings) + settings.requestTimeout, Millis{1}});
}

Millis requestTimeoutOf(const ProducerSettings& settings)
{
    return std::max(settings.requestTimeout, Millis{1});
}

Millis backoffAfter(std::int64_t attempts, const ProducerSettings& settings)
{
    const Millis doubled = std::min(settings.retryBackoff, longestRun)
                           * (std::int64_t{1} << indexOf(std::min<std::int64_t>(attempts - 1, 20)));
    return std::max(std::min(doubled, settings.longestRetryBackoff), Millis{1});
}

} // namespace

void Sender::add(const ClientContext& context, const ProducerSettings& settings, TopicPartition partition,
                 Record record)
{
    const auto isFull = [&] { return m_bytesHeld + memoryOf(record) > bufferMemory; };
    if (isFull() && m_nextDue <= context.now) {
        run(context, settings);
    }
    if (isFull()) {
        ++m_failed;
        return;
    }
    std::deque<Batch>& batches = m_queues[partition].batches;
    const bool isOpen =
        !batches.empty() && batches.back().attempts == 0 && batches.back().serial == batches.back().intent;
    if (!isOpen || batches.back().bytes + record.size > settings.batchSize) {
        if (isOpen) {
            batches.back().readyAt = context.now;
        }
        ++m_serials;
        batches.push_back({partition, m_serials, m_serials, context.now, context.now + lingerOf(settings)});
        if (!context.broker.leaderOf(partition)) {
            report({context, settings}, batches.back(), Outcome::Waits, ErrorCode::NotLeaderOrFollower);
        }
    }
    Batch& batch = batches.back();
    batch.bytes += record.size;
    batch.readyAt = batch.bytes >= settings.batchSize ? context.now : batch.readyAt;
    m_bytesHeld += memoryOf(record);
    ++m_unanswered;
    batch.records.edit().push_back(std::move(record));
    m_nextDue = context.now;
}

void Sender::run(const ClientContext& context, const ProducerSettings& settings)
{
    const Context turn{context, settings};
    expire(turn);
    for (bool isBusy = true; isBusy;) {
        isBusy = drain(turn);
        for (auto& [broker, requests] : m_requests) {
            isBusy = serve(turn, broker, requests) || isBusy;
        }
    }
    std::erase_if(m_requests, [](const auto& each) { return each.second.empty(); });
    m_nextDue = findNextDue(turn);
}

void Sender::abandon()
{
    m_queues.clear();
    m_requests.clear();
    m_unanswered = 0;
    m_nextDue = never;
}

std::vector<Record> Sender::oldestUnanswered(TopicPartition partition, std::size_t most,
                                             const std::function<bool(std::int64_t)>& picks) const
{
    std::vector<Record> records;
    const auto take = [&](const auto& batches) {
        for (auto batch = batches.begin(); batch != batches.end() && records.size() < most; ++batch) {
            if (batch->partition == partition && !batch->isGivenUp && picks(batch->intent)) {
                std::copy_n(batch->records->begin(), std::min(batch->records->size(), most - records.size()),
                            std::back_inserter(records));
            }
        }
    };
    for (const auto& [broker, requests] : m_requests) {
        std::ranges::for_each(requests, take, &Request::batches);
    }
    if (const auto queue = m_queues.find(partition); queue != m_queues.end()) {
        take(queue->second.batches);
    }
    return records;
}

void Sender::expire(const Context& context)
{
    const auto isOverdue = [&context](const Batch& batch) {
        return !batch.isGivenUp && context.now - batch.createdAt >= deliveryTimeoutOf(context.settings);
    };
    for (auto& [broker, requests] : m_requests) {
        for (Request& request : requests) {
            for (Batch& batch : request.batches) {
                if (isOverdue(batch)) {
                    batch.isGivenUp = true;
                    fail(context, batch, ErrorCode::RequestTimedOut);
                }
            }
        }
    }
    for (auto& [partition, queue] : m_queues) {
        while (!queue.batches.empty() && (isOverdue(queue.batches.front()) || !context.broker.has(partition))) {
            const Batch batch = std::move(queue.batches.front());
            queue.batches.pop_front();
            fail(context, batch,
                 context.broker.has(partition) ? ErrorCode::RequestTimedOut : ErrorCode::UnknownTopicOrPartition);
        }
    }
}

// A request takes the first batch of each partition that its broker leads.
bool Sender::drain(const Context& context)
{
    const ProducerSettings& settings = context.settings;
    const std::int64_t most = settings.isIdempotent()
                                  ? std::min(settings.mostInFlight, ProducerSettings::batchesRemembered)
                                  : settings.mostInFlight;
    for (bool hasSent = false;; hasSent = true) {
        std::map<BrokerId, Request> round;
        for (auto& [partition, queue] : m_queues) {
            const bool isReady = !queue.batches.empty() && queue.batches.front().readyAt <= context.now;
            const std::optional<BrokerId> leader = isReady ? context.broker.leaderOf(partition) : std::nullopt;
            if (!leader || (m_requests.contains(*leader) && std::ssize(m_requests.at(*leader)) >= most)) {
                continue;
            }
            Request& request = round.try_emplace(*leader, Request{context.now, settings.acks}).first->second;
            Batch& batch = request.batches.emplace_back(std::move(queue.batches.front()));
            queue.batches.pop_front();
            ++batch.attempts;
            if (!settings.isIdempotent()) {
                batch.sequence.reset();
            } else if (!batch.sequence || batch.sequence->epoch != queue.epoch) {
                batch.sequence = {m_id, queue.epoch, queue.nextSequence};
                queue.nextSequence += std::ssize(*batch.records);
            }
        }
        if (round.empty()) {
            return hasSent;
        }
        for (auto& [broker, request] : round) {
            m_requests[broker].push_back(std::move(request));
        }
    }
}

// A broker reads a connection's next request only once it has answered the last.
bool Sender::serve(const Context& context, BrokerId broker, std::deque<Request>& requests)
{
    if (requests.empty()) {
        return false;
    }
    if (!context.broker.isUp(broker)) {
        disconnect(context, requests, ErrorCode::NetworkException);
        return true;
    }
    if (!deliver(context, requests.front())) {
        const bool isOverdue = context.now - requests.front().sentAt >= requestTimeoutOf(context.settings);
        if (isOverdue) {
            disconnect(context, requests, ErrorCode::RequestTimedOut);
        }
        return isOverdue;
    }
    if (m_repliesToLose > 0 && requests.front().acks != Acks::None) {
        --m_repliesToLose;
        for (auto next = std::next(requests.begin()); next != requests.end() && deliver(context, *next); ++next) { }
        disconnect(context, requests, ErrorCode::NetworkException);
        return true;
    }
    Request answered = std::move(requests.front());
    requests.pop_front();
    for (Batch& batch : answered.batches) {
        if (const ErrorCode error = batch.response.value().error; answered.acks != Acks::None) {
            conclude(context, std::move(batch), error);
        } else if (!batch.isGivenUp) {
            release(batch);
        }
    }
    return true;
}

bool Sender::deliver(const Context& context, Request& request)
{
    bool isAnswered = true;
    for (Batch& batch : request.batches) {
        const bool arrives = !batch.response;
        if (arrives) {
            batch.response =
                context.broker.ask(ProduceBatchRequest{batch.partition, batch.records, request.acks, batch.sequence});
        }
        ProduceBatchResponse& response = *batch.response;
        if (response.error != ErrorCode::None) {
            continue;
        }
        const WriteFate fate =
            request.acks == Acks::All ? context.broker.ask(ReplicationRequest{response.write}) : WriteFate::Replicated;
        isAnswered = isAnswered && fate != WriteFate::Waiting;
        response.error = fate == WriteFate::LeaderLost ? ErrorCode::NotLeaderOrFollower : ErrorCode::None;
        if (arrives) {
            std::int64_t& newest = m_queues[batch.partition].newestWritten;
            event::BatchWritten written{.batch = {m_id, batch.intent},
                                        .partition = batch.partition,
                                        .offsets = response.offsets,
                                        .epoch = response.write.epoch,
                                        .acks = request.acks,
                                        .wasKnown = response.isDuplicate,
                                        .isResend = batch.serial != batch.intent,
                                        .isOutOfOrder = !response.isDuplicate && newest > batch.serial,
                                        .awaitsFollowers = fate == WriteFate::Waiting};
            newest = std::max(newest, batch.serial);
            for (const Record& record :
                 std::span(*batch.records).first(std::min(batch.records->size(), keysReported))) {
                written.keys.push_back(record.key);
            }
            context.outbox.emplace_back(std::move(written));
        }
    }
    return isAnswered;
}

void Sender::disconnect(const Context& context, std::deque<Request>& requests, ErrorCode error)
{
    for (Request& request : std::exchange(requests, {})) {
        for (Batch& batch : request.batches) {
            conclude(context, std::move(batch), error);
        }
    }
}

void Sender::conclude(const Context& context, Batch batch, ErrorCode error)
{
    if (batch.isGivenUp) {
        return;
    }
    const bool isRetriable = error != ErrorCode::InvalidRecord && error != ErrorCode::InvalidTimestamp
                             && error != ErrorCode::UnknownTopicOrPartition;
    if (error == ErrorCode::None) {
        m_acknowledged += std::ssize(*batch.records);
        release(batch);
        report(context, batch, Outcome::Acknowledged, error);
    } else if (isRetriable && batch.attempts <= context.settings.retries) {
        retry(context, std::move(batch), error);
    } else {
        fail(context, batch, error);
    }
}

void Sender::retry(const Context& context, Batch batch, ErrorCode error)
{
    Queue& queue = m_queues[batch.partition];
    const Millis backoff = backoffAfter(batch.attempts, context.settings);
    report(context, batch, Outcome::Retries, error, backoff);
    batch.readyAt = context.now + backoff;
    batch.response.reset();
    // Without sequences each goes to the very front, which turns a run of failures round.
    const auto place =
        batch.sequence
            ? std::ranges::find_if(queue.batches, [&batch](const Batch& each) { return each.serial > batch.serial; })
            : queue.batches.begin();
    // No earlier batch is left to close the gap, so the numbering must begin again.
    if (error == ErrorCode::OutOfOrderSequenceNumber && place == queue.batches.begin()
        && batch.sequence.value().epoch == queue.epoch) {
        ++queue.epoch;
        queue.nextSequence = 0;
    }
    queue.batches.insert(place, std::move(batch));
}

void Sender::fail(const Context& context, const Batch& batch, ErrorCode error)
{
    m_failed += std::ssize(*batch.records);
    const bool resends = context.settings.resends && batch.serial == batch.intent;
    report(context, batch, resends ? Outcome::Resent : Outcome::Failed, error);
    if (resends) {
        m_queues[batch.partition].batches.push_back(
            {batch.partition, ++m_serials, batch.intent, context.now, context.now, batch.records, batch.bytes});
    } else {
        release(batch);
    }
}

void Sender::release(const Batch& batch)
{
    m_unanswered -= std::ssize(*batch.records);
    for (const Record& record : *batch.records) {
        m_bytesHeld -= memoryOf(record);
    }
}

void Sender::report(const Context& context, const Batch& batch, Outcome outcome, ErrorCode error, Millis backoff)
{
    const bool isNews = std::exchange(m_lastReport, {outcome, error}) != std::pair(outcome, error);
    context.outbox.emplace_back(event::BatchReported{{m_id, batch.intent},
                                                     batch.partition,
                                                     std::ssize(*batch.records),
                                                     outcome,
                                                     error,
                                                     backoff,
                                                     context.settings.isIdempotent(),
                                                     isNews && outcome != Outcome::Acknowledged});
}

Millis Sender::findNextDue(const Context& context) const
{
    const Millis deliveryTimeout = deliveryTimeoutOf(context.settings);
    Millis due = never;
    for (const auto& [partition, queue] : m_queues) {
        if (!queue.batches.empty()) {
            const Batch& first = queue.batches.front();
            due =
                std::min({due, first.createdAt + deliveryTimeout, first.readyAt > context.now ? first.readyAt : never});
        }
    }
    for (const auto& [broker, requests] : m_requests) {
        due = std::min(due, requests.front().sentAt + requestTimeoutOf(context.settings));
        for (const Request& request : requests) {
            for (const Batch& batch : request.batches) {
                due = batch.isGivenUp ? due : std::min(due, batch.createdAt + deliveryTimeout);
            }
        }
    }
    return due;
}

} // namespace offsetlab
