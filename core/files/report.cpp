#include "core/files/report.h"

#include "core/base/overloaded.h"
#include "core/events/event.h"
#include "core/files/quantities.h"
#include "core/views/sends.h"
#include "core/views/status.h"
#include "core/world/world.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace offsetlab {
namespace {

using Json = nlohmann::ordered_json;
using Fields = std::vector<std::pair<std::string_view, ReportValue>>;

constexpr std::int64_t reportFormat = 1;

ReportValue orNull(std::optional<Offset> offset)
{
    return offset ? ReportValue(number(*offset)) : ReportValue();
}

Fields withOutcome(Fields fields, const Outcome& outcome)
{
    fields.insert(fields.end(), {{"processed", outcome.processed},
                                 {"duplicates", outcome.duplicates},
                                 {"lost", outcome.lost},
                                 {"effects", outcome.effects},
                                 {"repeated_effects", outcome.repeatedEffects},
                                 {"wrong", outcome.wrong},
                                 {"orphaned", outcome.orphaned}});
    return fields;
}

Fields fieldsOf(const PartitionLog& log, const ReplicaSet& replicas)
{
    const OffsetRange offsets = log.offsets();
    std::vector<std::int64_t> inSync;
    std::ranges::transform(replicas.inSync(), std::back_inserter(inSync), number<BrokerId>);
    return {{"log_start", number(offsets.begin)},
            {"log_end", number(offsets.end)},
            {"records", log.records()},
            {"last_stable", number(log.lastStable())},
            {"broker", replicas.leader() ? ReportValue(number(replicas.lastLeader())) : ReportValue()},
            {"high_watermark", number(log.highWatermark())},
            {"leader_epoch", std::int64_t{number(replicas.epoch())}},
            {"isr", inSync}};
}

Fields fieldsOf(const SendOutcome& sends)
{
    return {{"acknowledged", sends.acknowledged},
            {"failed", sends.failed},
            {"acknowledged_lost", sends.acknowledgedLost},
            {"written_twice", sends.writtenTwice}};
}

Fields fieldsOf(const GroupStatus& group)
{
    return withOutcome({{"state", std::string(nameOf(group.state))},
                        {"members", group.members},
                        {"generation", std::int64_t{group.generation}},
                        {"lag", group.lag.value_or(0)}},
                       group.outcome);
}

Fields fieldsOf(const PartitionStatus& row)
{
    return withOutcome({{"owner", row.owner ? ReportValue(row.owner->clientId) : ReportValue()},
                        {"committed", orNull(row.committed)},
                        {"start_offset", orNull(row.startOffset)},
                        {"position", orNull(row.position)},
                        {"lag", row.lag ? ReportValue(*row.lag) : ReportValue()}},
                       row.outcome);
}

Fields fieldsOfRun(std::int64_t refusals)
{
    return {{"refused", refusals}};
}

/// None where the address is not there at this time.
std::optional<Fields> fieldsAt(const Timeline& timeline, const Expectation& address)
{
    const World& world = timeline.world();
    if (address.producer) {
        const std::optional<ProducerId> producer = world.findProducer(*address.producer);
        return producer ? std::optional(fieldsOf(sendOutcomeOf(world, *producer))) : std::nullopt;
    }
    std::optional<TopicPartition> partition;
    if (address.topic) {
        const std::optional<TopicId> topic = world.findTopic(*address.topic);
        if (!topic || indexOf(*address.partition) >= world.broker().topic(*topic).partitions.size()) {
            return std::nullopt;
        }
        partition = {*topic, *address.partition};
    }
    if (!address.group) {
        return partition ? fieldsOf(world.broker().log(*partition), world.broker().replicas(*partition))
                         : fieldsOfRun(std::ssize(timeline.refusals()));
    }
    const std::optional<GroupId> group = world.findGroup(*address.group);
    if (!group || (partition && !world.group(*group).follows(partition->topic))) {
        return std::nullopt;
    }
    const GroupStatus status = groupStatus(world, *group);
    return partition ? fieldsOf(*std::ranges::find(status.partitions, *partition, &PartitionStatus::partition))
                     : fieldsOf(status);
}

Json toJson(const ReportValue& value)
{
    return std::visit(Overloaded{[](std::monostate) { return Json(); }, [](const auto& some) { return Json(some); }},
                      value);
}

Json withFields(Json object, const Fields& fields)
{
    for (const auto& [name, value] : fields) {
        object[std::string(name)] = toJson(value);
    }
    return object;
}

} // namespace

std::string jsonReport(const Timeline& timeline, const RefusalWording& wording)
{
    const World& world = timeline.world();
    Json report{{"format", reportFormat},   {"time_ms", world.now().count()}, {"refused", Json::array()},
                {"topics", Json::object()}, {"producers", Json::object()},    {"groups", Json::object()}};
    for (const Event& each : timeline.refusals()) {
        const auto& refused = std::get<event::Refused>(each.body);
        report["refused"].push_back(
            {{"time_ms", each.at.count()}, {"do", refused.verb}, {"reason", wording(refused.refusal)}});
    }
    const Broker& broker = world.broker();
    for (const TopicId topic : world.topicIds()) {
        for (const TopicPartition each : world.partitionsOf(topic)) {
            report["topics"][broker.topic(topic).name].push_back(
                withFields({{"partition", number(each.partition)}}, fieldsOf(broker.log(each), broker.replicas(each))));
        }
    }
    for (const ProducerId producer : world.producerIds()) {
        report["producers"][world.producer(producer).name()] =
            withFields(Json::object(), fieldsOf(sendOutcomeOf(world, producer)));
    }
    for (const GroupId group : world.groupIds()) {
        const GroupStatus status = groupStatus(world, group);
        const bool hasCopies = std::ranges::any_of(world.group(group).topics, [&broker](TopicId each) {
            return broker.topic(each).settings.replicationFactor > 1;
        });
        const auto relevant = [&](Fields fields) {
            std::erase_if(fields, [&](const auto& each) {
                return (each.first == "orphaned" && !hasCopies)
                       || (each.first == "start_offset" && !world.group(group).settings.isShare);
            });
            return fields;
        };
        Json entry = withFields(Json::object(), relevant(fieldsOf(status)));
        if (world.group(group).hasHadRealClients) {
            entry["real_clients"] = true;
        }
        for (const PartitionStatus& row : status.partitions) {
            const Json address{{"topic", world.broker().topic(row.partition.topic).name},
                               {"partition", number(row.partition.partition)}};
            entry["partitions"].push_back(withFields(address, relevant(fieldsOf(row))));
        }
        report["groups"][world.group(group).name] = std::move(entry);
    }
    return report.dump(2);
}

std::vector<std::string_view> reportFields(const Expectation& address)
{
    Fields fields = address.partition ? fieldsOf(PartitionLog(), ReplicaSet()) : fieldsOfRun(0);
    if (address.group) {
        fields = address.partition ? fieldsOf(PartitionStatus()) : fieldsOf(GroupStatus());
    } else if (address.producer) {
        fields = fieldsOf(SendOutcome());
    }
    std::vector<std::string_view> names(fields.size());
    std::ranges::transform(fields, names.begin(), &Fields::value_type::first);
    return names;
}

ReportValue reportedValue(const Timeline& timeline, const Expectation& address, std::string_view field)
{
    const std::optional<Fields> fields = fieldsAt(timeline, address);
    return fields ? std::ranges::find(*fields, field, &Fields::value_type::first)->second : ReportValue();
}

std::string asInFile(const ReportValue& value)
{
    return std::holds_alternative<std::monostate>(value) ? "\"none\"" : toJson(value).dump();
}

std::vector<Diagnostic> check(const Timeline& timeline, const Expectation& expected)
{
    const std::string now = formatTime(timeline.now());
    if (!fieldsAt(timeline, expected)) {
        return {
            {expected.checks.front().line,
             fmt::format("at {}, the group, producer or partition that this expects something of is not there", now)}};
    }
    std::vector<Diagnostic> failures;
    for (const auto& [field, value, line] : expected.checks) {
        if (const ReportValue actual = reportedValue(timeline, expected, field); actual != value) {
            failures.push_back({line, fmt::format("at {}, {} is {} and not the expected {}", now, field,
                                                  asInFile(actual), asInFile(value))});
        }
    }
    return failures;
}

std::vector<Diagnostic> playAndCheck(Timeline& timeline, Millis until,
                                     const std::function<void(Millis, Millis)>& progress)
{
    std::vector<Expectation> expectations = timeline.scenario().expectations;
    std::ranges::stable_sort(expectations, {}, &Expectation::at);
    const Millis last = expectations.empty() ? until : std::max(until, expectations.back().at);

    const auto reaches = [&](Timeline& run, Millis time) {
        while (run.now() < time && !run.world().limitReached()) {
            run.strideTowards(time);
            if (progress) {
                progress(run.now(), last);
            }
        }
        return run.now() >= time;
    };
    std::vector<Diagnostic> failures;
    std::optional<Timeline> beyond;
    for (const Expectation& expected : expectations) {
        if (expected.at > until && !beyond) {
            reaches(timeline, until);
            beyond.emplace(timeline);
        }
        if (Timeline& run = beyond ? *beyond : timeline; reaches(run, expected.at)) {
            std::ranges::copy(check(run, expected), std::back_inserter(failures));
        } else {
            failures.push_back(
                {expected.checks.front().line,
                 fmt::format("at {}, the run reaches a limit, so it never gets to this expectation at {}",
                             formatTime(run.now()), formatTime(expected.at))});
        }
    }
    reaches(timeline, until);
    return failures;
}

} // namespace offsetlab
