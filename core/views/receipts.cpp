#include "core/views/receipts.h"

#include "core/views/history.h"
#include "core/world/audit.h"

#include <algorithm>
#include <ranges>

namespace offsetlab {
namespace {

Receipt::Kind kindOf(const event::Processed& run)
{
    using enum Receipt::Kind;
    switch (run.effect) {
    case Effect::Pending: return Pending;
    case Effect::Undone: return Undone;
    case Effect::Suppressed: return Ignored;
    case Effect::Applied: break;
    }
    if (run.wrong || run.wasWrong) {
        return run.wrong ? Wrong : PutRight;
    }
    const Receipt::Kind repeat = run.delivery == Delivery::Replay ? Replayed : Again;
    return run.repeatsEffect ? repeat : Done;
}

Receipt receiptOf(const Output& output)
{
    const event::Processed& run = output.run;
    return {{run.partition, run.offset}, kindOf(run), run.key, run.value};
}

/// For a run that the history no longer has, from what the ledger knows of its record.
Receipt::Kind likelyKind(const World& world, GroupId group, PartitionOffset place, Fate fate, bool isRepeat)
{
    using enum Receipt::Kind;
    const PartitionLedger& ledger = world.ledger().page(group, place.partition);
    if (!ledger.withEffect().contains(place.offset)) {
        return Undone;
    }
    const bool repeatsCount = ledger.repeatedEffectCount() > 0;
    if (!repeatsCount && world.group(group).settings.hasTransactionalEffects()) {
        return isRepeat || fate == Fate::Processed ? Done : Undone;
    }
    if (isRepeat && !repeatsCount) {
        return Ignored;
    }
    const Receipt::Kind repeat = fate == Fate::Replayed ? Replayed : Again;
    const Receipt::Kind unlessWrong = isRepeat ? repeat : Done;
    return fate == Fate::Wrong ? Wrong : unlessWrong;
}

std::optional<Offset> lastMishap(const World& world, GroupId group, Mishap kind, TopicPartition partition)
{
    const PartitionAudit audit(world, group, partition);
    if (kind == Mishap::Loss) {
        const RangeSet lost = audit.lost();
        return lost.empty() ? std::nullopt : std::optional(lost.ranges().back().end - 1);
    }
    // Each entry ends the one before, so the last ends the last repeats.
    for (const Offset change : audit.ledger.repeats() | std::views::keys | std::views::reverse) {
        if (change > audit.ledger.foldedBelow() && audit.ledger.repeatsAt(change - 1) != PartitionLedger::Repeats()) {
            return change - 1;
        }
    }
    return std::nullopt;
}

std::map<Offset, std::vector<Receipt>> recentReceipts(const History& history, GroupId group, TopicPartition partition,
                                                      TopicLife life, const RangeSet& offsets)
{
    std::map<Offset, std::vector<Receipt>> known;
    for (const Output& output : history.outputs(group)) {
        if (output.run.partition == partition && output.run.life == life && offsets.contains(output.run.offset)) {
            known[output.run.offset].push_back(receiptOf(output));
        }
    }
    return known;
}

} // namespace

std::vector<Receipt> latestReceipts(const History& history, GroupId group, std::size_t most)
{
    const Latest<Output>& outputs = history.outputs(group);
    std::vector<Receipt> receipts;
    std::transform(outputs.end() - static_cast<std::ptrdiff_t>(std::min(most, outputs.size())), outputs.end(),
                   std::back_inserter(receipts), receiptOf);
    // A repeat is often followed at once by a backlog, which would push it out before it was seen.
    constexpr std::size_t mostBack = 24;
    const auto isRemarkable = [](const Receipt& each) { return each.kind != Receipt::Kind::Done; };
    for (std::size_t back = most + 1; most > 1 && back <= std::min(mostBack, outputs.size()); ++back) {
        if (std::ranges::any_of(receipts, isRemarkable)) {
            break;
        }
        if (const Receipt older = receiptOf(*(outputs.end() - static_cast<std::ptrdiff_t>(back)));
            isRemarkable(older)) {
            receipts.front() = older;
        }
    }
    return receipts;
}

std::vector<ReceiptSlot> receiptSlots(const World& world, const History& history, GroupId group,
                                      TopicPartition partition, const RangeSet& offsets)
{
    const PartitionLog& log = world.broker().log(partition);
    std::map<Offset, std::vector<Receipt>> known =
        recentReceipts(history, group, partition, world.broker().topic(partition.topic).life, offsets);
    const auto slotAt = [&](Offset offset, const FateRun& run) {
        const std::vector<Receipt>& recent = known[offset];
        ReceiptSlot slot{offset, run.fate, std::max<std::int64_t>(run.timesProcessed, std::ssize(recent))};
        const auto guess = [&](bool isRepeat) {
            const Record* record = log.find(offset);
            Receipt receipt = recent.empty() ? Receipt{{partition, offset}} : recent.front();
            receipt.kind = likelyKind(world, group, receipt.place, run.fate, isRepeat);
            return record == nullptr ? receipt : Receipt{receipt.place, receipt.kind, record->key, record->value};
        };
        if (slot.runs > 0) {
            slot.receipts.push_back(std::ssize(recent) == slot.runs ? recent.front() : guess(false));
        }
        if (slot.runs > 1) {
            slot.receipts.push_back(recent.empty() ? guess(true) : recent.back());
        }
        return slot;
    };
    std::vector<ReceiptSlot> slots;
    const RangeSet written = offsets.within({Offset{0}, log.offsets().end});
    for (const OffsetRange range : written.ranges()) {
        for (const FateRun& run : fates(world, group, partition, range)) {
            for (Offset offset = run.offsets.begin; offset < run.offsets.end; offset = offset + 1) {
                slots.push_back(slotAt(offset, run));
            }
        }
    }
    return slots;
}

std::optional<Mishap> mishapOf(Fate fate)
{
    if (fate == Fate::Duplicated || fate == Fate::Replayed) {
        return Mishap::Repeat;
    }
    return fate == Fate::Lost || fate == Fate::Skipped || fate == Fate::ExpiredUnread ? std::optional(Mishap::Loss)
                                                                                      : std::nullopt;
}

std::optional<PartitionOffset> latestMishap(const World& world, GroupId group, Mishap kind,
                                            std::optional<TopicPartition> partition)
{
    const auto distance = [&world](PartitionOffset place) {
        return world.broker().log(place.partition).offsets().end - place.offset;
    };
    std::optional<PartitionOffset> latest;
    for (const TopicPartition each : partition ? std::vector{*partition} : world.partitionsOf(group)) {
        if (const std::optional<Offset> offset = lastMishap(world, group, kind, each);
            offset && (!latest || distance({each, *offset}) < distance(*latest))) {
            latest = {each, *offset};
        }
    }
    return latest;
}

} // namespace offsetlab
