#include "core/protocol/call_bytes.h"

#include "core/protocol/bytes.h"
#include "core/settings/client_limits.h"

#include <limits>
#include <utility>

namespace offsetlab {

namespace {

// Each of these lists the fields once, for both directions.

void transfer(auto& io, TopicPartition& it)
{
    io(it.topic, it.partition);
}

void transfer(auto& io, PartitionOffset& it)
{
    io(it.partition, it.offset);
}

void transfer(auto& io, BatchSequence& it)
{
    io(it.sender, it.epoch, it.first);
}

void transfer(auto& io, Record& it)
{
    io(it.timestamp, it.key, it.value, it.size);
    requireWellFormed(it.size >= 0 && it.size <= 2 * largestExpansion);
}

void transfer(auto& io, GroupCredentials& it)
{
    io(it.group, it.member, it.generation, it.instanceId);
}

void transfer(auto& io, std::pair<MemberId, std::vector<TopicPartition>>& it)
{
    io(it.first, it.second);
}

void transfer(auto& io, call::Produce& it)
{
    ProduceBatchRequest& request = it.request;
    io(it.clientId, it.isFirst, request.partition, request.acks, request.sequence, request.records.edit());
    requireWellFormed(request.acks <= Acks::All && !request.records->empty());
}

void transfer(auto& io, call::Fetch& it)
{
    io(it.clientId, it.request.partition, it.request.from, it.request.maxBytes, it.request.isolation);
    requireWellFormed(it.request.isolation <= IsolationLevel::ReadCommitted);
}

void transfer(auto& io, JoinGroupRequest& it)
{
    io(it.group, it.member, it.chosenId, it.clientId, it.topics, it.sessionTimeout, it.rebalanceTimeout, it.instanceId,
       it.assignors, it.owned, it.ownedIn);
    requireWellFormed(!it.assignors.empty() && std::ranges::max(it.assignors) <= Assignor::CooperativeSticky
                      && it.sessionTimeout > Millis{0} && it.rebalanceTimeout > Millis{0}
                      && !(it.member.empty() && it.chosenId.empty()));
}

void transfer(auto& io, SyncGroupRequest& it)
{
    std::vector<std::pair<MemberId, std::vector<TopicPartition>>> shares(it.assignment.begin(), it.assignment.end());
    io(it.credentials, shares);
    it.assignment = {shares.begin(), shares.end()};
}

void transfer(auto& io, HeartbeatRequest& it)
{
    io(it.credentials);
}

void transfer(auto& io, LeaveGroupRequest& it)
{
    io(it.credentials);
}

void transfer(auto& io, ConsumerHeartbeatRequest& it)
{
    io(it.credentials, it.clientId, it.topics, it.rebalanceTimeout, it.assignor, it.owned);
    requireWellFormed(it.assignor <= RemoteAssignor::Range && it.rebalanceTimeout > Millis{0}
                      && !it.credentials.member.empty());
}

void transfer(auto& io, OffsetCommitRequest& it)
{
    io(it.credentials, it.offsets, it.epochs);
    requireWellFormed(it.epochs.size() == it.offsets.size()
                      && std::ranges::all_of(it.offsets, [](const PartitionOffset& each) {
                             return each.offset >= Offset{0} && each.offset <= Offset{largestOffset};
                         }));
}

void transfer(auto& io, MetadataRequest& it)
{
    io(it.topic);
}

void transfer(auto& io, call::HangUp& it)
{
    io(it.group, it.member);
}

void transfer(auto& io, Complaint& it)
{
    io(it.clientId, it.reason, it.apiKey, it.apiVersion);
    requireWellFormed(it.reason <= Complaint::Reason::Transactions);
}

template <typename Value>
concept Optional = requires(Value value) { value.has_value(); };

template <typename Value>
concept Growing = requires(Value value) { value.emplace_back(); };

class CallWriter : public ByteWriter {
public:
    void operator()(auto&... values) { (put(values), ...); }

private:
    void putBytes(std::string_view bytes)
    {
        varint(std::ssize(bytes));
        raw(bytes);
    }

    template <typename Value>
    void put(Value& value)
    {
        if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
            varint(static_cast<std::int64_t>(value));
        } else if constexpr (std::is_same_v<Value, Millis>) {
            varint(value.count());
        } else if constexpr (std::is_same_v<Value, std::string>) {
            putBytes(value);
        } else if constexpr (std::is_same_v<Value, Payload>) {
            value.isNull() ? varint(-1) : putBytes(value.bytes());
            putBytes(value.trailer());
        } else if constexpr (Optional<Value>) {
            varint(value ? 1 : 0);
            if (value) {
                put(*value);
            }
        } else if constexpr (Growing<Value>) {
            varint(std::ssize(value));
            std::ranges::for_each(value, std::ref(*this));
        } else {
            transfer(*this, value);
        }
    }
};

class CallReader : public ByteReader {
public:
    using ByteReader::ByteReader;

    void operator()(auto&... values) { (get(values), ...); }

private:
    template <typename Value>
    void get(Value& value)
    {
        if constexpr (std::is_same_v<Value, bool>) {
            value = varint() != 0;
        } else if constexpr (std::is_integral_v<Value>) {
            const std::int64_t read = varint();
            requireWellFormed(std::in_range<Value>(read) && read >= -furthestTimestamp.count()
                              && read <= furthestTimestamp.count());
            value = static_cast<Value>(read);
        } else if constexpr (std::is_enum_v<Value>) {
            std::underlying_type_t<Value> read = 0;
            get(read);
            value = Value{read};
        } else if constexpr (std::is_same_v<Value, Millis>) {
            std::int64_t read = 0;
            get(read);
            value = Millis{read};
        } else if constexpr (std::is_same_v<Value, std::string>) {
            value = take(varint());
            requireWellFormed(legible(value) == value);
        } else if constexpr (std::is_same_v<Value, Payload>) {
            const std::int64_t size = varint();
            const auto bytes = size < 0 ? std::nullopt : std::optional(take(size));
            value = Payload(bytes, take(varint()));
        } else if constexpr (Optional<Value>) {
            if (varint() != 0) {
                get(value.emplace(typename Value::value_type{}));
            }
        } else if constexpr (Growing<Value>) {
            value.clear();
            for (std::int64_t left = varint(); left > 0; --left) {
                get(value.emplace_back());
            }
        } else {
            transfer(*this, value);
        }
    }
};

template <std::size_t Index = 0>
Call blankCall(std::int64_t kind)
{
    if constexpr (Index < std::variant_size_v<Call::Kinds>) {
        return std::cmp_equal(kind, Index) ? Call(std::in_place_index<Index>) : blankCall<Index + 1>(kind);
    } else {
        throw MalformedBytes();
    }
}

} // namespace

std::string bytesOf(Call call)
{
    CallWriter out;
    out.varint(static_cast<std::int64_t>(call.index()));
    std::visit(out, static_cast<Call::Kinds&>(call));
    return out.release();
}

Call callFrom(std::string_view bytes)
{
    CallReader in(bytes);
    Call call = blankCall(in.varint());
    std::visit(in, static_cast<Call::Kinds&>(call));
    requireWellFormed(in.rest().empty());
    return call;
}

} // namespace offsetlab
