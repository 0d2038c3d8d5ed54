#include "tests/core/support/wire_client.h"

#include "core/gateway/record_batch.h"

#include <lz4frame.h>
#include <snappy.h>
#include <zlib.h>
#include <zstd.h>

#include <ranges>

namespace offsetlab::test {

using gateway::Codec;
using gateway::Error;
using gateway::FieldReader;
using gateway::FieldWriter;

namespace {

void writeOne(FieldWriter& out, const std::function<void()>& write)
{
    out.structs(std::array{0}, [&write](int) { write(); });
}

void writePlace(FieldWriter& out, const std::string& topic, int partition, const std::function<void()>& rest)
{
    writeOne(out, [&] {
        out.text(topic);
        writeOne(out, [&] {
            out.int32(partition);
            rest();
        });
    });
}

void skipPlace(FieldReader& in)
{
    in.int32();
    in.text();
    in.int32();
    in.int32();
}

} // namespace

std::string compress(Codec codec, std::string_view bytes)
{
    std::string packed(bytes.size() + bytes.size() / 4 + 1000, '\0');
    if (codec == Codec::Gzip) {
        std::string source(bytes);
        z_stream stream{.next_in = reinterpret_cast<Bytef*>(source.data()),
                        .avail_in = static_cast<uInt>(source.size()),
                        .next_out = reinterpret_cast<Bytef*>(packed.data()),
                        .avail_out = static_cast<uInt>(packed.size())};
        deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + 16, 1, Z_DEFAULT_STRATEGY);
        deflate(&stream, Z_FINISH);
        packed.resize(stream.total_out);
        deflateEnd(&stream);
    } else if (codec == Codec::Snappy) {
        snappy::Compress(bytes.data(), bytes.size(), &packed);
    } else if (codec == Codec::Lz4) {
        packed.resize(LZ4F_compressFrame(packed.data(), packed.size(), bytes.data(), bytes.size(), nullptr));
    } else if (codec == Codec::Zstd) {
        packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 1));
    } else {
        packed = bytes;
    }
    return packed;
}

WireClient::WireClient(Gateway& gateway, std::string clientId, BrokerId broker)
    : m_gateway(gateway)
    , m_clientId(std::move(clientId))
    , m_line(gateway.open(broker).value())
{
}

WireClient::~WireClient()
{
    m_gateway.close(m_line);
}

std::string WireClient::request(int key, gateway::Dialect dialect, const Body& body) const
{
    FieldWriter header;
    header.int16(key);
    header.int16(dialect.version);
    header.int32(7);
    header.text(m_clientId);
    FieldWriter out(dialect);
    out.noTags();
    body(out);
    out.noTags();
    return header.written() + out.written();
}

std::optional<std::string> WireClient::send(std::string request)
{
    tamper(request);
    return waits() || wasDropped() ? std::nullopt : take(m_gateway.serve(m_line, request));
}

std::optional<std::string> WireClient::resume()
{
    return waits() ? take(m_gateway.resume(m_line)) : std::nullopt;
}

std::optional<std::string> WireClient::take(const Gateway::Turn& turn)
{
    m_next = turn.next;
    return turn.reply.empty() ? std::nullopt : std::optional(turn.reply.substr(8));
}

Error WireClient::errorAt(const std::optional<std::string>& reply, std::size_t place)
{
    return reply ? static_cast<Error>(
                       FieldReader(std::string_view(*reply).substr(std::min(place, reply->size()))).int16())
                 : Error::RequestTimedOut;
}

std::string WireClient::batch(const std::vector<SentRecord>& records, Codec codec, std::int64_t producer,
                              std::int32_t sequence) const
{
    ByteWriter all;
    for (std::int64_t index = 0; const SentRecord& record : records) {
        ByteWriter one;
        one.fixed(std::int8_t{0});
        one.varint(record.date - records.front().date);
        one.varint(index++);
        for (const auto& field : {record.key, record.value}) {
            one.varint(field ? std::ssize(*field) : -1);
            one.raw(field.value_or(""));
        }
        one.raw(record.headers);
        all.varint(std::ssize(one.written()));
        all.raw(one.written());
    }
    std::string body = all.release();
    tamper(body);
    body = compress(codec, body);
    tamper(body);

    FieldWriter checked;
    checked.int16(codec);
    checked.int32(records.size() - 1);
    checked.int64(records.front().date);
    checked.int64(std::ranges::max(records, {}, &SentRecord::date).date);
    checked.int64(producer);
    checked.int16(producer < 0 ? -1 : 0);
    checked.int32(sequence);
    checked.int32(records.size());
    checked.raw(body);
    FieldWriter out;
    out.int64(0);
    out.int32(checked.written().size() + 9);
    out.int32(0);
    out.int8(2);
    out.fixed(gateway::crc32c(checked.written()));
    return out.written() + checked.written();
}

std::optional<std::pair<Error, Offset>> WireClient::produce(const std::string& topic, int partition,
                                                            const std::string& batch, int acks)
{
    const auto reply = send(request(0, {7}, [&](FieldWriter& out) {
        out.nullText();
        out.int16(acks);
        out.int32(5000);
        writePlace(out, topic, partition, [&] { out.blob(batch); });
    }));
    if (!reply) {
        return std::nullopt;
    }
    FieldReader in(*reply);
    skipPlace(in);
    return std::pair{static_cast<Error>(in.int16()), Offset{in.int64()}};
}

std::optional<WireClient::Fetched> WireClient::fetch(const std::string& topic, int partition, std::int64_t from,
                                                     int waitMillis)
{
    const auto reply = send(request(1, {4}, [&](FieldWriter& out) {
        for (const int field : {-1, waitMillis, 1, 1'000'000}) {
            out.int32(field);
        }
        out.flag(true);
        writePlace(out, topic, partition, [&] {
            out.int64(from);
            out.int32(1'000'000);
        });
    }));
    return reply ? std::optional(fetchedIn(*reply)) : std::nullopt;
}

WireClient::Fetched WireClient::fetchedIn(const std::string& reply)
{
    FieldReader in(reply);
    in.int32();
    skipPlace(in);
    const auto error = static_cast<Error>(in.int16());
    in.take(20);
    return {error, std::string(in.blob())};
}

std::int64_t WireClient::offsetAt(const std::string& topic, int partition, std::int64_t date)
{
    const std::string reply = send(request(2, {1}, [&](FieldWriter& out) {
                                  out.int32(-1);
                                  writePlace(out, topic, partition, [&] { out.int64(date); });
                              })).value();
    FieldReader in(reply);
    skipPlace(in);
    in.take(10);
    return in.int64();
}

void WireClient::join(const std::string& group, const std::string& topic, const std::string& assignor)
{
    groupId = group;
    FieldWriter subscription;
    subscription.int16(0);
    writeOne(subscription, [&] { subscription.text(topic); });
    subscription.blob({});
    const std::string asked = request(11, {3}, [&](FieldWriter& out) {
        out.text(group);
        out.int32(6000);
        out.int32(8000);
        out.text(member);
        out.text("consumer");
        writeOne(out, [&] {
            out.text(assignor);
            out.blob(subscription.written());
        });
    });
    takeJoined(send(asked));
}

void WireClient::takeJoined(const std::optional<std::string>& reply)
{
    if (!reply) {
        return;
    }
    FieldReader in(*reply);
    in.int32();
    joinError = static_cast<Error>(in.int16());
    generation = in.int32();
    in.text();
    in.text();
    member = in.text();
    member = joinError == Error::None ? member : "";
    members = in.structs([&in] { return std::pair{in.text(), in.blob()}.first; });
}

void WireClient::sync(const std::string& topic, int partitions)
{
    FieldWriter all;
    all.int16(0);
    writeOne(all, [&] {
        all.text(topic);
        all.int32s(std::views::iota(0, partitions));
    });
    send(request(14, {2}, [&](FieldWriter& out) {
        out.text(groupId);
        out.int32(generation);
        out.text(member);
        out.structs(members, [&](const MemberId& each) {
            out.text(each);
            out.blob(each == members.front() ? all.written() : "");
        });
    }));
}

Error WireClient::heartbeat()
{
    return errorAt(send(request(12, {0},
                                [this](FieldWriter& out) {
                                    out.text(groupId);
                                    out.int32(generation);
                                    out.text(member);
                                })),
                   0);
}

Error WireClient::commit(const std::string& topic, int partition, std::int64_t offset)
{
    const auto reply = send(request(8, {5}, [&](FieldWriter& out) {
        out.text(groupId);
        out.int32(generation);
        out.text(member);
        writePlace(out, topic, partition, [&] {
            out.int64(offset);
            out.text("note");
        });
    }));
    return errorAt(reply, 18 + topic.size());
}

void WireClient::leave()
{
    send(request(13, {0}, [this](FieldWriter& out) {
        out.text(groupId);
        out.text(std::exchange(member, {}));
    }));
    generation = noGeneration;
}

Error WireClient::beat(const std::string& group, const std::string& topic, std::int32_t epoch)
{
    groupId = group;
    member = "id-of-" + m_clientId;
    const auto reply = send(request(68, {1, true}, [&](FieldWriter& out) {
        out.text(group);
        out.text(member);
        out.int32(epoch);
        out.nullText();
        out.nullText();
        out.int32(8000);
        out.values(std::array{topic}, [&out](const std::string& each) { out.text(each); });
        out.nullText();
        out.nullText();
        out.emptyList();
    }));
    const Error error = errorAt(reply, 5);
    if (error == Error::None) {
        FieldReader in(std::string_view(*reply).substr(7), {1, true});
        in.text();
        in.text();
        generation = in.int32();
    }
    return error;
}

} // namespace offsetlab::test
