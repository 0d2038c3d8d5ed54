#include "tests/conformance/comparison.h"

#include "core/base/overloaded.h"
#include "core/files/quantities.h"
#include "core/files/report.h"
#include "tests/core/support/seeded.h"

#include <ranges>
#include <set>

namespace offsetlab::conformance {
namespace {

using nlohmann::json;

std::string placeOf(const std::string& topic, std::int64_t partition)
{
    return topic + "-" + std::to_string(partition);
}

/// Keeps what can be said without knowing which partition is which: an owner becomes the size of its share,
/// and each field's values are sorted across the partitions.
void blurPartitions(json& rows)
{
    const json original = rows;
    for (json& row : rows) {
        if (row.contains("owner") && !row["owner"].is_null()) {
            row["owner"] = std::ranges::count(original, row["owner"], [](const json& each) { return each["owner"]; });
        }
    }
    for (const auto& [field, first] : original.front().items()) {
        if (field == "topic" || field == "partition") {
            continue;
        }
        std::multiset<json> sorted;
        for (const json& row : rows) {
            sorted.insert(row[field]);
        }
        for (json& row : rows) {
            row[field] = sorted.extract(sorted.begin()).value();
        }
    }
}

/// A number also counts if the simulator passes it in one jump, as when many records are written at once.
bool isAmong(const json& value, const std::set<json>& values)
{
    const auto lowest = std::ranges::find_if(values, &json::is_number);
    return values.contains(value)
           || (value.is_number() && lowest != values.end() && *lowest < value && value < *values.rbegin());
}

/// What Kafka shows for some milliseconds of a rebalance that takes no time in the simulator.
bool belongsToARebalance(const std::string& key, const json& value, const std::set<json>& nearby)
{
    if (key.ends_with(" state")) {
        return value == "PreparingRebalance" || value == "CompletingRebalance" || value == "Reconciling"
               || value == "Assigning";
    }
    // A new owner has no position, and then the one that it starts from, before its first poll returns.
    return (key.ends_with(" position") && value <= *nearby.rbegin()) || (value.is_null() && key.ends_with(" owner"));
}

/// A loop that is refused during a rebalance tries again until that is over, as often as the network allows.
json withoutRepeats(const json& names)
{
    json kept = json::array();
    for (const json& name : names) {
        if (name != "RebalanceInProgressException" || kept.empty() || kept.back() != name) {
            kept.push_back(name);
        }
    }
    return kept;
}

/// The simulator's events in the form that the driver records them.
json simulatedEvents(const Scenario& scenario)
{
    test::Player player(scenario);
    const World& world = player.world();
    json events{{"refused", json::array()}, {"processed", json::object()}, {"exceptions", json::object()}};
    const auto noteException = [&](ConsumerId consumer, ClientException exception) {
        events["exceptions"][world.consumer(consumer).identity.name].push_back(nameOf(exception));
    };
    player.advanceTo(scenario.run.duration, [&](const Event& event) {
        std::visit(
            Overloaded{
                [&](const event::Refused& refused) { events["refused"].push_back({event.at.count(), refused.verb}); },
                [&](const event::Processed& run) {
                    const std::string& group = world.group(world.consumer(run.consumer).identity.group).name;
                    events["processed"][group]
                          [placeOf(world.broker().topic(run.partition.topic).name, number(run.partition.partition))]
                              .push_back(number(run.offset));
                },
                [&](const event::Failed& failed) { noteException(failed.consumer, failed.failure.exception); },
                [&](const event::CommitRefused& refused) {
                    // The client only logs an auto-commit that fails.
                    if (!world.consumer(refused.consumer).settings.commitPolicy().isAutomatic()) {
                        noteException(refused.consumer, refused.exception);
                    }
                },
                [&](const event::Acknowledged& told) {
                    const Consumer& consumer = world.consumer(told.consumer);
                    if (!told.outcome.refused.empty()
                        && consumer.settings.acknowledgement == Acknowledgement::Explicit) {
                        events["exceptions"][consumer.identity.name].push_back("InvalidRecordStateException");
                    }
                },
                [](const auto&) { }},
            event.body);
    });
    for (const TopicId topic : world.topicIds()) {
        for (const TopicPartition partition : world.partitionsOf(topic)) {
            const PartitionLog& log = world.broker().log(partition);
            json& keys = events["keys"][placeOf(world.broker().topic(topic).name, number(partition.partition))] =
                json::array();
            for (const Record* each = log.findFrom(Offset{0}); each != nullptr; each = log.findFrom(each->offset + 1)) {
                keys.push_back(each->key.bytes());
            }
        }
    }
    return events;
}

json recordedEvents(const json& recording)
{
    json events{{"refused", json::array()}, {"processed", json::object()}, {"exceptions", json::object()}};
    for (const json& each : recording.value("refused", json::array())) {
        events["refused"].push_back({each["time_ms"], each["do"]});
    }
    for (const json& each : recording.value("processed", json::array())) {
        if (!each["offsets"].empty()) {
            events["processed"][each["group"].get<std::string>()][placeOf(each["topic"], each["partition"])] =
                each["offsets"];
        }
    }
    for (const json& each : recording.value("keys", json::array())) {
        events["keys"][placeOf(each["topic"], each["partition"])] = each["keys"];
    }
    for (const json& each : recording.value("exceptions", json::array())) {
        events["exceptions"][each["consumer"].get<std::string>()] = each["names"];
    }
    return events;
}

} // namespace

Comparison::Comparison(const Case& played, const json& recording)
    : m_case(played)
{
    compareReports(recording.at("reports"));
    compareEvents(recording);
}

Comparison::Values Comparison::valuesOf(json report) const
{
    Values values;
    const auto add = [&values](const std::string& address, const json& fields) {
        for (const auto& [field, value] : fields.items()) {
            if (field != "topic" && field != "partition" && field != "partitions") {
                values[std::string(address).append(" ").append(field)] = value;
            }
        }
    };
    for (const auto& [topic, logs] : report["topics"].items()) {
        if (m_case.hasArbitraryLogs()) {
            blurPartitions(logs);
        }
        for (const json& log : logs) {
            add(placeOf(topic, log["partition"]), log);
        }
    }
    for (const auto& [name, figures] : report["producers"].items()) {
        add(name, figures);
    }
    for (const auto& [name, group] : report["groups"].items()) {
        if (m_case.hasArbitraryPartitions(name)) {
            blurPartitions(group["partitions"]);
        }
        if (m_case.startsWithARace(name)) {
            values[name + " rebalances"] = group.value("generation", json());
            group.erase("generation");
        }
        add(name, group);
        for (const json& row : group["partitions"]) {
            add(name + " " + placeOf(row["topic"], row["partition"]), row);
        }
    }
    return values;
}

void Comparison::compareReports(const json& recorded)
{
    const std::vector<Millis> moments = m_case.moments();
    std::set<Millis> times(moments.begin(), moments.end());
    for (Millis time{0}; m_case.margin > Millis{0} && time <= moments.back() + m_case.margin; time += Millis{100}) {
        times.insert(time);
    }
    Timeline timeline(m_case.scenario, Timeline::Keep::Nothing);
    std::map<Millis, Values> simulated;
    for (const Millis time : times) {
        timeline.advanceTo(time);
        simulated[time] = valuesOf(json::parse(jsonReport(timeline, [](const Refusal&) { return std::string(); })));
    }

    Values kafka;
    for (const Millis time : moments) {
        // A report that says the same as the one before is not recorded.
        for (const json& report : recorded) {
            if (report["time_ms"] == time.count()) {
                kafka = valuesOf(report);
            }
        }
        compareMoment(time, kafka, simulated);
        compareExpectations(time, kafka);
    }
}

void Comparison::compareMoment(Millis time, const Values& kafka, const std::map<Millis, Values>& simulated)
{
    const auto valuesNearby = [&](const std::string& key) {
        std::set<json> values;
        // Kafka tells the start offset that it last stored, which is one that the partition has had.
        const Millis from = key.ends_with(" start_offset") ? Millis{0} : time - m_case.margin;
        for (const auto& [at, report] :
             std::ranges::subrange(simulated.lower_bound(from), simulated.upper_bound(time + m_case.margin))) {
            if (report.contains(key)) {
                values.insert(report.at(key));
            }
        }
        return values;
    };
    const auto rebalancesNearby = [&](const std::string& key) {
        return std::ranges::any_of(m_case.scenario.groups, [&](const GroupSpec& group) {
            return key.starts_with(group.name + " ")
                   && valuesNearby(group.name + (m_case.startsWithARace(group.name) ? " rebalances" : " generation"))
                              .size()
                          > 1;
        });
    };
    for (const auto& [key, value] : kafka) {
        if (!key.ends_with(" rebalances")) {
            std::set<json> nearby = valuesNearby(key);
            if (constexpr std::string_view field = "records"; key.ends_with(field) && m_case.margin > Millis{0}) {
                // The simulator can append and compact in the same instant, where Kafka is seen in between.
                const std::set<json> ends = valuesNearby(key.substr(0, key.size() - field.size()) + "log_end");
                nearby.insert(nearby.rbegin()->get<std::int64_t>() + ends.rbegin()->get<std::int64_t>()
                              - ends.begin()->get<std::int64_t>());
            }
            expect(isAmong(value, nearby) || (belongsToARebalance(key, value, nearby) && rebalancesNearby(key)),
                   "at " + formatTime(time) + ", " + key, value, nearby.size() == 1 ? *nearby.begin() : json(nearby));
        }
    }
}

// What a case is there to show must hold on Kafka at that very moment, without the margin.
void Comparison::compareExpectations(Millis time, const Values& kafka)
{
    // The driver does not record these, or not always. Refusals are compared with the other events.
    static const std::set<std::string> mayBeAbsent{"lost",     "effects", "repeated_effects", "wrong",
                                                   "orphaned", "refused", "generation"};
    for (const Expectation& each : m_case.scenario.expectations) {
        if (each.at != time) {
            continue;
        }
        const std::string address = (each.producer ? *each.producer + " " : "") + (each.group ? *each.group + " " : "")
                                    + (each.topic ? placeOf(*each.topic, number(*each.partition)) + " " : "");
        for (const Expectation::Check& check : each.checks) {
            const std::string key = address + check.field;
            if (kafka.contains(key) || !mayBeAbsent.contains(check.field)) {
                const json expected = std::visit(
                    Overloaded{[](std::monostate) { return json(); }, [](const auto& some) { return json(some); }},
                    check.value);
                const json found = kafka.contains(key) ? kafka.at(key) : json("no such value");
                expect(found == expected, "expected at " + formatTime(time) + ", " + key, found, expected);
            }
        }
    }
}

void Comparison::compareEvents(const json& recording)
{
    json kafka = recordedEvents(recording);
    json simulator = simulatedEvents(m_case.scenario);
    for (json* events : {&kafka, &simulator}) {
        for (json& names : (*events)["exceptions"]) {
            names = withoutRepeats(names);
        }
        for (const auto& [group, partitions] : (*events)["processed"].items()) {
            if (m_case.hasArbitraryPartitions(group)) {
                partitions = std::multiset<json>(partitions.begin(), partitions.end());
            }
        }
    }
    for (const auto& [what, value] : kafka.items()) {
        expect(value == simulator[what], what, value, simulator[what]);
    }
}

void Comparison::expect(bool agrees, const std::string& what, const json& kafka, const json& simulator)
{
    ++m_valuesCompared;
    if (!agrees) {
        m_disagreements << QString::fromStdString(what + ": Kafka has " + kafka.dump() + ", the simulator "
                                                  + simulator.dump());
    }
}

} // namespace offsetlab::conformance
