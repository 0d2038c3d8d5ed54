#include "core/client/commits_in_flight.h"

namespace offsetlab {

namespace {

constexpr Millis defaultApiTimeout = std::chrono::seconds{60};

} // namespace

std::optional<OffsetCommitResponse> CommitsInFlight::send(const ClientContext& context, const CommitCall& call)
{
    const CorrelationId id = context.broker.post(call.request);
    std::optional<OffsetCommitResponse> reply = context.broker.take<OffsetCommitRequest>(id);
    if (!reply) {
        m_flights.push_back({call, id, context.now + requestTimeout,
                             context.now + (call.isSynchronous() ? defaultApiTimeout : requestTimeout)});
    }
    return reply;
}

std::optional<std::pair<CommitCall, OffsetCommitResponse>> CommitsInFlight::takeEnded(const ClientContext& context)
{
    for (auto flight = m_flights.begin(); flight != m_flights.end(); ++flight) {
        std::optional<OffsetCommitResponse> reply = context.broker.take<OffsetCommitRequest>(flight->id);
        if (!reply && flight->timeout <= context.now) {
            context.broker.withdraw(flight->id);
            if (flight->giveUpAt <= context.now) {
                reply = {ErrorCode::RequestTimedOut};
            } else {
                flight->id = context.broker.post(flight->call.request);
                flight->timeout = context.now + requestTimeout;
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
