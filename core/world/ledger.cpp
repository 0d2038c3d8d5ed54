#include "core/world/ledger.h"

#include <limits>

namespace offsetlab {
namespace {

template <typename Item, typename Id>
Item& growingTo(std::vector<Item>& items, Id id)
{
    if (indexOf(id) >= items.size()) {
        items.resize(indexOf(id) + 1);
    }
    return items[indexOf(id)];
}

template <typename Item, typename Id>
const Item& orBlank(const std::vector<Item>& items, Id id)
{
    static const Item blank;
    return indexOf(id) < items.size() ? items[indexOf(id)] : blank;
}

} // namespace

void PartitionLedger::notePosition(Offset offset)
{
    m_askedOnceFinished.reset();
    if (!m_origin) {
        m_origin = offset;
    }
}

Delivery PartitionLedger::noteProcessed(Offset offset)
{
    ++m_processedCount;
    const bool asked = replayAsked().contains(offset);
    if (m_askedOnceFinished == offset) {
        m_mishaps.edit().replayAsked.add(offset);
        m_askedOnceFinished.reset();
    } else if (asked) {
        m_mishaps.edit().replayAsked.remove(offset);
    }
    if (!m_processed.contains(offset)) {
        m_processed.add(offset);
        m_settled.add(offset);
        return Delivery::First;
    }
    const Delivery delivery = asked ? Delivery::Replay : Delivery::Duplicate;
    countRepeat(offset, delivery);
    return delivery;
}

void PartitionLedger::noteEffect(Offset offset, bool wrong, bool isCopy)
{
    ++m_effectCount;
    m_repeatedEffectCount += isCopy || m_withEffect.contains(offset) ? 1 : 0;
    m_withEffect.add(offset);
    if (wrong) {
        m_mishaps.edit().wrong.add(offset);
    } else if (m_mishaps->wrong.contains(offset)) {
        m_mishaps.edit().wrong.remove(offset);
    }
}

void PartitionLedger::notePassedOver(const RangeSet& offsets)
{
    if (!offsets.empty()) {
        m_mishaps.edit().passedOver.add(offsets);
    }
}

void PartitionLedger::noteCompacted(const RangeSet& offsets)
{
    excuse(offsets);
    m_mishaps.edit().compacted.add(offsets);
}

void PartitionLedger::noteUnseen(OffsetRange offsets)
{
    const RangeSet kept = RangeSet(offsets).within({m_foldedBelow, farEnd});
    m_settled.add(kept);
    m_mishaps.edit().unseen.add(kept);
}

void PartitionLedger::noteMove(Offset from, Offset to, std::optional<Offset> inHand)
{
    Mishaps& mishaps = m_mishaps.edit();
    const bool replayInHand = inHand && mishaps.replayAsked.contains(*inHand);
    mishaps.replayAsked.remove({Offset{0}, to});
    mishaps.replayAsked.add({to, from});
    if (replayInHand) {
        mishaps.replayAsked.add(*inHand);
    } else if (inHand) {
        mishaps.replayAsked.remove(*inHand);
    }
    m_askedOnceFinished = inHand >= to ? inHand : std::nullopt;
    mishaps.skipAsked.remove({to, farEnd});
    mishaps.skipAsked.add({from, to});
}

void PartitionLedger::foldBelow(Offset offset)
{
    if (!m_origin || offset <= m_foldedBelow) {
        return;
    }
    const OffsetRange old{m_foldedBelow, offset};
    m_foldedLosses += unprocessed(old).count();
    m_foldedWrong += wrong().countWithin(old);
    m_foldedBelow = offset;
    for (RangeSet* set : {&m_processed, &m_settled, &m_withEffect}) {
        set->remove(old);
    }
    if (*m_mishaps == Mishaps()) {
        return;
    }
    Mishaps& mishaps = m_mishaps.edit();
    for (RangeSet* set : {&mishaps.wrong, &mishaps.replayAsked, &mishaps.skipAsked, &mishaps.passedOver,
                          &mishaps.compacted, &mishaps.forwarded, &mishaps.unseen}) {
        set->remove(old);
    }
    if (const auto firstKept = mishaps.repeats.upper_bound(offset); firstKept != mishaps.repeats.begin()) {
        mishaps.repeats.erase(mishaps.repeats.begin(), std::prev(firstKept));
    }
}

void PartitionLedger::noteForwarded(Offset offset)
{
    m_settled.add(offset);
    m_mishaps.edit().forwarded.add(offset);
}

std::int64_t PartitionLedger::startAfresh(OffsetRange log)
{
    PartitionLedger fresh;
    fresh.absorb(*this);
    fresh.m_foldedLosses += (fresh.m_mishaps.edit().stranded = unprocessed({Offset{0}, log.end})).count();
    // A group that was under way owes the new topic every record.
    fresh.m_origin = m_origin ? std::optional(Offset{0}) : std::nullopt;
    const std::int64_t unread = unprocessed(log).count();
    *this = std::move(fresh);
    return unread;
}

std::int64_t PartitionLedger::truncate(Offset offset)
{
    const OffsetRange cut{offset, farEnd};
    const std::int64_t orphans = m_processed.countWithin(cut);
    m_orphanCount += orphans;
    m_foldedWrong += wrong().countWithin(cut);
    m_foldedBelow = std::min(m_foldedBelow, offset);
    m_origin = m_origin ? std::min(m_origin, std::optional(offset)) : m_origin;
    Mishaps& mishaps = m_mishaps.edit();
    for (RangeSet* set :
         {&m_processed, &m_settled, &m_withEffect, &mishaps.wrong, &mishaps.replayAsked, &mishaps.skipAsked,
          &mishaps.passedOver, &mishaps.compacted, &mishaps.forwarded, &mishaps.unseen}) {
        set->remove(cut);
    }
    mishaps.repeats.erase(mishaps.repeats.lower_bound(offset), mishaps.repeats.end());
    if (repeatsAt(offset) != Repeats()) {
        mishaps.repeats[offset] = {};
    }
    return orphans;
}

void PartitionLedger::noteOrphan(bool hasEffect)
{
    ++m_processedCount;
    ++m_orphanCount;
    m_effectCount += hasEffect ? 1 : 0;
}

void PartitionLedger::noteStraggler(Offset offset, bool isProcessed, bool hasEffect)
{
    const bool isFirst = m_mishaps->stranded.contains(offset);
    m_mishaps.edit().stranded.remove(offset);
    m_foldedLosses -= isFirst ? 1 : 0;
    m_processedCount += isProcessed ? 1 : 0;
    m_duplicateCount += isProcessed && !isFirst ? 1 : 0;
    m_effectCount += hasEffect ? 1 : 0;
    m_repeatedEffectCount += hasEffect && !isFirst ? 1 : 0;
}

void PartitionLedger::absorb(const PartitionLedger& other)
{
    for (const auto total :
         {&PartitionLedger::m_processedCount, &PartitionLedger::m_effectCount, &PartitionLedger::m_repeatedEffectCount,
          &PartitionLedger::m_duplicateCount, &PartitionLedger::m_replayCount, &PartitionLedger::m_foldedLosses,
          &PartitionLedger::m_orphanCount}) {
        this->*total += other.*total;
    }
    m_foldedWrong += other.wrongCount();
}

RangeSet PartitionLedger::unprocessed(OffsetRange window) const
{
    if (!m_origin) {
        return {};
    }
    window.begin = std::max({window.begin, *m_origin, m_foldedBelow});
    return RangeSet(window).without(m_settled);
}

RangeSet PartitionLedger::repeatsFrom(Offset offset) const
{
    return repeatable({offset, farEnd}).without(replayAsked());
}

PartitionLedger::Repeats PartitionLedger::repeatsAt(Offset offset) const
{
    const auto next = repeats().upper_bound(offset);
    return next == repeats().begin() ? Repeats{} : std::prev(next)->second;
}

void PartitionLedger::countRepeat(Offset offset, Delivery delivery)
{
    const Repeats following = repeatsAt(offset + 1);
    Repeats here = repeatsAt(offset);
    ++m_duplicateCount;
    if (delivery == Delivery::Replay) {
        ++m_replayCount;
        ++here.replays;
    } else {
        ++here.duplicates;
    }
    std::map<Offset, Repeats>& entries = m_mishaps.edit().repeats;
    entries[offset] = here;
    entries[offset + 1] = following;
    for (const Offset boundary : {offset + 1, offset}) {
        if (repeatsAt(boundary) == repeatsAt(boundary - 1)) {
            entries.erase(boundary);
        }
    }
}

PartitionLedger& Ledger::page(GroupId group, TopicPartition partition)
{
    return growingTo(growingTo(growingTo(m_pages, group), partition.topic), partition.partition);
}

const PartitionLedger& Ledger::page(GroupId group, TopicPartition partition) const
{
    return orBlank(orBlank(orBlank(m_pages, group), partition.topic), partition.partition);
}

void Ledger::noteOrigin(PartitionOffset copy, PartitionOffset source)
{
    const PartitionOffset origin = originOf(source);
    m_origins.edit()[{copy.partition, copy.offset}] = origin;
}

void Ledger::forgetOrigins(TopicId topic)
{
    std::erase_if(m_origins.edit(), [topic](const auto& each) {
        return each.first.first.topic == topic || each.second.partition.topic == topic;
    });
}

PartitionOffset Ledger::originOf(PartitionOffset copy) const
{
    const auto found = m_origins->find({copy.partition, copy.offset});
    return found == m_origins->end() ? copy : found->second;
}

bool Ledger::isNews(GroupId group, std::size_t kind, Millis now, Millis quiet) const
{
    const auto last = m_lastNews.find({group, kind});
    return last == m_lastNews.end() || now - last->second >= quiet;
}

} // namespace offsetlab
