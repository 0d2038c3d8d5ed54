// Making, growing and deleting topics, each by the action that a person would use.
#include "core/gateway/apis.h"
#include "core/settings/kafka_spelling.h"
#include "core/tools/lookup.h"
#include "core/tools/tool.h"
#include "core/tools/topic_configs.h"

#include <fmt/format.h>

namespace offsetlab::gateway {

namespace {

constexpr int byDefault = -1;

Verdict noAssignments()
{
    return {Error::InvalidReplicaAssignment, "Offset Lab places the replicas itself."};
}

Verdict tooManyPartitions()
{
    return {Error::InvalidPartitions,
            fmt::format("A topic of Offset Lab has from 1 to {} partitions.", mostPartitions)};
}

struct NewTopic {
    std::string name;
    std::int32_t partitions = 0;
    int copies = 0;
    bool hasAssignments = false;
    std::vector<std::pair<std::string, std::string>> configs;
    Verdict verdict;
};

tl::expected<TopicSettings, Verdict> settingsFor(const Desk& desk, const NewTopic& topic)
{
    const auto refuse = [](Verdict verdict) { return tl::make_unexpected(std::move(verdict)); };
    const BrokerSettings& broker = desk.cluster().settings();
    TopicSettings settings = broker.topicDefaults;
    settings.partitions = topic.partitions == byDefault ? settings.partitions : topic.partitions;
    settings.replicationFactor = topic.copies == byDefault ? settings.replicationFactor : topic.copies;
    if (desk.topicNamed(topic.name) || topic.name == OffsetsTopic::name) {
        return refuse({Error::TopicAlreadyExists, fmt::format("Topic '{}' already exists.", topic.name)});
    }
    if (!isLegalTopicName(topic.name)) {
        return refuse({Error::InvalidTopic, "A topic's name has up to 249 of a-z, A-Z, 0-9, '.', '_' and '-'."});
    }
    if (topic.hasAssignments || settings.partitions < 1 || settings.partitions > mostPartitions) {
        return refuse(topic.hasAssignments ? noAssignments() : tooManyPartitions());
    }
    const std::int64_t most = std::min(broker.count, mostReplicas);
    if (settings.replicationFactor < 1 || settings.replicationFactor > most) {
        return refuse(
            {Error::InvalidReplicationFactor, fmt::format("The replication factor can be {} at most here.", most)});
    }
    if (const std::optional<TopicId> deleted = desk.world().findTopic(topic.name);
        deleted && desk.cluster().topic(*deleted).settings.replicationFactor != settings.replicationFactor) {
        return refuse({Error::InvalidReplicationFactor,
                       "In Offset Lab, a topic that is made again has as many copies as it had."});
    }
    try {
        for (const auto& [name, text] : topic.configs) {
            tools::configure(settings, name, text);
        }
    } catch (const tools::Exit& fault) {
        return refuse({Error::InvalidConfig, fault.what()});
    }
    if (!settings.compactionLagsFit()) {
        return refuse({Error::InvalidConfig, "min.compaction.lag.ms is more than max.compaction.lag.ms."});
    }
    return settings;
}

void create(Desk& desk, NewTopic& topic, bool onlyValidates)
{
    const auto settings = settingsFor(desk, topic);
    if (!settings) {
        topic.verdict = settings.error();
        return;
    }
    topic.partitions = static_cast<std::int32_t>(settings->partitions);
    topic.copies = static_cast<int>(settings->replicationFactor);
    for (const Action& action : tools::creationOf(desk.world(), topic.name, *settings)) {
        if (!onlyValidates && topic.verdict.error == Error::None) {
            topic.verdict = verdictOn(desk.attempt(action));
        }
    }
}

Verdict grow(Desk& desk, const std::string& name, std::int32_t total, bool onlyValidates)
{
    const std::optional<TopicId> topic = desk.topicNamed(name);
    if (!topic) {
        return {Error::UnknownTopicOrPartition};
    }
    if (const std::int32_t present = desk.cluster().topic(*topic).partitionCount(); total <= present) {
        return {Error::InvalidPartitions, fmt::format("The topic has {} partition(s) already.", present)};
    }
    if (total > mostPartitions) {
        return tooManyPartitions();
    }
    return onlyValidates ? Verdict() : verdictOn(desk.attempt(action::AddPartitions{name, total}));
}

} // namespace

Answer createTopics(Desk& desk, Peer& /*peer*/, FieldReader& in)
{
    auto topics = in.structs([&in] {
        return NewTopic{in.text(), in.int32(), in.int16(),
                        !in.structs([&in] { return std::pair{in.int32(), in.int32s()}; }).empty(),
                        in.structs([&in] { return std::pair{in.text(), in.text()}; })};
    });
    in.int32();
    const bool onlyValidates = in.flag();
    for (NewTopic& topic : topics) {
        create(desk, topic, onlyValidates);
    }
    return atOnce([&desk, topics = std::move(topics)](FieldWriter& out) {
        out.throttle();
        out.structs(topics, [&](const NewTopic& topic) {
            const std::optional<TopicId> made =
                topic.verdict.error == Error::None ? desk.topicNamed(topic.name) : std::nullopt;
            out.text(topic.name);
            if (out.from(7)) {
                out.uuid(made ? desk.uuidOf(*made) : Uuid());
            }
            out.verdict(topic.verdict);
            if (out.from(5)) {
                out.int32(topic.partitions);
                out.int16(topic.copies);
                out.emptyList();
            }
        });
    });
}

Answer deleteTopics(Desk& desk, Peer& /*peer*/, FieldReader& in)
{
    std::vector<std::pair<std::string, Verdict>> results;
    for (const std::string& name : in.texts()) {
        results.emplace_back(name, desk.topicNamed(name) ? verdictOn(desk.attempt(action::DeleteTopic{name}))
                                                         : Verdict{Error::UnknownTopicOrPartition});
    }
    return atOnce([results](FieldWriter& out) {
        out.throttle();
        out.structs(results, [&out](const auto& each) {
            out.text(each.first);
            out.from(5) ? out.verdict(each.second) : out.error(each.second.error);
        });
    });
}

Answer createPartitions(Desk& desk, Peer& /*peer*/, FieldReader& in)
{
    auto topics = in.structs([&in] {
        return std::tuple{in.text(), in.int32(),
                          in.structs([&in] { return in.int32s(); }).empty() ? Verdict() : noAssignments()};
    });
    in.int32();
    const bool onlyValidates = in.flag();
    for (auto& [name, total, verdict] : topics) {
        verdict = verdict.error == Error::None ? grow(desk, name, total, onlyValidates) : verdict;
    }
    return atOnce([topics](FieldWriter& out) {
        out.throttle();
        out.structs(topics, [&out](const auto& each) {
            out.text(std::get<std::string>(each));
            out.verdict(std::get<Verdict>(each));
        });
    });
}

Answer deleteRecords(Desk& desk, Peer& peer, FieldReader& in)
{
    auto topics = readByTopic(in, [&in] { return std::tuple{in.int32(), Offset{in.int64()}, Error::None}; });
    forEachItem(topics, [&](const std::string& topic, auto& part) {
        auto& [index, offset, error] = part;
        const auto partition = desk.ledBy(peer, topic, index);
        if (!partition || offset < action::DeleteRecords::all || offset > Offset{largestOffset}) {
            error = partition ? Error::OffsetOutOfRange : partition.error();
        } else {
            error = verdictOn(desk.attempt(action::DeleteRecords{topic, partition->partition, offset})).error;
        }
        offset = error == Error::None ? desk.cluster().log(*partition).offsets().begin : Offset{-1};
    });
    return atOnce([topics](FieldWriter& out) {
        out.throttle();
        writeByTopic(out, topics, [&out](const std::string& /*topic*/, const auto& part) {
            out.int32(std::get<std::int32_t>(part));
            out.int64(std::get<Offset>(part));
            out.error(std::get<Error>(part));
        });
    });
}

} // namespace offsetlab::gateway
