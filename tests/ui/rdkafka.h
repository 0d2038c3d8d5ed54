#pragma once

#include <QString>

#include <librdkafka/rdkafkacpp.h>

#include <map>
#include <memory>
#include <stdexcept>

namespace offsetlab::test {

/// One of librdkafka's own clients, for a server of the test's.
template <typename Client>
std::unique_ptr<Client> makeRdKafka(const QString& address, std::map<std::string, std::string> settings)
{
    settings.insert({{"bootstrap.servers", address.toStdString()}, {"log_level", "0"}});
    const std::unique_ptr<RdKafka::Conf> conf(RdKafka::Conf::create(RdKafka::Conf::CONF_GLOBAL));
    std::string error;
    for (const auto& [name, value] : settings) {
        if (conf->set(name, value, error) != RdKafka::Conf::CONF_OK) {
            throw std::invalid_argument(error);
        }
    }
    return std::unique_ptr<Client>(Client::create(conf.get(), error));
}

inline void sendWith(RdKafka::Producer& producer, const std::string& topic, const std::string& key, std::string value)
{
    producer.produce(topic, RdKafka::Topic::PARTITION_UA, RdKafka::Producer::RK_MSG_COPY, value.data(), value.size(),
                     key.data(), key.size(), 0, nullptr);
}

} // namespace offsetlab::test
