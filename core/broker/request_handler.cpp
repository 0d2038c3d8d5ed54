#include "core/broker/request_handler.h"

#include <variant>

namespace offsetlab {

namespace {

struct RequestHandler {
    Broker& broker;
    const BrokerContext& context;

    auto answer(const ProduceRequest& request) const
    {
        return broker.append(request.partition, request.record, context.now, request.transaction);
    }

    auto answer(const ProduceBatchRequest& request) const { return broker.append(request, context.now); }
    auto answer(const ReplicationRequest& request) const { return broker.fateOf(request.write); }
    auto answer(const ShareFetchRequest& request) const { return broker.acquire(request, context); }
    auto answer(const ShareAcknowledgeRequest& request) const { return broker.acknowledge(request); }

    auto answer(const OffsetForLeaderEpochRequest& request) const
    {
        const PartitionLog& log = broker.log(request.partition);
        const std::optional<Offset> end = log.epochs().endOf(request.epoch);
        return std::make_optional(end ? std::optional(std::min(*end, log.offsets().end)) : std::nullopt);
    }

    auto answer(const FetchRequest& request) const
    {
        return broker.fetch(request.partition, request.from, request.maxBytes, request.isolation);
    }

    auto answer(const MetadataRequest& request) const
    {
        broker.recreateTopic(request.topic, std::nullopt, context);
        return broker.topic(request.topic).partitionCount() > 0;
    }

    auto answer(const ListOffsetsRequest& request) const
    {
        return broker.log(request.partition).readable(request.isolation);
    }

    auto answer(const OffsetForTimeRequest& request) const
    {
        const PartitionLog& log = broker.log(request.partition);
        const std::optional<Offset> found = log.firstAtOrAfter(request.time);
        return std::make_optional(found < log.highWatermark() ? found : std::nullopt);
    }

    auto answer(const JoinGroupRequest& request) const
    {
        return broker.coordinator(request.group).join(request, context);
    }

    auto answer(const JoinResultRequest& request) const { return groupOf(request).joinResponse(request.credentials); }

    auto answer(const SyncGroupRequest& request) const { return groupOf(request).sync(request, context); }
    auto answer(const HeartbeatRequest& request) const
    {
        return groupOf(request).heartbeat(request.credentials, context.now);
    }

    auto answer(const LeaveGroupRequest& request) const
    {
        groupOf(request).leave(request.credentials.member, context);
        return ErrorCode::None;
    }

    auto answer(const ConsumerHeartbeatRequest& request) const
    {
        std::vector<TopicId> all(broker.topics().size());
        std::ranges::generate(all, [next = 0]() mutable { return TopicId{next++}; });
        return groupOf(request).consumerHeartbeat(request, broker.metadata(all), context);
    }

    auto answer(const DescribeGroupRequest& request) const { return broker.coordinator(request.group).state(); }
    auto answer(const OffsetCommitRequest& request) const { return broker.commitOffsets(request, context.now); }

    auto answer(const OffsetFetchRequest& request) const
    {
        return std::make_optional(broker.coordinator(request.group).stored(request.partition));
    }

    auto answer(const InitProducerIdRequest& request) const
    {
        broker.endTransaction(request.id, Broker::Ending::Superseded, context);
        broker.transactions().enrol(request.id, request.timeout);
        return ErrorCode::None;
    }

    OffsetCommitResponse answer(const CommitTransactionRequest& request) const
    {
        if (broker.transactions().isFenced(request.id)) {
            return {ErrorCode::InvalidProducerEpoch};
        }
        OffsetCommitResponse response = request.commit.offsets.empty()
                                            ? OffsetCommitResponse()
                                            : broker.commitOffsets(request.commit, context.now, true);
        if (response.error == ErrorCode::None) {
            broker.endTransaction(request.id, Broker::Ending::Committed, context);
        }
        return response;
    }

    auto answer(const AbortTransactionRequest& request) const
    {
        broker.endTransaction(request.id, Broker::Ending::Aborted, context);
        return ErrorCode::None;
    }

    template <typename Request>
    GroupCoordinator& groupOf(const Request& request) const
    {
        return broker.coordinator(request.credentials.group);
    }
};

} // namespace

void handle(Broker& broker, AnyExchange& exchange, const BrokerContext& context)
{
    std::visit([handler = RequestHandler{broker, context}](auto& each) { each.reply = handler.answer(each.request); },
               exchange);
}

} // namespace offsetlab
