#include "core/protocol/packed_run.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace offsetlab {
namespace {

// A producer's records share their keys and values, so addresses find nearly every match, and quickly.
bool isTheSame(const Payload& one, const Payload& other)
{
    return one.bytes().data() == other.bytes().data();
}

bool isALaterCopy(const Record& record, const Record& model)
{
    // It stops compiling when a record gains a member.
    const auto& [offset, timestamp, key, value, size, producer, kind, poison, failures] = record;
    return isTheSame(value, model.value) && isTheSame(key, model.key) && size == model.size
           && producer == model.producer && kind == model.kind && poison == model.poison && failures == model.failures
           && std::in_range<std::uint8_t>(offset - model.offset)
           && std::in_range<std::uint16_t>((timestamp - model.timestamp).count());
}

} // namespace

PackedRun::PackedRun(std::span<const Record> records)
    : m_packed(pack(records))
{
}

Record PackedRun::at(std::size_t index) const
{
    const Entry& entry = m_packed->entries.at(index);
    Record record = m_packed->models[entry.model];
    record.offset = record.offset + entry.offsetsLater;
    record.timestamp += Millis{entry.millisLater};
    return record;
}

std::size_t PackedRun::sharedBytes() const
{
    return sizeof(PackedRun) + sizeof(Packed) + m_packed->models.size() * sizeof(Record) + size() * sizeof(Entry);
}

bool PackedRun::operator==(const PackedRun& other) const
{
    return identity() == other.identity() || unpack() == other.unpack();
}

PackedRun::Packed PackedRun::pack(std::span<const Record> records)
{
    static_assert(longest <= std::numeric_limits<std::uint8_t>::max());
    Packed packed;
    packed.entries.reserve(records.size());
    for (const Record& record : records) {
        // The last record is always a model, for last().
        auto model = &record == &records.back() ? packed.models.end()
                                                : std::ranges::find_if(packed.models, [&record](const Record& each) {
                                                      return isALaterCopy(record, each);
                                                  });
        if (model == packed.models.end()) {
            model = packed.models.insert(model, record);
        }
        packed.entries.push_back({static_cast<std::uint8_t>(model - packed.models.begin()),
                                  static_cast<std::uint8_t>(record.offset - model->offset),
                                  static_cast<std::uint16_t>((record.timestamp - model->timestamp).count())});
    }
    packed.models.shrink_to_fit();
    return packed;
}

std::vector<Record> PackedRun::unpack() const
{
    std::vector<Record> records;
    records.reserve(size());
    for (std::size_t index = 0; index < size(); ++index) {
        records.push_back(at(index));
    }
    return records;
}

} // namespace offsetlab
