#include "core/views/sends.h"

#include "core/world/world.h"

#include <algorithm>

namespace offsetlab {
namespace {

using SendState = SendMark::State;

SendState stateOfSend(const World& world, PartitionOffset record)
{
    const SendLedger& ledger = world.ledger().sends();
    if (originalOf(world, record)) {
        return SendState::Copy;
    }
    for (const auto& [batch, entry] : ledger.entries()) {
        const auto holds = [record](const SendLedger::Write& each) { return each.inLog().contains(record.offset); };
        if (entry.partition == record.partition && entry.told != SendLedger::Told::Acknowledged
            && std::ranges::any_of(entry.writes, holds)) {
            return entry.told == SendLedger::Told::Failed ? SendState::Failed : SendState::Waiting;
        }
    }
    return ledger.wasUnasked(record) ? SendState::Unasked : SendState::Acknowledged;
}

void addLostSends(const SendLedger::Entry& entry, OffsetRange window, std::vector<SendMark>& marks)
{
    const OffsetRange written = entry.writes.back().offsets;
    const Offset end = std::min(written.end, window.end);
    for (Offset offset = std::max(written.end - entry.acknowledgedLost(), window.begin); offset < end;
         offset = offset + 1) {
        const std::size_t index = indexOf(offset - written.begin);
        marks.push_back({offset, index < entry.keys.size() ? entry.keys[index] : Payload(), SendState::Lost});
    }
}

} // namespace

SendOutcome sendOutcomeOf(const World& world, ProducerId producer)
{
    const Sender& sender = world.producer(producer).sender();
    const auto [lost, twice] = world.ledger().sends().totalsOf(producer);
    return {sender.acknowledged(), sender.failed(), lost, twice, sender.unanswered(), sender.willLoseReply()};
}

SendOutcome sendOutcomeOf(const World& world, TopicId topic)
{
    SendOutcome total;
    for (const ProducerId producer : producersOf(world, topic)) {
        const SendOutcome one = sendOutcomeOf(world, producer);
        for (const auto figure : {&SendOutcome::acknowledged, &SendOutcome::failed, &SendOutcome::acknowledgedLost,
                                  &SendOutcome::writtenTwice, &SendOutcome::waiting}) {
            total.*figure += one.*figure;
        }
    }
    return total;
}

std::vector<ProducerId> producersOf(const World& world, TopicId topic)
{
    std::vector<ProducerId> producers = world.producerIds();
    std::erase_if(producers, [&](ProducerId each) { return world.producer(each).topic() != topic; });
    return producers;
}

std::vector<SendMark> sendMarks(const World& world, TopicPartition partition, OffsetRange window)
{
    std::vector<SendMark> marks;
    for (const auto& [batch, entry] : world.ledger().sends().entries()) {
        if (entry.partition == partition) {
            addLostSends(entry, window, marks);
        }
    }
    const PartitionLog& log = world.broker().log(partition);
    for (const Record* record = log.findFrom(window.begin); record != nullptr && record->offset < window.end;
         record = log.findFrom(record->offset + 1)) {
        if (!record->isMarker()) {
            marks.push_back({record->offset, record->key, stateOfSend(world, {partition, record->offset})});
        }
    }
    Offset next = log.offsets().end;
    for (const ProducerId producer : producersOf(world, partition.topic)) {
        const Sender& sender = world.producer(producer).sender();
        const auto isUnwritten = [&](std::int64_t serial) {
            const auto entry = world.ledger().sends().entries().find({sender.id(), serial});
            return entry == world.ledger().sends().entries().end() || entry->second.keptAtLeast(1) == 0;
        };
        for (const Record& record :
             sender.oldestUnanswered(partition, indexOf(OffsetRange{next, window.end}.size()), isUnwritten)) {
            marks.push_back({std::exchange(next, next + 1), record.key, SendState::Waiting});
        }
    }
    std::ranges::stable_sort(marks, {}, &SendMark::offset);
    return marks;
}

std::optional<Offset> originalOf(const World& world, PartitionOffset record)
{
    const std::vector<Offset> twins = world.ledger().sends().twinsOf(record);
    return !twins.empty() && twins.front() < record.offset ? std::optional(twins.front()) : std::nullopt;
}

} // namespace offsetlab
