// How a client finds its way: to the brokers, the leaders and its coordinator.
#include "core/gateway/apis.h"
#include "core/settings/kafka_spelling.h"

namespace offsetlab::gateway {

namespace {

struct WantedTopic {
    Uuid id;
    std::optional<std::string> name;
    std::optional<TopicId> found;
    Error error = Error::None;
};

Error createOnRequest(Desk& desk, const std::string& name)
{
    if (!isLegalTopicName(name)) {
        return Error::InvalidTopic;
    }
    if (!desk.cluster().settings().createsTopics || name == OffsetsTopic::name) {
        return Error::UnknownTopicOrPartition;
    }
    if (const std::optional<TopicId> deleted = desk.world().findTopic(name)) {
        return desk.tell(MetadataRequest{*deleted});
    }
    return verdictOn(desk.attempt(action::AddTopic{{name, desk.cluster().settings().topicDefaults}})).error;
}

void resolve(Desk& desk, WantedTopic& topic, bool mayCreate)
{
    if (!topic.name || (topic.name->empty() && topic.id != Uuid())) {
        topic.found = desk.topicWith(topic.id);
        topic.error = topic.found ? Error::None : Error::UnknownTopicId;
        return;
    }
    if (!desk.topicNamed(*topic.name)) {
        topic.error = mayCreate ? createOnRequest(desk, *topic.name) : Error::UnknownTopicOrPartition;
    }
    topic.found = desk.topicNamed(*topic.name);
}

void writeAddress(FieldWriter& out, const Desk& desk, std::optional<BrokerId> broker)
{
    out.int32(broker.value_or(BrokerId{-1}));
    out.text(broker ? loopback : "");
    out.int32(broker ? desk.ports.at(*broker) : -1);
}

void writePartition(FieldWriter& out, const Broker& cluster, TopicPartition partition)
{
    const ReplicaSet& replicas = cluster.replicas(partition);
    std::vector<BrokerId> all;
    std::vector<BrokerId> offline;
    for (const ReplicaSet::Replica& each : replicas.replicas()) {
        all.push_back(each.broker);
        if (cluster.controller().node(each.broker).isFenced) {
            offline.push_back(each.broker);
        }
    }
    out.error(replicas.leader() ? Error::None : Error::LeaderNotAvailable);
    out.int32(partition.partition);
    out.int32(replicas.leader().value_or(BrokerId{-1}));
    if (out.from(7)) {
        out.int32(replicas.epoch());
    }
    out.int32s(all);
    out.int32s(replicas.inSync());
    if (out.from(5)) {
        out.int32s(offline);
    }
}

void writeTopic(FieldWriter& out, const Desk& desk, const WantedTopic& topic)
{
    out.error(topic.error);
    const std::optional<std::string> name = topic.found ? desk.cluster().topic(*topic.found).name : topic.name;
    out.from(12) ? out.optionalText(name) : out.text(name.value_or(""));
    if (out.from(10)) {
        out.uuid(topic.found ? desk.uuidOf(*topic.found) : topic.id);
    }
    if (out.from(1)) {
        out.flag(false);
    }
    out.structs(topic.found ? desk.world().partitionsOf(*topic.found) : std::vector<TopicPartition>(),
                [&](TopicPartition each) { writePartition(out, desk.cluster(), each); });
    if (out.from(8)) {
        out.noOperations();
    }
}

void writeBrokers(FieldWriter& out, const Desk& desk, const Peer& peer)
{
    // One that has crashed is listed until the controller notices.
    std::vector<BrokerId> brokers;
    for (const auto& [broker, port] : desk.ports) {
        if (number(broker) <= desk.cluster().settings().count && !desk.cluster().controller().node(broker).isFenced) {
            brokers.push_back(broker);
        }
    }
    out.structs(brokers, [&](BrokerId broker) {
        writeAddress(out, desk, broker);
        if (out.from(1)) {
            out.nullText();
        }
    });
    if (out.from(2)) {
        out.text("OffsetLabClassroom0001");
    }
    if (out.from(1)) {
        out.int32(peer.broker);
    }
}

/// No client goes on trying after this one, as some would after any other.
Verdict refuseTransactions(Desk& desk, const Peer& peer)
{
    desk.complain({peer.clientId, Complaint::Reason::Transactions});
    return {Error::TransactionalIdAuthorizationFailed, "Offset Lab takes no transactions from real clients."};
}

void writeCoordinator(FieldWriter& out, Desk& desk, const std::string& key, const Verdict& refusal)
{
    std::optional<BrokerId> broker = refusal.error == Error::None ? desk.coordinatorOf(key) : std::nullopt;
    broker = broker && desk.ports.contains(*broker) ? broker : std::nullopt;
    const Verdict verdict = broker || refusal.error != Error::None ? refusal : Verdict{Error::CoordinatorNotAvailable};
    if (out.from(4)) {
        out.text(key);
        writeAddress(out, desk, broker);
        out.verdict(verdict);
    } else {
        out.from(1) ? out.verdict(verdict) : out.error(verdict.error);
        writeAddress(out, desk, broker);
    }
}

} // namespace

Answer describeCluster(Desk& desk, Peer& peer, FieldReader& in)
{
    auto wanted =
        in.optionalStructs([&in] { return WantedTopic{in.from(10) ? in.uuid() : Uuid(), in.optionalText()}; });
    const bool mayCreate = !in.from(4) || in.flag();
    if (!wanted || (wanted->empty() && !in.from(1))) {
        wanted.emplace();
        for (const TopicId topic : desk.world().topicIds()) {
            if (!desk.cluster().topic(topic).isDeleted) {
                wanted->push_back({.name = desk.cluster().topic(topic).name});
            }
        }
    }
    for (WantedTopic& topic : *wanted) {
        resolve(desk, topic, mayCreate);
    }
    return atOnce([&desk, &peer, topics = *std::move(wanted)](FieldWriter& out) {
        out.throttle(3);
        writeBrokers(out, desk, peer);
        out.structs(topics, [&](const WantedTopic& topic) { writeTopic(out, desk, topic); });
        if (out.from(8) && !out.from(11)) {
            out.noOperations();
        }
    });
}

Answer findCoordinator(Desk& desk, Peer& peer, FieldReader& in)
{
    constexpr int ofAGroup = 0;
    constexpr int ofATransaction = 1;
    std::vector<std::string> keys = in.from(4) ? std::vector<std::string>() : std::vector{in.text()};
    const int type = in.from(1) ? in.int8() : ofAGroup;
    keys = in.from(4) ? in.texts() : keys;
    const Verdict unlessTransaction{type == ofAGroup ? Error::None : Error::InvalidRequest};
    const Verdict refusal = type == ofATransaction ? refuseTransactions(desk, peer) : unlessTransaction;

    return atOnce([&desk, keys, refusal](FieldWriter& out) {
        const auto write = [&](const std::string& key) { writeCoordinator(out, desk, key, refusal); };
        out.throttle(1);
        out.from(4) ? out.structs(keys, write) : write(keys.front());
    });
}

// One that asks for a new epoch gets a new id, as from Kafka.
Answer initProducerId(Desk& desk, Peer& peer, FieldReader& in)
{
    const Error error = in.optionalText() ? refuseTransactions(desk, peer).error : Error::None;
    return atOnce([error, id = error == Error::None ? desk.newProducerId() : -1](FieldWriter& out) {
        out.throttle();
        out.error(error);
        out.int64(id);
        out.int16(id < 0 ? -1 : 0);
    });
}

} // namespace offsetlab::gateway
