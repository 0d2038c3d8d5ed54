#include "core/client/commits_in_flight.h"

namespace offsetlab {

namespace {

constexpr Millis defaultApiTimeout = std::chrono::seconds{60};

/// Kafka allows 0, but sending again must let the clock move.
Millis timeoutOf(const ConsumerContext& context)
{
    return std::max(context.settings.requestTimeout, Millis{1});
}

} // namespace

std::optional<OffsetCommitResponse> CommitsInFlight::send(const ConsumerContext& context, const CommitCall& call)
{
    const CorrelationId id = context.broker.post(call.request);
    std::optional<OffsetCommitResponse> reply = context.broker.take<OffsetCommitRequest>(id);
    if (!reply) {
        m_flights.push_back({call, id, context.now + timeoutOf(context),
                             context.now + (call.isSynchronous() ? defaultApiTimeout : timeoutOf(context))});
    }
    return reply;
}

std::optional<std::pair<CommitCall, OffsetCommitResponse>> CommitsInFlight::takeEnded(const ConsumerContext& context)
{
    for (auto flight = m_flights.begin(); flight != m_flights.end(); ++flight) {
        std::optional<OffsetCommitResponse> reply = context.broker.take<OffsetCommitRequest>(flight->id);
        if (!reply && flight->timeout <= context.now) {
            context.broker.withdraw(flight->id);
            if (flight->giveUpAt <= context.now) {
                reply = {ErrorCode::RequestTimedOut};
            } else {
                flight->id = context.broker.post(flight->call.request);
                flight->timeout = context.now + timeoutOf(context);
                reply = context.broker.take<OffsetCommitRequest>(flight->id);
            }
        }
        if (reply) {
            std::pair ended{std::move(flight->call), *std::move(reply)};
            m_flights.erase(flight);
            return ended;
        }
    }
    return std::nullopt;
}

} // namespace offsetlab
