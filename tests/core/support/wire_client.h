#pragma once

#include "core/gateway/compression.h"
#include "core/gateway/fields.h"
#include "core/gateway/gateway.h"

#include <functional>

namespace offsetlab::test {

struct SentRecord {
    std::optional<std::string> key;
    std::optional<std::string> value;
    /// Their count, and then each.
    std::string headers = std::string(1, '\0');
    std::int64_t date = 0;
};

std::string compress(gateway::Codec codec, std::string_view bytes);

/// One connection to a Gateway, without a socket. Each request is of one fixed version.
class WireClient {
public:
    using Body = std::function<void(gateway::FieldWriter&)>;

    struct Fetched {
        gateway::Error error{};
        std::string batches;
    };

    WireClient(Gateway& gateway, std::string clientId, BrokerId broker = BrokerId{1});
    ~WireClient();
    WireClient(const WireClient&) = delete;
    WireClient& operator=(const WireClient&) = delete;

    std::string request(int key, gateway::Dialect dialect, const Body& body) const;
    /// The reply without its header. None while it waits, or if there is none.
    std::optional<std::string> send(std::string request);
    std::optional<std::string> resume();
    bool waits() const { return m_next == Gateway::Turn::Next::Wait; }
    bool wasDropped() const { return m_next == Gateway::Turn::Next::HangUp; }

    std::string batch(const std::vector<SentRecord>& records, gateway::Codec codec = {}, std::int64_t producer = -1,
                      std::int32_t sequence = -1) const;
    /// The error, and the first offset.
    std::optional<std::pair<gateway::Error, Offset>> produce(const std::string& topic, int partition,
                                                             const std::string& batch, int acks = -1);
    std::optional<Fetched> fetch(const std::string& topic, int partition, std::int64_t from, int waitMillis = 0);
    static Fetched fetchedIn(const std::string& reply);
    /// The first offset with that date or a later one, or -1.
    std::int64_t offsetAt(const std::string& topic, int partition, std::int64_t date);
    /// Each of these two leaves the client waiting, or has taken in the reply.
    void join(const std::string& group, const std::string& topic, const std::string& assignor = "range");
    void takeJoined(const std::optional<std::string>& reply);
    /// As the leader, it gives every partition to the first member.
    void sync(const std::string& topic, int partitions);
    gateway::Error heartbeat();
    gateway::Error commit(const std::string& topic, int partition, std::int64_t offset);
    void leave();
    /// Under the consumer protocol. With epoch 0 it joins.
    gateway::Error beat(const std::string& group, const std::string& topic, std::int32_t epoch);

    /// Has its way with the records of a batch before they are compressed, with them afterwards, and with a request.
    std::function<void(std::string&)> tamper = [](std::string&) { };
    std::string groupId;
    MemberId member;
    std::int32_t generation = noGeneration;
    gateway::Error joinError{};
    std::vector<MemberId> members;

private:
    std::optional<std::string> take(const Gateway::Turn& turn);
    static gateway::Error errorAt(const std::optional<std::string>& reply, std::size_t place);

    Gateway& m_gateway;
    std::string m_clientId;
    Gateway::Line m_line;
    Gateway::Turn::Next m_next{};
};

} // namespace offsetlab::test
