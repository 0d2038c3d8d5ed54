#include "core/tools/console_producer.h"

#include "core/files/quantities.h"
#include "core/settings/kafka_spelling.h"
#include "core/tools/dates.h"
#include "core/tools/lookup.h"
#include "core/views/directory.h"

#include <fmt/format.h>

namespace offsetlab::tools {

ConsoleProducer::ConsoleProducer(const Options& options, Response& response)
{
    options.require("topic");
    demand(options.has("bootstrap-server"), "Error while validating the bootstrap address");
    m_topic = options.text("topic").value_or("");
    refuseInternalTopic(m_topic);
    if (options.has("property")) {
        response.text = "Warning: --property is deprecated and will be removed in a future version. Use "
                        "--reader-property instead.\n";
    }
    auto properties = options.properties({"property", "reader-property"});
    if (folded(properties["parse.headers"]) == "true") {
        throw Exit(Exit::Kind::NotSimulated, "Records have no headers here.");
    }
    if (folded(properties["parse.key"]) == "true") {
        m_keySeparator = properties.try_emplace("key.separator", "\t").first->second;
    }
    if (properties.contains("null.marker")) {
        m_nullMarker = properties["null.marker"];
    }
    m_ignoresErrors = folded(properties["ignore.error"]) == "true";
}

void ConsoleProducer::send(const std::string& line, const Cluster& cluster, Response& response)
{
    ++m_lines;
    action::Produce produce{.topic = m_topic, .value = line};
    if (const std::size_t end = m_keySeparator ? line.find(*m_keySeparator) : std::string::npos;
        end != std::string::npos) {
        produce.key = line.substr(0, end);
        produce.value = line.substr(end + m_keySeparator->size());
    } else if (m_keySeparator && !m_ignoresErrors) {
        throw Exit(Exit::Kind::Failure,
                   fmt::format("org.apache.kafka.common.KafkaException: No key separator found on line number {}: '{}'",
                               m_lines, line));
    }
    produce.key = produce.key == m_nullMarker ? std::nullopt : produce.key;
    produce.tombstone = produce.value == m_nullMarker;
    produce.value = produce.tombstone ? std::nullopt : produce.value;
    if (askForTopic(m_topic, "Producer clientId=console-producer", cluster, response)) {
        response.actions.emplace_back(produce);
    } else {
        response.text += fmt::format(
            "org.apache.kafka.common.errors.TimeoutException: Topic {} not present in metadata after 60000 ms.\n",
            m_topic);
    }
}

bool askForTopic(const std::string& topic, std::string_view client, const Cluster& cluster, Response& response)
{
    if (liveTopic(cluster.world, topic)) {
        return true;
    }
    if (!isLegalTopicName(topic)) {
        throw Exit(Exit::Kind::Failure,
                   fmt::format("org.apache.kafka.common.errors.InvalidTopicException: Invalid topics: [{}]", topic));
    }
    response.text += logLine(cluster, "WARN",
                             fmt::format("[{}] The metadata response from the cluster reported a recoverable issue "
                                         "with correlation id 1 : {{{}=UNKNOWN_TOPIC_OR_PARTITION}}",
                                         client, topic),
                             "clients.NetworkClient");
    const BrokerSettings& broker = brokerSettingsOf(cluster.world);
    if (broker.createsTopics) {
        std::ranges::copy(creationOf(cluster.world, topic, broker.topicDefaults), std::back_inserter(response.actions));
    }
    return broker.createsTopics;
}

} // namespace offsetlab::tools
