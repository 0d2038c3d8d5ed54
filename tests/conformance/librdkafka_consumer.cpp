// A consumer with commit = "auto-timer", on librdkafka. It speaks to the driver as the Java one does: one JSON object
// to a line. It can be started once, and stopped or killed.

#include <librdkafka/rdkafkacpp.h>
#include <nlohmann/json.hpp>

#include <chrono>
#include <future>
#include <iostream>

namespace {

using nlohmann::json;

std::unique_ptr<RdKafka::KafkaConsumer> subscribe(const json& settings)
{
    // Unlike the Java client, librdkafka defaults to read_committed.
    json properties{{"bootstrap.servers", settings.at("address")},
                    {"group.id", settings.at("group")},
                    {"client.id", settings.at("name")},
                    {"isolation.level", "read_uncommitted"}};
    for (const auto& [name, value] : settings.items()) {
        if (name.find('.') != std::string::npos) {
            properties[name] = value.is_string() ? value : json(value.dump());
        }
    }
    const std::unique_ptr<RdKafka::Conf> conf(RdKafka::Conf::create(RdKafka::Conf::CONF_GLOBAL));
    std::string error;
    for (const auto& [name, value] : properties.items()) {
        if (conf->set(name, value.get<std::string>(), error) != RdKafka::Conf::CONF_OK) {
            throw std::runtime_error(error);
        }
    }
    std::unique_ptr<RdKafka::KafkaConsumer> consumer(RdKafka::KafkaConsumer::create(conf.get(), error));
    if (!consumer || consumer->subscribe(settings.at("topics")) != RdKafka::ERR_NO_ERROR) {
        throw std::runtime_error("cannot subscribe: " + error);
    }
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

void consume(const json& settings)
{
    using std::chrono::milliseconds;
    const std::unique_ptr<RdKafka::KafkaConsumer> consumer = subscribe(settings);
    std::future<json> command = std::async(std::launch::async, nextCommand);
    const auto isToldWithin = [&command](milliseconds time) {
        return command.wait_for(time) == std::future_status::ready;
    };
    while (!isToldWithin(milliseconds{0})) {
        const std::unique_ptr<RdKafka::Message> record(consumer->consume(30));
        if (record->err() == RdKafka::ERR_NO_ERROR && !isToldWithin(milliseconds{settings.value("processing", 100)})) {
            tell({{"do", "processed"},
                  {"topic", record->topic_name()},
                  {"partition", record->partition()},
                  {"offset", record->offset()}});
        }
    }
    consumer->close();
    if (const json told = command.get(); !told.is_null() && told.at("do") != "stop") {
        throw std::runtime_error("cannot play " + told.dump());
    }
    tell({{"do", "ended"}});
    tell({{"do", "done"}});
}

} // namespace

int main()
try {
    if (const json settings = nextCommand(); !settings.is_null()) {
        consume(settings);
    }
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
