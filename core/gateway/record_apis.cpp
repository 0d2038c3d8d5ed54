// Writing records, reading them, and finding offsets.
#include "core/gateway/apis.h"
#include "core/gateway/record_batch.h"

#include <set>

namespace offsetlab::gateway {

namespace {

struct Written {
    std::int32_t index = 0;
    Batch batch;
    Offset first{-1};
    Millis appendDate{-1};
    Offset logStart{-1};
    std::optional<PendingWrite> pending;
};

void append(Desk& desk, Peer& peer, const std::string& topic, Acks acks, Written& part)
{
    Error& error = part.batch.error;
    const auto partition = desk.ledBy(peer, topic, part.index);
    if (!partition || error != Error::None) {
        error = partition ? error : partition.error();
        return;
    }
    objectUnless(desk.cluster().storedRecords() < mostRecordsForClients, Complaint::Reason::StoreFull);
    call::Produce call{peer.clientId, !peer.hasProduced, {*partition, {}, acks, part.batch.sequence}};
    call.request.records.edit() = std::move(part.batch.records);
    const auto response = desk.ask<ProduceBatchResponse>(std::move(call));
    error = response ? errorFor(response->error) : response.error();
    if (error != Error::None) {
        return;
    }
    peer.hasProduced = true;
    part.first = response->offsets.begin;
    part.logStart = desk.cluster().log(*partition).offsets().begin;
    part.pending = acks == Acks::All ? std::optional(response->write) : std::nullopt;
    if (desk.cluster().topic(partition->topic).settings.timestampType == TimestampType::LogAppendTime) {
        part.appendDate = desk.startDate + desk.now();
    }
}

void writeOutcome(FieldWriter& out, const Written& part)
{
    const bool isWritten = part.batch.error == Error::None;
    out.int32(part.index);
    out.error(part.batch.error);
    out.int64(isWritten ? part.first : Offset{-1});
    out.int64(part.appendDate.count());
    if (out.from(5)) {
        out.int64(part.logStart);
    }
    if (out.from(8)) {
        out.emptyList();
        out.nullText();
    }
}

struct Wanted {
    std::int32_t index = 0;
    std::int32_t epoch = -1;
    Offset from{};
    std::int64_t maxBytes = 0;
};

/// A Fetch, which waits until there is enough to send.
struct LongPoll {
    bool operator()(FieldWriter& out) const
    {
        if (desk.now() < deadline && !isReady()) {
            return false;
        }
        out.throttle();
        if (out.from(7)) {
            // Session 0 has the client go on naming every partition.
            out.error(Error::None);
            out.int32(0);
        }
        const std::int64_t start = std::ssize(out.written());
        bool hasRecords = false;
        writeByTopic(out, topics, [&](const std::string& topic, const Wanted& part) {
            const std::int64_t room = maxBytes - (std::ssize(out.written()) - start);
            hasRecords = write(out, topic, part, hasRecords ? room : std::max<std::int64_t>(room, 1)) || hasRecords;
        });
        return true;
    }

    bool isReady() const
    {
        std::int64_t bytes = 0;
        bool hasError = false;
        forEachItem(topics, [&](const std::string& topic, const Wanted& part) {
            const auto partition = desk.ledBy(peer, topic, part.index, part.epoch);
            if (!partition || bytes >= minBytes) {
                hasError = hasError || !partition;
                return;
            }
            const FetchResponse found = desk.cluster().log(*partition).fetch(part.from, minBytes, isolation);
            hasError = hasError || found.error != ErrorCode::None;
            // Where that has stopped short of the end, there is more than enough.
            const bool hasMore = found.next < desk.cluster().log(*partition).readable(isolation).end;
            if (found.next > part.from) {
                bytes += hasMore ? minBytes : std::max<std::int64_t>(found.records.bytes(), 1);
            }
        });
        return hasError || bytes >= minBytes;
    }

    /// Returns whether it has sent any records.
    bool write(FieldWriter& out, const std::string& topic, const Wanted& part, std::int64_t room) const
    {
        const auto partition = desk.ledBy(peer, topic, part.index, part.epoch);
        Error error = partition ? Error::None : partition.error();
        std::string batches;
        if (partition && room > 0 && isWorthACall(desk.cluster().log(*partition), part.from)) {
            const Offset from = std::clamp(part.from, Offset{-1}, Offset{2 * largestOffset});
            const auto fetched = desk.ask<FetchResponse>(
                call::Fetch{peer.clientId, {*partition, from, std::min(part.maxBytes, room), isolation}});
            error = fetched ? errorFor(fetched->error) : fetched.error();
            const TimestampType type = desk.cluster().topic(partition->topic).settings.timestampType;
            batches = error == Error::None ? writeBatches(*fetched, from, desk.startDate, type) : "";
        }
        const PartitionLog* log = partition ? &desk.cluster().log(*partition) : nullptr;
        out.int32(part.index);
        out.error(error);
        out.int64(log != nullptr ? log->highWatermark() : Offset{-1});
        out.int64(log != nullptr ? log->lastStable() : Offset{-1});
        if (out.from(5)) {
            out.int64(log != nullptr ? log->offsets().begin : Offset{-1});
        }
        // Aborted records are left out already, so the client needs no list of them.
        out.emptyList();
        if (out.from(11)) {
            out.int32(-1);
        }
        out.blob(batches);
        return !batches.empty();
    }

    /// One that finds nothing new changes nothing, and is kept out of the journal.
    bool isWorthACall(const PartitionLog& log, Offset from) const
    {
        return from < log.readable(isolation).end || from > log.offsets().end;
    }

    Desk& desk;
    const Peer& peer;
    Millis deadline;
    std::int64_t minBytes;
    std::int64_t maxBytes;
    IsolationLevel isolation;
    ByTopic<Wanted> topics;
};

IsolationLevel readIsolation(FieldReader& in)
{
    return in.flag() ? IsolationLevel::ReadCommitted : IsolationLevel::ReadUncommitted;
}

struct Found {
    Offset offset{-1};
    Millis date{-1};
};

std::optional<Offset> firstDatedFrom(const Desk& desk, const PartitionLog& log, Millis date)
{
    if (!desk.hasOlderDates) {
        return log.firstAtOrAfter(date - desk.startDate);
    }
    for (const Segment& segment : log.segments()) {
        for (std::size_t index = segment.indexFrom(log.offsets().begin); index < segment.size(); ++index) {
            // Not at(), which would leave the whole log unpacked.
            const auto [packed, inRun] = segment.placeOf(index);
            if (const Record record = packed != nullptr ? packed->at(inRun) : segment.at(index);
                dateOf(record, desk.startDate) >= date) {
                return record.offset;
            }
        }
    }
    return std::nullopt;
}

Found lookUp(const Desk& desk, const PartitionLog& log, std::int64_t date, IsolationLevel isolation)
{
    constexpr std::int64_t latest = -1;
    constexpr std::int64_t earliest = -2;
    const OffsetRange readable = log.readable(isolation);
    if (date == latest || date == earliest) {
        return {date == latest ? readable.end : readable.begin};
    }
    const std::optional<Offset> first =
        firstDatedFrom(desk, log, std::clamp(Millis{date}, Millis{0}, furthestTimestamp));
    return first && first < readable.end ? Found{*first, dateOf(*log.find(*first), desk.startDate)} : Found();
}

} // namespace

Answer produce(Desk& desk, Peer& peer, FieldReader& in)
{
    objectUnless(in.from(3), Complaint::Reason::UnknownRequest);
    in.optionalText();
    const int asked = in.int16();
    const Millis deadline = desk.now() + Millis{in.int32()};
    Allowance allowance;
    auto topics = readByTopic(in, [&] { return Written{in.int32(), readBatch(in.blob(), desk.startDate, allowance)}; });

    const Acks acks = asked < 0 ? Acks::All : idAt<Acks>(indexOf(std::min(asked, 1)));
    forEachItem(topics, [&](const std::string& topic, Written& part) {
        part.batch.error = asked < -1 || asked > 1 ? Error::InvalidRequiredAcks : part.batch.error;
        append(desk, peer, topic, acks, part);
        // With no reply to say it in, Kafka hangs up, so that the client looks for the leader again.
        peer.mustReconnect = peer.mustReconnect || (acks == Acks::None && part.batch.error != Error::None);
    });
    if (acks == Acks::None) {
        return {};
    }
    return [&desk, deadline, topics = std::move(topics)](FieldWriter& out) mutable {
        bool waits = false;
        forEachItem(topics, [&](const std::string& /*topic*/, Written& part) {
            const WriteFate fate = part.pending ? desk.cluster().fateOf(*part.pending) : WriteFate::Replicated;
            if (fate == WriteFate::Waiting && desk.now() < deadline) {
                waits = true;
                return;
            }
            if (fate != WriteFate::Replicated) {
                part.batch.error = fate == WriteFate::Waiting ? Error::RequestTimedOut : Error::NotLeaderOrFollower;
            }
            part.pending.reset();
        });
        if (!waits) {
            writeByTopic(out, topics,
                         [&out](const std::string& /*topic*/, const Written& part) { writeOutcome(out, part); });
            out.throttle();
        }
        return !waits;
    };
}

Answer fetch(Desk& desk, Peer& peer, FieldReader& in)
{
    const auto size = [&in] { return std::clamp<std::int64_t>(in.int32(), 0, largestRequest); };
    in.int32();
    LongPoll poll{desk, peer, desk.now() + Millis{in.int32()}, size(), size(), readIsolation(in)};
    const bool namesASession = in.from(7) && in.int32() != 0;
    in.take(in.from(7) ? sizeof(std::int32_t) : 0);
    poll.topics = readByTopic(in, [&] {
        Wanted part{in.int32(), in.from(9) ? in.int32() : -1, Offset{in.int64()}};
        // These are for followers.
        in.take((in.from(12) ? 4 : 0) + (in.from(5) ? 8 : 0));
        part.maxBytes = size();
        return part;
    });
    if (namesASession) {
        return atOnce([](FieldWriter& out) {
            out.throttle();
            out.error(Error::FetchSessionIdNotFound);
            out.int32(0);
            out.emptyList();
        });
    }
    return poll;
}

Answer listOffsets(Desk& desk, Peer& peer, FieldReader& in)
{
    in.int32();
    const IsolationLevel isolation = in.from(2) ? readIsolation(in) : IsolationLevel::ReadUncommitted;
    auto topics = readByTopic(in, [&in] { return std::tuple{in.int32(), in.from(4) ? in.int32() : -1, in.int64()}; });
    return atOnce([&desk, &peer, isolation, topics = std::move(topics)](FieldWriter& out) {
        out.throttle(2);
        std::set<TopicPartition> named;
        writeByTopic(out, topics, [&](const std::string& topic, const auto& part) {
            const auto [index, epoch, date] = part;
            auto partition = desk.ledBy(peer, topic, index, epoch);
            // Kafka refuses that too, and here each look-up may read a whole log.
            if (partition && !named.insert(*partition).second) {
                partition = tl::make_unexpected(Error::InvalidRequest);
            }
            const Found found = partition ? lookUp(desk, desk.cluster().log(*partition), date, isolation) : Found();
            out.int32(index);
            out.error(partition ? Error::None : partition.error());
            out.int64(found.date.count());
            out.int64(found.offset);
            if (out.from(4)) {
                out.int32(found.offset < Offset{0} ? LeaderEpoch{-1}
                                                   : desk.cluster().log(*partition).epochs().at(found.offset));
            }
        });
    });
}

Answer offsetForLeaderEpoch(Desk& desk, Peer& peer, FieldReader& in)
{
    in.take(in.from(3) ? sizeof(std::int32_t) : 0);
    auto topics = readByTopic(in, [&in] { return std::tuple{in.int32(), in.int32(), LeaderEpoch{in.int32()}}; });
    return atOnce([&desk, &peer, topics = std::move(topics)](FieldWriter& out) {
        out.throttle();
        writeByTopic(out, topics, [&](const std::string& topic, const auto& part) {
            const auto [index, current, epoch] = part;
            const auto partition = desk.ledBy(peer, topic, index, current);
            const PartitionLog* log = partition && number(epoch) >= 0 ? &desk.cluster().log(*partition) : nullptr;
            const std::optional<Offset> end = log != nullptr ? log->epochs().endOf(epoch) : std::nullopt;
            out.error(partition ? Error::None : partition.error());
            out.int32(index);
            out.int32(end ? epoch : LeaderEpoch{-1});
            out.int64(end ? std::min(*end, log->offsets().end) : Offset{-1});
        });
    });
}

} // namespace offsetlab::gateway
