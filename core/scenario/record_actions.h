#pragma once

#include "core/protocol/transactions.h"
#include "core/scenario/action_keys.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace offsetlab {

// The actions that write to a log or delete from it.

namespace action {

/// Which keys it has depends on the others, so its reader and writer are written out.
struct Produce {
    static constexpr std::string_view verb = "produce";
    static constexpr Purpose purpose = Purpose::Operate;
    std::string topic;
    /// Sends as this producer, with its keys, values and partitioner, and to its topic in place of `topic`.
    std::optional<std::string> producer;
    std::int64_t count = 1;
    std::optional<std::string> key;
    /// One record each, in place of `count` and `key`.
    std::vector<std::string> keys;
    std::optional<std::string> value;
    std::optional<PartitionId> partition;
    bool poison = false;
    /// Sends a null value.
    bool tombstone = false;
    std::optional<TransactionEnd> transaction;
    /// How many of a group's attempts at each record fail.
    std::int64_t failures = 0;
    /// In place of the producer's.
    std::optional<Millis> skew;

    bool operator==(const Produce&) const = default;
};

struct DeleteRecords {
    static constexpr std::string_view verb = "delete-records";
    static constexpr Purpose purpose = Purpose::Operate;
    /// For `before`: the end of the log.
    static constexpr Offset all{-1};
    std::string topic;
    /// Every partition of the topic when left out.
    std::optional<PartitionId> partition;
    Offset before{};

    static constexpr auto keys()
    {
        return std::tuple{key::Name{Scope::Topic, &DeleteRecords::topic}, key::Partition{&DeleteRecords::partition},
                          key::Number{"before", &DeleteRecords::before, number(all)}};
    }
    bool operator==(const DeleteRecords&) const = default;
};

/// Ends the transaction that produce actions have left open on a topic.
struct EndTransaction {
    static constexpr std::string_view verb = "end-transaction";
    static constexpr Purpose purpose = Purpose::Operate;
    std::string topic;
    TransactionEnd transaction = TransactionEnd::Commit;

    static constexpr auto keys()
    {
        return std::tuple{key::Name{Scope::Topic, &EndTransaction::topic}, key::Nested{&EndTransaction::transaction}};
    }
    bool operator==(const EndTransaction&) const = default;
};

/// As Kafka does it: the logs and the bookmarks go, and the clients run on.
struct DeleteTopic {
    static constexpr std::string_view verb = "delete-topic";
    static constexpr Purpose purpose = Purpose::Operate;
    std::string topic;

    static constexpr auto keys() { return std::tuple{key::Name{Scope::Topic, &DeleteTopic::topic}}; }
    bool operator==(const DeleteTopic&) const = default;
};

/// Makes a deleted topic again, with the settings that it had.
struct CreateTopic {
    static constexpr std::string_view verb = "create-topic";
    static constexpr Purpose purpose = Purpose::Operate;
    static constexpr std::int64_t asBefore = 0;
    std::string topic;
    std::int64_t partitions = asBefore;

    static constexpr auto keys()
    {
        return std::tuple{key::Name{Scope::Topic, &CreateTopic::topic},
                          key::Number{"partitions", &CreateTopic::partitions, 1, mostPartitions, asBefore}};
    }
    bool operator==(const CreateTopic&) const = default;
};

} // namespace action

using RecordActions =
    Family<action::Produce, action::DeleteRecords, action::EndTransaction, action::DeleteTopic, action::CreateTopic>;

} // namespace offsetlab
