#include "core/files/kafka_settings.h"

#include "core/files/quantities.h"
#include "core/files/topic_defaults.h"
#include "core/settings/settings_table.h"

#include <fmt/format.h>

#include <array>
#include <set>

namespace offsetlab {
namespace {

/// A setting that would change the outcome.
struct Unmodelled {
    KafkaRole role{};
    std::string_view name;
    std::string_view byDefault;
    std::string_view advice;
    /// Other values that come to the same here, with spaces between; and a limit so high that it is never reached.
    std::string_view harmless;
    std::optional<std::int64_t> harmlessFrom;
};

constexpr std::string_view anySizeFits = "no record is too large here, so use size, or poison in a produce action";
constexpr std::string_view useTransaction = "use transaction in a produce action";
constexpr std::string_view useSession = "use session.timeout.ms in a [[group]], from 6s to 30m";
constexpr std::string_view useDelete = "use cleanup.policy = \"delete\" in a [[topic]]";
constexpr std::string_view useTimeout = "use transaction.timeout.ms in a [[group]]";

// clang-format off: one setting to two lines reads as a table
constexpr std::array unmodelled{
    Unmodelled{KafkaRole::Consumer, "fetch.min.bytes", "1",
               "use processing or max.poll.records to make batches larger", "0"},
    Unmodelled{KafkaRole::Consumer, "enable.auto.offset.store", "true",
               "use commit = \"after-record\""},
    Unmodelled{KafkaRole::Consumer, "fetch.max.bytes", "52428800",
               "use max.partition.fetch.bytes", "", 52'428'800},
    Unmodelled{KafkaRole::Producer, "max.request.size", "1048576",
               anySizeFits, "", 1'048'576},
    Unmodelled{KafkaRole::Producer, "buffer.memory", "33554432",
               "every producer here holds 32 MiB, so use delivery.timeout.ms", "", 1'048'576},
    Unmodelled{KafkaRole::Producer, "metadata.max.age.ms", "300000",
               "a producer here sees added partitions at once, so use a later add-partitions action", "0"},
    Unmodelled{KafkaRole::Producer, "transactional.id", "null",
               useTransaction},
    Unmodelled{KafkaRole::Producer, "transaction.timeout.ms", "60000",
               "use end-transaction, or set it in a [[group]] with commit = \"transactional\""},
    Unmodelled{KafkaRole::Producer, "transaction.two.phase.commit.enable", "false",
               useTransaction},
    Unmodelled{KafkaRole::Topic, "max.message.bytes", "1048588",
               anySizeFits, "", 1'048'576},
    Unmodelled{KafkaRole::Topic, "max.decompressed.message.bytes", "2147483639",
               anySizeFits, "", 1'048'576},
    Unmodelled{KafkaRole::Topic, "remote.storage.enable", "false",
               "use retention.ms"},
    Unmodelled{KafkaRole::Topic, "segment.index.bytes", "10485760",
               "use segment.bytes", "", 10'485'760},
    Unmodelled{KafkaRole::Topic, "internal.segment.bytes", "null",
               "use segment.bytes"},
    Unmodelled{KafkaRole::Topic, "segment.jitter.ms", "0",
               "use segment.ms"},
    Unmodelled{KafkaRole::Broker, "delete.topic.enable", "true",
               "leave out the delete-topic action"},
    Unmodelled{KafkaRole::Broker, "fetch.max.bytes", "57671680",
               "use max.partition.fetch.bytes in a [[group]]", "", 52'428'800},
    Unmodelled{KafkaRole::Broker, "message.max.bytes", "1048588",
               anySizeFits, "", 1'048'576},
    Unmodelled{KafkaRole::Broker, "max.decompressed.message.bytes", "2147483639",
               anySizeFits, "", 1'048'576},
    Unmodelled{KafkaRole::Broker, "group.consumer.assignors", "uniform,range",
               "use group.remote.assignor in a [[group]]"},
    Unmodelled{KafkaRole::Broker, "group.consumer.migration.policy", "bidirectional",
               "stop the whole group before changing its group.protocol"},
    Unmodelled{KafkaRole::Broker, "group.coordinator.rebalance.protocols", "classic,consumer,streams",
               "use group.protocol in a [[group]]", "classic,consumer classic,consumer,share classic,consumer,share,streams"},
    Unmodelled{KafkaRole::Broker, "group.consumer.max.size", "2147483647",
               "use consumers in a [[group]]", "", 64},
    Unmodelled{KafkaRole::Broker, "group.max.size", "2147483647",
               "use consumers in a [[group]]", "", 64},
    Unmodelled{KafkaRole::Broker, "group.min.session.timeout.ms", "6000",
               useSession},
    Unmodelled{KafkaRole::Broker, "group.max.session.timeout.ms", "1800000",
               useSession, "", 1'800'000},
    Unmodelled{KafkaRole::Broker, "log.cleaner.enable", "true",
               useDelete},
    Unmodelled{KafkaRole::Broker, "log.cleaner.threads", "1",
               useDelete, "", 1},
    Unmodelled{KafkaRole::Broker, "log.index.size.max.bytes", "10485760",
               "use log.segment.bytes", "", 10'485'760},
    Unmodelled{KafkaRole::Broker, "log.initial.task.delay.ms", "30000",
               "checks here begin at time 0, so use log.retention.check.interval.ms", "0"},
    Unmodelled{KafkaRole::Broker, "log.roll.jitter.hours", "0",
               "use log.roll.ms"},
    Unmodelled{KafkaRole::Broker, "log.roll.jitter.ms", "null",
               "use log.roll.ms", "0"},
    Unmodelled{KafkaRole::Broker, "offsets.topic.num.partitions", "50",
               "choose a group name that hashes to the partition that you want"},
    Unmodelled{KafkaRole::Broker, "transaction.abort.timed.out.transaction.cleanup.interval.ms", "10000",
               useTimeout},
    Unmodelled{KafkaRole::Broker, "transaction.max.timeout.ms", "900000",
               useTimeout, "", 900'000},
};
// clang-format on

bool isHarmless(const Unmodelled& setting, std::string value)
{
    std::erase(value, ' ');
    const std::optional<Millis> time = setting.name.ends_with(".ms") ? parseTime(value) : std::nullopt;
    value = time ? std::to_string(time->count()) : value;
    const bool isListed =
        !value.empty() && fmt::format(" {} ", setting.harmless).find(fmt::format(" {} ", value)) != std::string::npos;
    return value == setting.byDefault || isListed
           || (setting.harmlessFrom && parseInteger(value) >= setting.harmlessFrom);
}

} // namespace

bool isKafkaSetting(KafkaRole role, std::string_view name)
{
    // In these families, people make up the rest of the name.
    const bool isOpenEnded = (role == KafkaRole::Broker && name.starts_with("listener.name."))
                             || (role != KafkaRole::Topic
                                 && (name.starts_with("config.providers.") || name.starts_with("metrics.context.")));
    return role != KafkaRole::None && (isOpenEnded || std::ranges::count(kafkaSettingNames(role), name) > 0);
}

std::optional<std::string> objectionTo(KafkaRole role, std::string_view name, std::string_view value)
{
    for (const Unmodelled& setting : unmodelled) {
        if (setting.role == role && setting.name == name && !isHarmless(setting, std::string(value))) {
            const std::string condition =
                setting.byDefault == "null" ? "" : fmt::format(" for values other than {}", setting.byDefault);
            return fmt::format("{} would change the outcome, and is not modelled{}; {}", name, condition,
                               setting.advice);
        }
    }
    return std::nullopt;
}

bool isForgiven(std::string_view name)
{
    static const std::set<std::string_view> names{"max.compaction.lag.ms",
                                                  "request.timeout.ms",
                                                  "acks",
                                                  "enable.idempotence",
                                                  "retries",
                                                  "retry.backoff.ms",
                                                  "retry.backoff.max.ms",
                                                  "delivery.timeout.ms",
                                                  "max.in.flight.requests.per.connection",
                                                  "linger.ms",
                                                  "replication.factor",
                                                  "min.insync.replicas",
                                                  "unclean.leader.election.enable",
                                                  "replica.lag.time.max.ms",
                                                  "broker.session.timeout.ms",
                                                  "broker.heartbeat.interval.ms",
                                                  "auto.leader.rebalance.enable",
                                                  "leader.imbalance.check.interval.seconds",
                                                  "offsets.topic.replication.factor",
                                                  "offsets.commit.timeout.ms"};
    return name.starts_with("message.timestamp.") || name.starts_with("share.")
           || name.find("auto.create.topics") != std::string_view::npos || names.contains(name);
}

std::string whyRejected(std::string_view name, const ConsumerSettings& settings)
{
    if (settings.isShare) {
        const std::string ownName = fmt::format("share.{}", name);
        return fmt::format("a share consumer does not take {}; {}", name,
                           findSetting(groupSettings(), ownName) != nullptr ? "use " + ownName : "remove it");
    }
    if (settings.protocol == GroupProtocol::Classic) {
        return fmt::format(
            R"(Kafka's client rejects {} under group.protocol = "classic"; use partition.assignment.strategy)", name);
    }
    return fmt::format(R"(Kafka's client rejects {} under group.protocol = "consumer"; use {})", name,
                       name.ends_with(".ms") ? fmt::format("group.consumer.{} in [broker]", name)
                                             : "group.remote.assignor");
}

std::string_view homeOfSetting(std::string_view name)
{
    if (findSetting(brokerSettings(), name) != nullptr
        || std::ranges::count(topicDefaults(), name, &TopicDefault::name) > 0) {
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
    for (const auto& [role, table] :
         {std::pair(KafkaRole::Consumer, "[[group]]"), std::pair(KafkaRole::Producer, "[[producer]]"),
          std::pair(KafkaRole::Topic, "[[topic]]"), std::pair(KafkaRole::Broker, "[broker]")}) {
        if (isKafkaSetting(role, name)) {
            return table;
        }
    }
    return findSetting(runSettings(), name) != nullptr ? "the top level, above the first table" : "";
}

} // namespace offsetlab
