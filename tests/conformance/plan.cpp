#include "tests/conformance/plan.h"

#include "core/base/overloaded.h"
#include "core/files/file_tables.h"
#include "core/files/quantities.h"
#include "core/scenario/editing.h"
#include "core/world/world.h"
#include "ui/text/reset_command.h"

#include <QCryptographicHash>
#include <QTimeZone>

#include <cmath>
#include <regex>

namespace offsetlab::conformance {
namespace {

using nlohmann::json;

json asJson(const FileTable& table)
{
    json object = json::object();
    for (const auto& [key, text, implied] : table.entries) {
        // Where an action changes something, the driver needs its topic; a default is Kafka's to fill in.
        if (implied && key != "topic") {
            continue;
        }
        static const std::regex inlineKey(R"(([{,] *)(\w+) = )");
        const json value =
            json::parse(key == "bookmarks" ? std::regex_replace(std::regex_replace(text, inlineKey, "$1\"$2\": "),
                                                                std::regex(R"(,\s*\])"), "]")
                                           : text);
        const bool isTime =
            key.ends_with(".ms")
            || std::set<std::string>{"at", "for", "time", "duration", "processing", "skew", "retry_delay"}.contains(
                key);
        object[key] =
            isTime && value.is_string() ? json(parseSignedTime(value.get<std::string>()).value().count()) : value;
    }
    return object;
}

/// The same records as single actions, which the driver sends like any others.
Scenario withoutSteadyFlow(Scenario scenario)
{
    for (const ProducerSpec& producer : scenario.producers) {
        for (std::int64_t sent = 1; producer.settings.rate > 0; ++sent) {
            const Millis due{std::llround(static_cast<double>(sent) * 1000 / producer.settings.rate)};
            if (due > scenario.run.duration) {
                break;
            }
            scenario.actions.push_back({due, false, action::Produce{.producer = producer.name}});
        }
    }
    scenario.actions = inRunningOrder(std::move(scenario.actions));
    return scenario;
}

json namesOf(const World& world, const std::vector<TopicId>& topics)
{
    json names = json::array();
    for (const TopicId topic : topics) {
        names.push_back(world.broker().topic(topic).name);
    }
    return names;
}

QString commandFor(const Action& action)
{
    // A plan must not change from day to day, so the driver adds the date on which it is played.
    const QDateTime start = QDateTime::fromMSecsSinceEpoch(0, QTimeZone::utc());
    return std::visit(Overloaded{[&](const action::ResetOffsets& reset) { return resetCommand(reset, start); },
                                 [&](const action::MoveBookmark& move) {
                                     return resetCommand({move.group, move.topic, move.partition, move.offset}, start);
                                 },
                                 [](const auto&) { return QString(); }},
                      action);
}

} // namespace

json planOf(const Case& played)
{
    const Scenario scenario = withoutSteadyFlow(played.scenario);
    json plan{{"name", played.name}, {"duration", scenario.run.duration.count()}};
    for (const FileTable& table : tablesOf(scenario)) {
        if (table.name == "broker") {
            plan[table.name] = asJson(table);
        } else if (!table.name.empty() && table.name != "expect") {
            plan[table.name].push_back(asJson(table));
        }
    }
    for (std::size_t i = 0; i < scenario.actions.size(); ++i) {
        if (const QString command = commandFor(scenario.actions[i].action); !command.isEmpty()) {
            plan["action"][i]["command"] = command.toStdString();
        }
    }
    const World world(scenario);
    if (played.hasCluster()) {
        plan["brokers"] = world.broker().settings().count;
    }
    for (const Group& group : world.groups()) {
        json& table = plan["group"][indexOf(group.id)];
        table["topics"] = namesOf(world, group.topics);
        if (group.subscription != group.topics) {
            table["subscription"] = namesOf(world, group.subscription);
        }
    }
    for (const TypedCommand& command : played.commands) {
        plan["commands"].push_back({{"line", command.line}, {"typed", command.input}});
    }
    for (const Millis moment : played.moments()) {
        plan["moments"].push_back(moment.count());
    }
    plan["digest"] = QCryptographicHash::hash(QByteArray::fromStdString(plan.dump()), QCryptographicHash::Sha256)
                         .toHex()
                         .left(16)
                         .toStdString();
    return plan;
}

} // namespace offsetlab::conformance
