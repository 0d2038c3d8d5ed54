#include "core/scenario/kafka_settings.h"

#include "core/model/settings_table.h"

#include <fmt/format.h>

#include <array>

namespace offsetlab {
namespace {

// Each name is followed by a space. One that ends in * stands for a whole family.
// clang-format off
constexpr std::string_view clientNames =
    "bootstrap.resolve.timeout.ms bootstrap.servers client.dns.lookup client.id client.rack config.providers "
    "connections.max.idle.ms enable.metrics.push interceptor.classes metadata.cluster.check.enable "
    "metadata.recovery.rebootstrap.trigger.ms metadata.recovery.strategy metric.reporters metrics.* "
    "receive.buffer.bytes reconnect.backoff.max.ms reconnect.backoff.ms request.timeout.ms retry.backoff.max.ms "
    "retry.backoff.ms sasl.* security.* send.buffer.bytes socket.* ssl.* ";
constexpr std::string_view consumerNames =
    "allow.auto.create.topics check.crcs default.api.timeout.ms exclude.internal.topics fetch.max.bytes "
    "fetch.max.wait.ms fetch.min.bytes group.id group.instance.id key.deserializer partition.assignment.strategy "
    "share.* value.deserializer ";
constexpr std::string_view producerNames =
    "acks buffer.memory compression.* delivery.timeout.ms enable.idempotence key.serializer linger.ms max.block.ms "
    "max.in.flight.requests.per.connection max.request.size metadata.max.age.ms metadata.max.idle.ms "
    "partitioner.adaptive.partitioning.enable partitioner.availability.timeout.ms partitioner.class "
    "partitioner.ignore.keys partitioner.rack.aware retries transaction.timeout.ms "
    "transaction.two.phase.commit.enable transactional.id value.serializer ";
constexpr std::string_view topicNames =
    "compression.* errors.* file.delete.delay.ms flush.messages flush.ms follower.* index.interval.bytes leader.* "
    "local.retention.bytes local.retention.ms max.compaction.lag.ms max.decompressed.message.bytes max.message.bytes "
    "message.* min.insync.replicas preallocate remote.* replication.factor segment.index.bytes segment.jitter.ms "
    "unclean.leader.election.enable ";
constexpr std::string_view brokerNames =
    "add.partitions.* advertised.listeners alter.* authorizer.* auto.create.topics.enable auto.leader.* "
    "background.threads broker.* client.* compression.* config.providers connection.* connections.* controlled.* "
    "controller.* cordoned.* create.* default.replication.factor delegation.* delete.records.* delete.topic.enable "
    "early.* errors.* fetch.* follower.* group.consumer.* group.coordinator.* group.max.* group.min.* group.share.* "
    "group.streams.* initial.* inter.broker.* kafka.* leader.* listener.* listeners log.cleaner.* log.cleanup.policy "
    "log.dir log.dir.* log.dirs log.flush.* log.index.* log.initial.task.delay.ms log.local.* log.message.* "
    "log.preallocate log.remote.* log.retention.bytes log.retention.hours log.retention.minutes log.retention.ms "
    "log.roll.* log.segment.* max.connection* max.decompressed.* max.incremental.* max.request.partition.* "
    "message.max.bytes metadata.log.* metadata.max.idle.interval.ms metadata.max.retention.* metric.reporters "
    "metrics.* min.insync.replicas node.id num.* offset.metadata.* offsets.* principal.* process.roles producer.* "
    "queued.* quota.* remote.* replica.* replication.quota.* request.timeout.ms sasl.* security.* share.* socket.* "
    "ssl.* telemetry.* transaction.* transactional.id.expiration.ms unclean.leader.election.enable zookeeper.* ";
// clang-format on

bool isListed(std::string_view names, std::string_view name)
{
    while (!names.empty()) {
        const std::string_view listed = names.substr(0, names.find(' '));
        if (listed.ends_with('*') ? name.starts_with(listed.substr(0, listed.size() - 1)) : name == listed) {
            return true;
        }
        names.remove_prefix(listed.size() + 1);
    }
    return false;
}

} // namespace

bool isKafkaSetting(KafkaRole role, std::string_view name)
{
    switch (role) {
    case KafkaRole::Broker: return isListed(brokerNames, name);
    case KafkaRole::Topic: return isListed(topicNames, name);
    case KafkaRole::Producer: return isListed(clientNames, name) || isListed(producerNames, name);
    case KafkaRole::Consumer: return isListed(clientNames, name) || isListed(consumerNames, name);
    case KafkaRole::None: break;
    }
    return false;
}

std::optional<std::string> warningFor(std::string_view name, std::string_view value)
{
    if (name == "partition.assignment.strategy") {
        return fmt::format("{} names an assignor that is not modelled, so range is used instead", name);
    }
    if (name == "log.initial.task.delay.ms") {
        return value == "0" ? std::nullopt
                            : std::optional(fmt::format(
                                  "{} is not modelled for other values than 0, which is used instead", name));
    }
    return fmt::format("{} is a Kafka setting that is not modelled, and has no effect", name);
}

std::string_view homeOfSetting(std::string_view name)
{
    if (findSetting(brokerSettings(), name) != nullptr) {
        return "[broker]";
    }
    if (findSetting(topicSettings(), name) != nullptr) {
        return "[[topic]]";
    }
    if (findSetting(producerSettings(), name) != nullptr) {
        return "[[producer]]";
    }
    if (findSetting(groupSettings(), name) != nullptr || findSetting(consumerSettings(), name) != nullptr) {
        return "[[group]]";
    }
    return findSetting(runSettings(), name) != nullptr ? "the top level, above the first table" : "";
}

} // namespace offsetlab
