#include "core/world/bookkeeper.h"

#include "core/world/audit.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace offsetlab {

namespace {

/// How many deleted records keep their own entry, so that the window can still mark them.
constexpr std::int64_t expiredRecordsKept = 64;

/// Set if a consumer that has committed this has nothing left to read, and yet shows lag.
std::optional<StuckLag> stuckLag(const PartitionLog& log, PartitionOffset commit, const ConsumerSettings& settings)
{
    const Offset end = log.highWatermark();
    if (settings.commitPolicy().isOffByOne && commit.offset + 1 == end) {
        return StuckLag{commit.partition, StuckLag::Cause::OffByOne, commit.offset, end};
    }
    if (!log.offsets().contains(commit.offset) || !log.markers().contains(end - 1)) {
        return std::nullopt;
    }
    // Asked after every commit, so it looks no further than the first record that could be read.
    for (const Record* next = log.findFrom(commit.offset); next != nullptr; next = log.findFrom(next->offset + 1)) {
        if (!next->isMarker()
            && (settings.isolation == IsolationLevel::ReadUncommitted || !log.aborted().contains(next->offset))) {
            return std::nullopt;
        }
    }
    return StuckLag{commit.partition, StuckLag::Cause::Marker, commit.offset, end};
}

} // namespace

void Bookkeeper::enter(event::Processed& processed)
{
    PartitionLedger& entries = page(processed.consumer, processed.partition);
    if (isOfDeletedTopic(processed.partition, processed.life)) {
        entries.noteStraggler(processed.offset, true, processed.effect != Effect::Suppressed);
        return;
    }
    if (wasCutOff({processed.partition, processed.offset}, processed.epoch)) {
        entries.noteOrphan(processed.effect != Effect::Suppressed);
        return;
    }
    processed.isCopy = processed.effect != Effect::Suppressed && repeatsATwin(processed);
    processed.delivery = entries.noteProcessed(processed.offset);
    processed.wasWrong = entries.wrong().contains(processed.offset);
    processed.repeatsEffect =
        processed.isCopy || (processed.effect != Effect::Suppressed && entries.withEffect().contains(processed.offset));
    if (processed.effect == Effect::Applied) {
        entries.noteEffect(processed.offset, processed.wrong, processed.isCopy);
    } else if (processed.effect == Effect::Pending) {
        m_ledger.pending(processed.consumer).push_back(processed);
    }
    if (processed.wrong || processed.wasWrong || processed.isCopy || processed.effect == Effect::Suppressed) {
        processed.isNews = breakNews(processed.consumer, processed.wrong ? News::Wrong : News::Repeat);
    }
}

void Bookkeeper::enter(event::Committed& committed)
{
    const Consumer& consumer = m_world.consumer(committed.consumer);
    // A topic's removal closes its readers, whose last commits are entered here after it has gone.
    if (!consumer.process || std::ranges::any_of(committed.moved, [this](const PartitionOffset& each) {
            return m_world.broker().topic(each.partition.topic).removed;
        })) {
        return;
    }
    const CommitPolicy policy = consumer.settings.commitPolicy();
    // In the other modes a commit passes held records always or never, and looking at each is costly.
    const bool mayPass = policy.library == CommitPolicy::Library::OnTimer || consumer.process->hasWorkers();
    const bool looks = policy.isByHand || (mayPass && isNews(committed.consumer, News::Passed));
    for (const auto& [partition, offset] : committed.moved) {
        const RangeSet held = looks ? consumer.process->polled(partition).within({Offset{0}, offset}) : RangeSet();
        if (RangeSet passed = held.without(page(committed.consumer, partition).processed()); !passed.empty()) {
            committed.unprocessed.push_back({partition, std::move(passed)});
        }
        if (const std::optional<StuckLag> stuck =
                stuckLag(m_world.broker().log(partition), {partition, offset}, consumer.settings)) {
            committed.stuck = stuck;
        }
    }
    if (committed.overwritten) {
        committed.isNews = breakNews(committed.consumer, News::Overwritten);
    } else if (!committed.unprocessed.empty() || committed.stuck) {
        committed.isNews = breakNews(committed.consumer, committed.unprocessed.empty() ? News::Stuck : News::Passed);
    }
}

void Bookkeeper::enter(event::PollIntervalExceeded& exceeded)
{
    const Consumer& consumer = m_world.consumer(exceeded.consumer);
    exceeded.processing = consumer.settings.processing;
    exceeded.frozen = consumer.process && consumer.process->isFrozen();
}

void Bookkeeper::enter(event::TransactionEnded& ended)
{
    const bool committed = ended.cause == event::TransactionEnded::Cause::Committed;
    for (const auto& [partition, records, marker] : ended.parts) {
        RangeSet excused = committed ? RangeSet() : records;
        excused.add(marker);
        tellReaders(partition, &PartitionLedger::excuse, excused);
    }
    if (!ended.by) {
        return;
    }
    for (const event::Processed& each : std::exchange(m_ledger.pending(*ended.by), {})) {
        if (committed && !isOfDeletedTopic(each.partition, each.life)
            && !wasCutOff({each.partition, each.offset}, each.epoch)) {
            page(each.consumer, each.partition).noteEffect(each.offset, each.wrong, repeatsATwin(each));
        }
    }
}

void Bookkeeper::enter(event::Compacted& compacted)
{
    tellReaders(compacted.partition, &PartitionLedger::noteCompacted, compacted.removed);
}

void Bookkeeper::enter(event::Revoked& revoked)
{
    for (const TopicPartition partition : revoked.partitions) {
        page(revoked.consumer, partition)
            .noteHandover(revoked.style == RebalanceStyle::Cooperative && !revoked.lost
                          && m_world.consumer(revoked.consumer).settings.commitPolicy().library
                                 == CommitPolicy::Library::InPoll);
    }
    if (revoked.style != RebalanceStyle::Eager || revoked.lost) {
        return;
    }
    for (const ConsumerId id : m_world.group(m_world.consumer(revoked.consumer).identity.group).consumers) {
        const std::optional<PollLoop>& other = m_world.consumer(id).process;
        if (other && !other->hasWorkers() && other->client().membership().hasGeneration()
            && (other->isFrozen()
                || m_world.consumer(id).settings.processing * std::ssize(other->waiting())
                       >= std::chrono::seconds{2})) {
            revoked.heldUpBy = id;
        }
    }
}

void Bookkeeper::enter(event::Resumed& resumed)
{
    for (event::Resumed::Place& place : resumed.places) {
        PartitionLedger& entries = page(resumed.consumer, place.partition);
        const OffsetRange log = m_world.broker().log(place.partition).offsets();
        place.handedOver = entries.noteHandover(false);
        entries.notePosition(place.offset);
        // A seek that was never committed died with its process.
        entries.noteMove(place.offset, place.offset);
        if (log.contains(place.offset)) {
            place.repeats = entries.repeatsFrom(place.offset);
        }
        const Consumer& consumer = m_world.consumer(resumed.consumer);
        const auto seen = m_world.database().seen.find({consumer.identity.group, place.partition});
        place.isKnown = consumer.settings.idempotent && seen != m_world.database().seen.end()
                        && place.repeats.without(seen->second).empty();
        place.wasUndone = place.repeats.without(entries.withEffect()) == place.repeats;
    }
}

void Bookkeeper::enter(event::PositionReset& reset)
{
    PartitionLedger& entries = page(reset.consumer, reset.partition);
    const Offset logStart = m_world.broker().log(reset.partition).offsets().begin;
    entries.notePosition(reset.to);
    reset.repeats = entries.repeatsFrom(reset.to).count();
    reset.passedOver = entries.unprocessed({std::max(logStart, reset.from.value_or(logStart)), reset.to}).count();
}

void Bookkeeper::enter(event::Sought& sought)
{
    PartitionLedger& entries = page(sought.consumer, sought.partition);
    const Offset logEnd = m_world.broker().log(sought.partition).offsets().end;
    const Offset to = std::min(sought.to, logEnd);
    const std::optional<ConsumerRecord> inHand = m_world.consumer(sought.consumer).process->inHand();
    const bool holdsOne = inHand && inHand->partition == sought.partition;
    entries.notePosition(to);
    entries.noteMove(std::min(sought.from.value_or(to), logEnd), to,
                     holdsOne ? std::optional(inHand->record.offset) : std::nullopt);
}

void Bookkeeper::enter(event::BookmarkMoved& moved)
{
    for (BookmarkMove& move : moved.moves) {
        PartitionLedger& entries = m_ledger.page(moved.group, move.partition);
        const OffsetRange log = m_world.broker().log(move.partition).offsets();
        move.cost.unheeded = whyUnheeded(PartitionAudit(m_world, moved.group, move.partition));
        if (move.cost.unheeded) {
            continue;
        }
        const Offset from = departurePoint(entries, log, move.from);
        move.cost = moveCost(entries, log, from, move.to);
        if (move.from && move.from < log.begin) {
            move.goneUnread = entries.foldedLosses() + entries.unprocessed({Offset{0}, log.begin}).count();
        }
        entries.noteMove(from, move.to);
        if (moved.by) {
            entries.notePosition(move.to);
        }
    }
}

void Bookkeeper::enter(event::Expired& expired)
{
    for (const Group& group : m_world.groups()) {
        if (!group.follows(expired.partition.topic)) {
            continue;
        }
        const PartitionAudit audit(m_world, group.id, expired.partition);
        PartitionLedger& entries = m_ledger.page(group.id, expired.partition);
        const RangeSet gone = entries.unprocessed(expired.offsets).without(audit.held);
        const RangeSet passed = gone.within({Offset{0}, audit.readNext().value_or(Offset{0})});
        entries.notePassedOver(passed);
        if (RangeSet unread = gone.without(passed); !unread.empty()) {
            expired.unread.push_back({group.id, std::move(unread)});
        }
        const Offset oldest = expired.offsets.end - expiredRecordsKept;
        entries.foldBelow(audit.held.empty() ? oldest : std::min(oldest, audit.held.ranges().front().begin));
    }
}

void Bookkeeper::enter(event::Forwarded& forwarded)
{
    PartitionLedger& entries = page(forwarded.consumer, forwarded.from.partition);
    if (isOfDeletedTopic(forwarded.from.partition, forwarded.life)) {
        entries.noteStraggler(forwarded.from.offset, false, false);
        return;
    }
    if (!wasCutOff(forwarded.from, forwarded.epoch)) {
        entries.noteForwarded(forwarded.from.offset);
    }
    if (!forwarded.isDeadLetter) {
        m_ledger.noteOrigin(forwarded.to, forwarded.from);
    }
}

void Bookkeeper::enter(event::Retried& retried)
{
    constexpr std::int64_t mostSearched = 1000;
    const auto [partition, origin] = m_ledger.originOf(retried.place);
    if (retried.key.isNull() || partition == retried.place.partition) {
        return;
    }
    const PartitionLog& log = m_world.broker().log(partition);
    const auto isProcessed = [&, place = partition](Offset offset) {
        return std::ranges::any_of(m_world.groups(), [&](const Group& group) {
            return !group.settings.retryTopics.empty()
                   && std::as_const(m_ledger).page(group.id, place).processed().contains(offset);
        });
    };
    for (const Record* later = log.findFrom(origin + 1); later != nullptr && later->offset - origin < mostSearched;
         later = log.findFrom(later->offset + 1)) {
        if (later->key == retried.key && isProcessed(later->offset)) {
            retried.overtakenBy = later->value;
        }
    }
}

void Bookkeeper::enter(event::TopicDeleted& deleted)
{
    m_ledger.forgetOrigins(deleted.topic);
    m_ledger.sends().closeTopic(deleted.topic);
    for (const Group& group : m_world.groups()) {
        std::int64_t unread = 0;
        for (std::size_t index = 0; group.follows(deleted.topic) && index < deleted.logs.size(); ++index) {
            unread +=
                m_ledger.page(group.id, {deleted.topic, idAt<PartitionId>(index)}).startAfresh(deleted.logs[index]);
        }
        deleted.unread = std::max(deleted.unread, unread);
    }
}

void Bookkeeper::enter(event::TopicCreated& created)
{
    for (const Group& group : m_world.groups()) {
        const auto pageAt = [&](std::int64_t index) -> PartitionLedger& {
            return m_ledger.page(group.id, {created.topic, static_cast<PartitionId>(index)});
        };
        for (std::int64_t index = created.partitions; index < created.partitionsBefore; ++index) {
            const PartitionLedger gone = std::exchange(pageAt(index), {});
            pageAt(0).absorb(gone);
        }
        for (std::int64_t index = created.partitionsBefore; index < created.partitions && pageAt(0).origin(); ++index) {
            pageAt(index).notePosition(Offset{0});
        }
    }
}

void Bookkeeper::enter(event::RealFetched& fetched)
{
    if (fetched.consumer) {
        PartitionLedger& entries = page(*fetched.consumer, fetched.partition);
        if (!fetched.missed) {
            entries.notePosition(fetched.offsets.begin);
        }
        entries.noteUnseen(fetched.offsets);
    }
}

void Bookkeeper::enter(event::RealCommitted& committed)
{
    for (const auto& [partition, from, to] : committed.moves) {
        PartitionLedger& entries = m_ledger.page(committed.group, partition);
        if (const std::optional<Offset> start = from ? from : entries.origin(); start && committed.consumer) {
            // What was deleted before anyone fetched it stays lost.
            const OffsetRange log = m_world.broker().log(partition).offsets();
            entries.noteUnseen({std::max(*start, log.begin), std::min(to, log.end)});
        }
    }
}

bool Bookkeeper::isOfDeletedTopic(TopicPartition partition, TopicLife life) const
{
    return life != m_world.broker().topic(partition.topic).life;
}

bool Bookkeeper::isNews(ConsumerId consumer, News kind) const
{
    // A flag that jumps back is over in a moment, so its story must be a fresh one.
    const Millis quiet = std::chrono::seconds{kind == News::Overwritten ? 3 : 20};
    return m_ledger.isNews(m_world.consumer(consumer).identity.group, indexOf(kind), m_world.now(), quiet);
}

bool Bookkeeper::breakNews(ConsumerId consumer, News kind)
{
    const bool fresh = isNews(consumer, kind);
    if (fresh) {
        m_ledger.noteNews(m_world.consumer(consumer).identity.group, indexOf(kind), m_world.now());
    }
    return fresh;
}

void Bookkeeper::tellReaders(TopicPartition partition, void (PartitionLedger::*note)(const RangeSet&),
                             const RangeSet& offsets)
{
    for (const Group& group : m_world.groups()) {
        if (group.follows(partition.topic)) {
            (m_ledger.page(group.id, partition).*note)(offsets);
        }
    }
}

PartitionLedger& Bookkeeper::page(ConsumerId consumer, TopicPartition partition)
{
    return m_ledger.page(m_world.consumer(consumer).identity.group, partition);
}

} // namespace offsetlab
