#pragma once

#include "core/base/family.h"
#include "core/base/range_set.h"
#include "core/base/short_list.h"
#include "core/events/failure.h"
#include "core/events/importance.h"
#include "core/protocol/record.h"
#include "core/settings/settings.h"

#include <cstdint>
#include <optional>

namespace offsetlab {

// What the application does with records.

enum class Delivery : std::uint8_t { First, Duplicate, Replay };

/// What a handler's run did to the world outside.
enum class Effect : std::uint8_t {
    Applied,
    /// It counts only once its transaction commits.
    Pending,
    /// An idempotent handler knew the record, and did nothing.
    Suppressed,
    /// Its transaction was aborted.
    Undone,
};

namespace event {

struct Polled {
    static constexpr bool isAudited = false;

    ConsumerId consumer{};
    ShortList<PartitionRecords> records;
    Importance importance() const { return Importance::Routine; }
    bool operator==(const Polled&) const = default;
};

struct Processed {
    static constexpr bool isAudited = true;

    ConsumerId consumer{};
    TopicPartition partition;
    Offset offset{};
    Delivery delivery = Delivery::First; ///< Audited.
    Payload key;
    Payload value;
    Effect effect = Effect::Applied;
    bool wrong = false;
    bool repeatsEffect = false; ///< Audited.
    bool wasWrong = false; ///< Audited: the record's effect had been wrong until now.
    bool isNews = false; ///< Audited: it is wrong, put right, suppressed or a copy, and nothing like that was lately.
    TopicLife life{};
    LeaderEpoch epoch{};
    bool isCopy = false; ///< Audited: its producer wrote it twice, and the other one has had its effect.

    Importance importance() const { return notableIf(isNews); }
    bool operator==(const Processed&) const = default;
};

struct HandlerFailed {
    static constexpr bool isAudited = false;

    ConsumerId consumer{};
    ConsumerFailure failure;
    OnError response{};
    /// How many times in a row this process has failed on the record.
    std::int64_t attempt = 1;

    Importance importance() const
    { // Of endless retries, the 1st, 10th, 100th and so on stand out.
        std::int64_t leading = attempt;
        while (leading % 10 == 0 && leading > 0) {
            leading /= 10;
        }
        return notableIf(response == OnError::Skip || leading == 1);
    }
    bool operator==(const HandlerFailed&) const = default;
};

/// A record that failed has been written to a retry topic, or to the dead-letter topic.
struct Forwarded {
    static constexpr bool isAudited = true;

    ConsumerId consumer{};
    PartitionOffset from;
    PartitionOffset to;
    bool isDeadLetter = false;
    TopicLife life{};
    LeaderEpoch epoch{};

    Importance importance() const { return Importance::Notable; }
    bool operator==(const Forwarded&) const = default;
};

/// A record from a retry topic has been processed.
struct Retried {
    static constexpr bool isAudited = true;

    ConsumerId consumer{};
    PartitionOffset place;
    Payload key;
    Payload value;
    /// Audited: the newest value of the same key that was sent later, and has been processed sooner.
    std::optional<Payload> overtakenBy;

    Importance importance() const { return Importance::Notable; }
    bool operator==(const Retried&) const = default;
};

struct Paused {
    static constexpr bool isAudited = false;

    enum class Cause : std::uint8_t { Asked, Resumed, RetryDelay, BackPressure };

    ConsumerId consumer{};
    Cause cause{};
    std::vector<TopicPartition> partitions;
    /// Of a retry delay.
    Millis left{};
    /// Under back-pressure.
    std::int64_t waiting = 0;

    Importance importance() const { return notableIf(cause != Cause::RetryDelay); }
    bool operator==(const Paused&) const = default;
};

struct Frozen {
    static constexpr bool isAudited = false;

    ConsumerId consumer{};
    Millis until{};
    /// When it will leave its group for not polling, if that comes first.
    std::optional<Millis> evictedAt;
    bool hasWorkers = false;

    Importance importance() const { return Importance::Notable; }
    bool operator==(const Frozen&) const = default;
};

} // namespace event

using HandlerEvents = Family<event::Polled, event::Processed, event::HandlerFailed, event::Forwarded, event::Retried,
                             event::Paused, event::Frozen>;

} // namespace offsetlab
