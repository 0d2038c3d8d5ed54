#pragma once

#include "core/client/client_context.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

namespace offsetlab {

struct CommitCall {
    using Trigger = event::Committed::Trigger;

    OffsetCommitRequest request;
    Trigger trigger{};

    bool isCommitAsync() const { return trigger == Trigger::Async || trigger == Trigger::Retry; }
    /// The periodic auto-commit is sent and forgotten too.
    bool isSynchronous() const { return !isCommitAsync() && trigger != Trigger::Interval && trigger != Trigger::Timer; }
    bool operator==(const CommitCall&) const = default;
};

/// A consumer's commits whose replies have not come. As in Kafka's Java client, a commitSync is sent again after
/// request.timeout.ms, and fails after default.api.timeout.ms.
class CommitsInFlight {
public:
    /// Returns the reply if it comes at once.
    std::optional<OffsetCommitResponse> send(const ConsumerContext& context, const CommitCall& call);
    /// The oldest that has been answered by now, or has timed out.
    std::optional<std::pair<CommitCall, OffsetCommitResponse>> takeEnded(const ConsumerContext& context);

    bool empty() const { return m_flights.empty(); }
    /// Whether the application is waiting inside a commitSync.
    bool blocks() const { return std::ranges::any_of(m_flights, &CommitCall::isSynchronous, &Flight::call); }
    Millis nextTimeout() const { return empty() ? never : std::ranges::min(m_flights, {}, &Flight::timeout).timeout; }

    bool operator==(const CommitsInFlight&) const = default;

private:
    struct Flight {
        CommitCall call;
        Millis timeout{};
        Millis giveUpAt{};
        /// None once the reply has been taken, or while there is no coordinator to send it to.
        std::optional<CorrelationId> id;
        /// A reply that counts only once the commit is replicated.
        std::optional<OffsetCommitResponse> held;
        bool operator==(const Flight&) const = default;
    };

    static std::optional<OffsetCommitResponse> replyTo(const ConsumerContext& context, Flight& flight);

    std::vector<Flight> m_flights;
};

} // namespace offsetlab
