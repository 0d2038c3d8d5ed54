// A consumer or a producer on librdkafka. It speaks to the driver as the Java consumer does: one JSON object to a line.
// It can be started once, and stopped or killed.
#include <librdkafka/rdkafkacpp.h>
#include <nlohmann/json.hpp>

#include <chrono>
#include <future>
#include <iostream>

namespace {

using nlohmann::json;

std::unique_ptr<RdKafka::Conf> configure(json properties, const json& settings)
{
    properties["bootstrap.servers"] = settings.at("address");
    properties["client.id"] = settings.at("name");
    for (const auto& [name, value] : settings.items()) {
        if (name.find('.') != std::string::npos || name == "partitioner") {
            properties[name] = value.is_string() ? value : json(value.dump());
        }
    }
    std::unique_ptr<RdKafka::Conf> conf(RdKafka::Conf::create(RdKafka::Conf::CONF_GLOBAL));
    std::string error;
    for (const auto& [name, value] : properties.items()) {
        if (conf->set(name, value.get<std::string>(), error) != RdKafka::Conf::CONF_OK) {
            throw std::runtime_error(error);
        }
    }
    return conf;
}

void check(RdKafka::ErrorCode code)
{
    if (code != RdKafka::ERR_NO_ERROR) {
        throw std::runtime_error(RdKafka::err2str(code));
    }
}

std::unique_ptr<RdKafka::KafkaConsumer> subscribe(const json& settings)
{
    json properties{{"group.id", settings.at("group")}};
    // Without `client`, a scenario has the Java client's defaults.
    if (!settings.contains("client")) {
        properties["isolation.level"] = "read_uncommitted";
    }
    std::string error;
    std::unique_ptr<RdKafka::KafkaConsumer> consumer(
        RdKafka::KafkaConsumer::create(configure(properties, settings).get(), error));
    if (!consumer) {
        throw std::runtime_error(error);
    }
    check(consumer->subscribe(settings.at("topics")));
    return consumer;
}

/// Empty at the end of the input.
json nextCommand()
{
    std::string line;
    return std::getline(std::cin, line) ? json::parse(line) : json();
}

void tell(const json& event)
{
    std::cout << event << '\n' << std::flush;
}

/// Of all that it has.
void setPaused(RdKafka::KafkaConsumer& consumer, bool paused)
{
    std::vector<RdKafka::TopicPartition*> partitions;
    check(consumer.assignment(partitions));
    check(paused ? consumer.pause(partitions) : consumer.resume(partitions));
    RdKafka::TopicPartition::destroy(partitions);
}

/// Returns the command that has interrupted it.
json readOn(RdKafka::KafkaConsumer& consumer, const json& settings)
{
    using std::chrono::milliseconds;
    std::future<json> command = std::async(std::launch::async, nextCommand);
    const auto isToldWithin = [&command](milliseconds time) {
        return command.wait_for(time) == std::future_status::ready;
    };
    while (!isToldWithin(milliseconds{0})) {
        const std::unique_ptr<RdKafka::Message> record(consumer.consume(30));
        if (record->err() == RdKafka::ERR_NO_ERROR && !isToldWithin(milliseconds{settings.value("processing", 100)})) {
            tell({{"do", "processed"},
                  {"topic", record->topic_name()},
                  {"partition", record->partition()},
                  {"offset", record->offset()}});
        }
    }
    return command.get();
}

void consume(const json& settings)
{
    const std::unique_ptr<RdKafka::KafkaConsumer> consumer = subscribe(settings);
    for (json told = readOn(*consumer, settings); !told.is_null() && told.at("do") != "stop";
         told = readOn(*consumer, settings)) {
        if ((told.at("do") != "pause" && told.at("do") != "resume") || told.contains("partition")) {
            throw std::runtime_error("cannot play " + told.dump());
        }
        setPaused(*consumer, told.at("do") == "pause");
        tell({{"do", "done"}});
    }
    consumer->close();
    tell({{"do", "ended"}});
    tell({{"do", "done"}});
}

void produce(const json& settings)
{
    constexpr int patience = 10'000;
    std::string error;
    const std::unique_ptr<RdKafka::Producer> producer(
        RdKafka::Producer::create(configure(json::object(), settings).get(), error));
    if (!producer) {
        throw std::runtime_error(error);
    }
    tell({{"do", "done"}});
    for (json told = nextCommand(); !told.is_null(); told = nextCommand()) {
        const std::string key = told.at("key");
        std::string value = "x";
        check(producer->produce(settings.at("topic").get<std::string>(), RdKafka::Topic::PARTITION_UA,
                                RdKafka::Producer::RK_MSG_COPY, value.data(), value.size(), key.data(), key.size(), 0,
                                nullptr));
        check(producer->flush(patience));
        tell({{"do", "done"}});
    }
}

} // namespace

int main()
try {
    if (const json settings = nextCommand(); !settings.is_null()) {
        settings.at("do") == "connect" ? produce(settings) : consume(settings);
    }
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
