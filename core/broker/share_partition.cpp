#include "core/broker/share_partition.h"

#include <algorithm>

namespace offsetlab {
namespace {

/// Returns whether that has archived it.
bool release(SharePartition::InFlight& record, const GroupSettings& settings)
{
    record.storedDeliveries = record.deliveries;
    record.state = record.deliveries >= settings.deliveryLimit ? ShareState::Archived : ShareState::Available;
    return record.state == ShareState::Archived;
}

} // namespace

std::vector<Offset> SharePartition::acquire(const PartitionLog& log, const ShareFetchRequest& request,
                                            const GroupSettings& settings, Millis now)
{
    passWhatIsGone(log);
    const std::int64_t most = request.mode == AcquireMode::RecordLimit ? request.maxRecords : largestOffset;
    const Offset readable = std::min(end(), log.highWatermark());
    std::vector<Offset> chosen;
    bool hasRoom = true;
    for (Offset next = m_start; hasRoom && next < readable; next = at(next).batch.end) {
        hasRoom = chooseAgain({next, std::min(at(next).batch.end, readable)}, most, settings, chosen)
                  && std::ssize(chosen) < request.maxRecords;
    }
    if (hasRoom) {
        chooseNew(log, request.maxRecords, settings, chosen);
    }
    for (const Offset offset : chosen) {
        InFlight& record = at(offset);
        record.state = ShareState::Acquired;
        ++record.deliveries;
        record.holder = request.member;
        record.lockEnds = now + settings.lockDuration;
        m_nextDue = std::min(m_nextDue, record.lockEnds);
    }
    advanceStart();
    return chosen;
}

ShareAcknowledgeResponse SharePartition::acknowledge(const ShareAcknowledgeRequest& request,
                                                     const GroupSettings& settings)
{
    RangeSet held;
    const RangeSet known = request.offsets.within({m_start, end()});
    ShareAcknowledgeResponse response;
    for (const OffsetRange range : known.ranges()) {
        for (Offset offset = range.begin; offset < range.end; offset = offset + 1) {
            InFlight& record = at(offset);
            if (record.state != ShareState::Acquired || record.holder != request.member) {
                continue;
            }
            held.add(offset);
            if (request.type != AcknowledgeType::Release) {
                record.state =
                    request.type == AcknowledgeType::Accept ? ShareState::Acknowledged : ShareState::Archived;
            } else if (release(record, settings)) {
                response.archived.add(offset);
            }
        }
    }
    // The leader has forgotten what lies before the start offset, and passes over it without an error.
    response.refused = known.without(held);
    advanceStart();
    return response;
}

std::vector<event::LocksEnded> SharePartition::endLocks(event::LocksEnded::Cause cause,
                                                        const std::function<bool(const InFlight&)>& ends,
                                                        const GroupSettings& settings)
{
    std::vector<event::LocksEnded> ended;
    m_nextDue = never;
    for (Offset offset = m_start; offset < end(); offset = offset + 1) {
        InFlight& record = at(offset);
        if (record.state != ShareState::Acquired) {
            continue;
        }
        if (!ends(record)) {
            m_nextDue = std::min(m_nextDue, record.lockEnds);
            continue;
        }
        auto ofHolder = std::ranges::find(ended, record.holder, &event::LocksEnded::holder);
        if (ofHolder == ended.end()) {
            ofHolder = ended.insert(ofHolder, {.holder = record.holder, .cause = cause});
        }
        record.deliveries = cause == event::LocksEnded::Cause::LeaderLost ? record.storedDeliveries : record.deliveries;
        (release(record, settings) ? ofHolder->archived : ofHolder->available).add(offset);
    }
    advanceStart();
    return ended;
}

RangeSet SharePartition::finished() const
{
    RangeSet offsets;
    Offset offset = m_start;
    for (const InFlight& record : m_inFlight) {
        if (record.isFinished()) {
            offsets.add(offset);
        }
        offset = offset + 1;
    }
    return offsets;
}

// Retention or compaction may have taken a record that was waiting to be delivered again.
void SharePartition::passWhatIsGone(const PartitionLog& log)
{
    for (Offset offset = m_start; offset < std::min(end(), log.highWatermark()); offset = offset + 1) {
        if (InFlight& waiting = at(offset); waiting.state == ShareState::Available) {
            const Record* record = log.find(offset);
            waiting.state = record == nullptr || record->isMarker() ? ShareState::Archived : waiting.state;
        }
    }
    advanceStart();
    while (m_inFlight.empty() && m_start < log.highWatermark()) {
        const Record* next = log.findFrom(m_start);
        m_start = next == nullptr ? log.highWatermark() : std::min(next->offset, log.highWatermark());
        if (m_start == log.highWatermark() || !next->isMarker()) {
            break;
        }
        m_start = m_start + 1;
    }
}

// Records that keep coming back go out in ever smaller portions, and alone at their last attempt, so that a poison
// record does not take its neighbours with it.
bool SharePartition::chooseAgain(OffsetRange batch, std::int64_t most, const GroupSettings& settings,
                                 std::vector<Offset>& chosen)
{
    const std::int64_t suspect = std::max<std::int64_t>(2, (settings.deliveryLimit + 1) / 2);
    std::vector<Offset> waiting;
    for (Offset offset = batch.begin; offset < batch.end; offset = offset + 1) {
        if (at(offset).state == ShareState::Available) {
            waiting.push_back(offset);
        }
    }
    const bool throttles = std::ranges::any_of(waiting, [&](Offset each) { return at(each).deliveries >= suspect; });
    if (throttles && !chosen.empty()) {
        return false;
    }
    std::optional<std::int64_t> portion;
    for (const Offset offset : waiting) {
        const InFlight& record = at(offset);
        const bool isLastAttempt = settings.deliveryLimit > 2 && record.deliveries == settings.deliveryLimit - 1;
        if (isLastAttempt && !chosen.empty()) {
            break;
        }
        if (!portion && record.deliveries >= suspect) {
            portion = std::max<std::int64_t>(1, record.batch.size()
                                                    / (std::int64_t{1} << indexOf(record.deliveries - suspect + 1)));
        }
        chosen.push_back(offset);
        if (isLastAttempt || std::ssize(chosen) == portion || std::ssize(chosen) == most) {
            break;
        }
    }
    return !throttles;
}

void SharePartition::chooseNew(const PartitionLog& log, std::int64_t most, const GroupSettings& settings,
                               std::vector<Offset>& chosen)
{
    const Offset limit = std::min(log.highWatermark(), m_start + settings.mostLocks);
    OffsetRange batch{end(), end()};
    for (; batch.end < limit && std::ssize(chosen) < most; batch.end = batch.end + 1) {
        const Record* record = log.find(batch.end);
        const bool isData = record != nullptr && !record->isMarker();
        m_inFlight.push_back({isData ? ShareState::Available : ShareState::Archived});
        if (isData) {
            chosen.push_back(batch.end);
        }
    }
    for (Offset offset = batch.begin; offset < batch.end; offset = offset + 1) {
        at(offset).batch = batch;
    }
}

void SharePartition::advanceStart()
{
    for (; !m_inFlight.empty() && m_inFlight.front().isFinished(); m_start = m_start + 1) {
        m_inFlight.pop_front();
    }
}

} // namespace offsetlab
