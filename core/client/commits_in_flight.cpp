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
    if (reply && !reply->pending && reply->error != ErrorCode::CoordinatorNotAvailable) {
        return reply;
    }
    Flight& flight =
        m_flights.emplace_back(Flight{call, context.now + timeoutOf(context),
                                      context.now + (call.isSynchronous() ? defaultApiTimeout : timeoutOf(context))});
    if (!reply) {
        flight.id = id;
    } else if (reply->pending) {
        flight.timeout = std::min(flight.timeout, context.now + reply->patience);
        flight.held = std::move(reply);
    } else if (!call.isSynchronous()) {
        flight.timeout = context.now;
    }
    return std::nullopt;
}

std::optional<OffsetCommitResponse> CommitsInFlight::replyTo(const ConsumerContext& context, Flight& flight)
{
    if (flight.id) {
        flight.held = context.broker.take<OffsetCommitRequest>(*flight.id);
    }
    if (flight.id && flight.held) {
        flight.id.reset();
        flight.timeout =
            flight.held->pending ? std::min(flight.timeout, context.now + flight.held->patience) : flight.timeout;
    }
    if (!flight.held) {
        return std::nullopt;
    }
    const WriteFate fate =
        flight.held->pending ? context.broker.ask(ReplicationRequest{*flight.held->pending}) : WriteFate::Replicated;
    if (fate == WriteFate::LeaderLost || flight.held->error == ErrorCode::CoordinatorNotAvailable) {
        flight.held.reset();
    }
    return fate == WriteFate::Replicated ? flight.held : std::nullopt;
}

std::optional<std::pair<CommitCall, OffsetCommitResponse>> CommitsInFlight::takeEnded(const ConsumerContext& context)
{
    for (auto flight = m_flights.begin(); flight != m_flights.end(); ++flight) {
        std::optional<OffsetCommitResponse> reply = replyTo(context, *flight);
        const bool isOverdue = flight->timeout <= context.now;
        if (!reply && (isOverdue || (!flight->id && !flight->held))) {
            if (flight->id) {
                context.broker.withdraw(*flight->id);
            }
            if (!flight->call.isSynchronous() || (isOverdue && flight->giveUpAt <= context.now)) {
                reply = {ErrorCode::RequestTimedOut};
            } else {
                flight->timeout = isOverdue ? context.now + timeoutOf(context) : flight->timeout;
                flight->held.reset();
                flight->id = context.broker.post(flight->call.request);
                reply = replyTo(context, *flight);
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
