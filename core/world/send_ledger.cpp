#include "core/world/send_ledger.h"

#include <algorithm>

namespace offsetlab {

std::int64_t SendLedger::Entry::keptAtLeast(std::size_t times) const
{
    std::vector<std::int64_t> kept(writes.size());
    std::ranges::transform(writes, kept.begin(), &Write::kept);
    std::ranges::sort(kept, std::greater{});
    return times <= kept.size() ? kept[times - 1] : 0;
}

std::optional<OffsetRange> SendLedger::noteWritten(const event::BatchWritten& written)
{
    if (written.acks == Acks::None) {
        m_unasked[written.partition].add(written.offsets);
        return std::nullopt;
    }
    if (written.wasKnown) {
        return std::nullopt;
    }
    Entry& entry = m_entries.edit()
                       .try_emplace(written.batch, Entry{.partition = written.partition, .keys = written.keys})
                       .first->second;
    const auto earlier = std::ranges::find_if(entry.writes, &Write::kept);
    const std::optional<OffsetRange> original =
        earlier == entry.writes.end() ? std::nullopt : std::optional(earlier->inLog());
    entry.writes.push_back({written.epoch, written.offsets, written.offsets.size()});
    return original;
}

bool SendLedger::noteTold(BatchName batch, Told told)
{
    if (!m_entries->contains(batch)) {
        return false;
    }
    Entry& entry = m_entries.edit().at(batch);
    const bool isInTheLog = entry.keptAtLeast(1) > 0;
    entry.told = told;
    if (told == Told::Acknowledged && entry.writes.size() == 1 && entry.acknowledgedLost() == 0) {
        m_entries.edit().erase(batch);
    }
    return isInTheLog;
}

std::int64_t SendLedger::noteElection(const event::LeaderChanged& change, const PartitionLog& log)
{
    const std::int64_t lostBefore = lostIn(change.partition);
    for (const WrittenRun& run : change.runs) {
        const SenderId sender{run.producer ? number(*run.producer) : -1};
        const RangeSet untracked = untrackedAmong(change.partition, run);
        for (const OffsetRange range : untracked.ranges()) {
            Entry entry{change.partition, Told::Acknowledged, {{run.epoch, range}}};
            for (const Record& record : change.sample) {
                if (range.contains(record.offset)) {
                    entry.keys.push_back(record.key);
                }
            }
            m_entries.edit().emplace(BatchName{sender, --m_lateSerial}, std::move(entry));
        }
    }
    m_unasked[change.partition].remove({change.cut.begin, farEnd});
    // An old leader that is elected again can bring records back.
    for (auto& [batch, entry] : m_entries.edit()) {
        for (Write& write : entry.writes) {
            if (entry.partition == change.partition) {
                const Offset end = std::min(
                    {write.offsets.end, log.offsets().end, log.epochs().endOf(write.epoch).value_or(Offset{0})});
                write.kept = log.epochs().at(write.offsets.begin) == write.epoch
                                 ? OffsetRange{write.offsets.begin, end}.size()
                                 : 0;
            }
        }
    }
    return std::max<std::int64_t>(lostIn(change.partition) - lostBefore, 0);
}

void SendLedger::closeTopic(TopicId topic)
{
    std::erase_if(m_unasked, [topic](const auto& each) { return each.first.topic == topic; });
    std::erase_if(m_entries.edit(), [&](const auto& each) {
        const auto& [batch, entry] = each;
        if (entry.partition.topic == topic) {
            m_closed[batch.sender].acknowledgedLost += entry.acknowledgedLost();
            m_closed[batch.sender].writtenTwice += entry.keptAtLeast(2);
        }
        return entry.partition.topic == topic;
    });
}

RangeSet SendLedger::acknowledgedAmong(TopicPartition partition, const WrittenRun& run) const
{
    RangeSet acknowledged = untrackedAmong(partition, run);
    for (const auto& [batch, entry] : *m_entries) {
        if (entry.partition == partition && entry.told == Told::Acknowledged) {
            acknowledged.add(run.offsets.within(entry.writes.back().inLog()));
        }
    }
    return acknowledged;
}

std::vector<Offset> SendLedger::twinsOf(PartitionOffset record) const
{
    std::vector<Offset> twins;
    for (const auto& [batch, entry] : *m_entries) {
        const auto home = std::ranges::find_if(
            entry.writes, [record](const Write& each) { return each.inLog().contains(record.offset); });
        if (entry.partition != record.partition || home == entry.writes.end()) {
            continue;
        }
        for (const Write& other : entry.writes) {
            if (const Offset twin = other.offsets.begin + (record.offset - home->offsets.begin);
                &other != &*home && other.inLog().contains(twin)) {
                twins.push_back(twin);
            }
        }
    }
    return twins;
}

SendLedger::Totals SendLedger::totalsOf(ProducerId producer) const
{
    const SenderId sender{number(producer)};
    Totals totals = m_closed.contains(sender) ? m_closed.at(sender) : Totals();
    for (const auto& [batch, entry] : *m_entries) {
        if (batch.sender == sender) {
            totals.acknowledgedLost += entry.acknowledgedLost();
            totals.writtenTwice += entry.keptAtLeast(2);
        }
    }
    return totals;
}

RangeSet SendLedger::untrackedAmong(TopicPartition partition, const WrittenRun& run) const
{
    RangeSet offsets = m_unasked.contains(partition) ? run.offsets.without(m_unasked.at(partition)) : run.offsets;
    for (const auto& [batch, entry] : *m_entries) {
        for (const Write& write : entry.writes) {
            if (entry.partition == partition && write.epoch == run.epoch) {
                offsets.remove(write.offsets);
            }
        }
    }
    return offsets;
}

std::int64_t SendLedger::lostIn(TopicPartition partition) const
{
    std::int64_t lost = 0;
    for (const auto& [batch, entry] : *m_entries) {
        lost += entry.partition == partition ? entry.acknowledgedLost() : 0;
    }
    return lost;
}

} // namespace offsetlab
