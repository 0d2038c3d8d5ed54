#include "core/gateway/record_batch.h"

#include "core/gateway/compression.h"
#include "core/protocol/calls.h"

#include <boost/crc.hpp>

namespace offsetlab::gateway {

namespace {

constexpr int batchFormat = 2;
/// Kafka's max.message.bytes.
constexpr std::int64_t largestBatch = 1'048'588;
constexpr std::int64_t batchHeader = 61;
constexpr unsigned codecBits = 0x07;
constexpr int appendTimeBit = 0x08;
constexpr unsigned transactionalOrControl = 0x30;
constexpr std::string_view noHeaders{"\0", 1};

std::optional<std::string_view> readSized(ByteReader& in)
{
    const std::int64_t size = in.varint();
    return size < 0 ? std::nullopt : std::optional(in.take(size));
}

void writeSized(ByteWriter& out, const Payload& payload)
{
    out.varint(payload.isNull() ? -1 : std::ssize(payload.bytes()));
    out.raw(payload.bytes());
}

/// A real record's trailer is the `start` that it came under, and then its headers as they were sent.
struct Trailer {
    Trailer(const Record& record, Millis presentStart)
        : start(presentStart)
    {
        if (ByteReader in(record.value.trailer()); in.rest().size() > sizeof(std::int64_t)) {
            start = std::clamp(Millis{in.fixed<std::int64_t>()}, -furthestTimestamp, furthestTimestamp);
            headers = in.rest();
        }
    }

    Millis start;
    std::string_view headers = noHeaders;
};

bool isADate(std::int64_t millis)
{
    return millis > -furthestTimestamp.count() / 4 && millis < furthestTimestamp.count() / 4;
}

tl::expected<Record, Error> readRecord(std::string_view bytes, std::int64_t index, std::int64_t firstDate, Millis start)
{
    ByteReader in(bytes);
    in.take(1);
    const std::int64_t later = in.varint();
    if (!isADate(firstDate) || !isADate(later)) {
        return tl::make_unexpected(Error::InvalidTimestamp);
    }
    if (in.varint() != index) {
        return tl::make_unexpected(Error::InvalidRecord);
    }
    const std::optional<std::string_view> key = readSized(in);
    const std::optional<std::string_view> value = readSized(in);
    ByteWriter trailer;
    trailer.fixed(start.count());
    trailer.raw(in.rest());
    std::int64_t headers = in.varint();
    for (; headers > 0; --headers) {
        requireWellFormed(readSized(in).has_value());
        readSized(in);
    }
    requireWellFormed(headers == 0 && in.rest().empty());
    return Record{.timestamp = Millis{firstDate + later} - start,
                  .key = Payload(key, {}),
                  .value = Payload(value, trailer.written()),
                  .size = static_cast<std::int32_t>(std::ssize(bytes) + 1 + (index == 0 ? batchHeader : 0))};
}

/// Collects the records of one batch.
class BatchWriter {
public:
    BatchWriter(Offset first, LeaderEpoch epoch, TimestampType type)
        : m_first(first)
        , m_epoch(epoch)
        , m_hasAppendTime(type == TimestampType::LogAppendTime)
    {
    }

    /// Under LogAppendTime, a client gives every record the date of its batch.
    bool takes(LeaderEpoch epoch, Millis date) const
    {
        return epoch == m_epoch && (!m_hasAppendTime || m_count == 0 || date == m_firstDate);
    }

    void add(const Record& record, Millis start)
    {
        const Millis date = dateOf(record, start);
        m_firstDate = m_count++ == 0 ? date : m_firstDate;
        m_lastDate = std::max(m_lastDate, date);
        ByteWriter body;
        body.fixed(std::int8_t{0});
        body.varint((date - m_firstDate).count());
        body.varint(record.offset - m_first);
        writeSized(body, record.key);
        writeSized(body, record.value);
        body.raw(Trailer(record, start).headers);
        m_records.varint(std::ssize(body.written()));
        m_records.raw(body.written());
        objectUnless(std::ssize(m_records.written()) <= largestReply, Complaint::Reason::AsksTooMuch);
    }

    void writeTo(FieldWriter& out, Offset end) const
    {
        FieldWriter checked;
        checked.int16(m_hasAppendTime ? appendTimeBit : 0);
        checked.int32(end - m_first - 1);
        checked.int64(m_firstDate.count());
        checked.int64(m_lastDate.count());
        // No producer id, epoch or sequence.
        checked.int64(-1);
        checked.int16(-1);
        checked.int32(-1);
        checked.int32(m_count);
        checked.raw(m_records.written());

        out.int64(m_first);
        out.int32(sizeof(std::int32_t) + sizeof(std::int8_t) + sizeof(std::uint32_t) + checked.written().size());
        out.int32(m_epoch);
        out.int8(batchFormat);
        out.fixed(crc32c(checked.written()));
        out.raw(checked.written());
    }

private:
    Offset m_first;
    LeaderEpoch m_epoch;
    bool m_hasAppendTime;
    std::int64_t m_count = 0;
    Millis m_firstDate{-1};
    Millis m_lastDate{-1};
    ByteWriter m_records;
};

} // namespace

Batch readBatch(std::string_view bytes, Millis start, Allowance& allowance)
{
    if (std::ssize(bytes) > largestBatch || std::ssize(bytes) < batchHeader) {
        return {std::ssize(bytes) > largestBatch ? Error::MessageTooLarge : Error::InvalidRecord};
    }
    FieldReader in(bytes);
    in.int64();
    const std::int32_t length = in.int32();
    const bool isOneBatch = length == std::ssize(in.rest());
    in.int32();
    if (in.int8() != batchFormat || !isOneBatch) {
        return {Error::InvalidRecord};
    }
    if (const auto checksum = in.fixed<std::uint32_t>(); checksum != crc32c(in.rest())) {
        return {Error::CorruptMessage};
    }
    const auto attributes = in.fixed<std::uint16_t>();
    const std::int64_t lastIndex = in.int32();
    const std::int64_t firstDate = in.int64();
    in.int64();
    const std::int64_t producer = in.int64();
    const BatchSequence sequence{static_cast<SenderId>(producer), in.int16(), in.int32()};
    const std::int64_t count = in.int32();
    if ((attributes & transactionalOrControl) != 0 || count < 1 || count != lastIndex + 1) {
        return {Error::InvalidRecord};
    }
    allowance.records -= count;
    objectUnless(allowance.records >= 0, Complaint::Reason::AsksTooMuch);
    const std::string expanded = decompress(static_cast<Codec>(attributes & codecBits), in.rest(), allowance.bytes);
    allowance.bytes -= std::ssize(expanded);

    Batch batch{.sequence = producer < 0 ? std::nullopt : std::optional(sequence)};
    ByteReader records(expanded);
    for (std::int64_t index = 0; index < count; ++index) {
        auto record = readRecord(records.take(records.varint()), index, firstDate, start);
        if (!record) {
            return {record.error()};
        }
        batch.records.push_back(*std::move(record));
    }
    requireWellFormed(records.rest().empty());
    return batch;
}

std::string writeBatches(const FetchResponse& fetched, Offset from, Millis start, TimestampType type)
{
    if (fetched.next <= from) {
        return {};
    }
    FieldWriter out;
    FetchedRecords::Cursor cursor;
    std::optional<Record> record = fetched.records.next(cursor);
    const Offset first = record ? record->offset : fetched.next - 1;
    BatchWriter batch(first, fetched.epochs.at(first), type);
    for (; record; record = fetched.records.next(cursor)) {
        if (const LeaderEpoch epoch = fetched.epochs.at(record->offset); !batch.takes(epoch, dateOf(*record, start))) {
            std::exchange(batch, {record->offset, epoch, type}).writeTo(out, record->offset);
        }
        batch.add(*record, start);
    }
    batch.writeTo(out, fetched.next);
    return out.release();
}

Millis dateOf(const Record& record, Millis start)
{
    return record.timestamp + Trailer(record, start).start;
}

std::uint32_t crc32c(std::string_view bytes)
{
    boost::crc_optimal<32, 0x1edc6f41, 0xffffffff, 0xffffffff, true, true> castagnoli;
    castagnoli.process_bytes(bytes.data(), bytes.size());
    return castagnoli.checksum();
}

} // namespace offsetlab::gateway
