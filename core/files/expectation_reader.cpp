#include "core/files/expectation_reader.h"

#include "core/files/quantities.h"
#include "core/files/references.h"
#include "core/files/report.h"
#include "core/protocol/group_state.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace offsetlab {

Expectation readAddress(TableReader& reader, const Roster& roster)
{
    Expectation address;
    if (reader.has("producer")) {
        if (reader.has("group") || reader.has("topic") || reader.has("partition")) {
            reader.fail("producer", "a producer's figures are its own, so it cannot go with group, topic or partition");
        }
        address.producer = readName(reader, roster, Scope::Producer);
    }
    if (reader.has("group")) {
        address.group = readName(reader, roster, Scope::Group);
    }
    if (reader.has("topic") || reader.has("partition")) {
        const std::string& topic = address.topic.emplace(readName(reader, roster, Scope::Topic));
        address.partition = reader.required("partition", readPartition(reader, roster, topic));
        if (address.group && !roster.reads(*address.group, topic)) {
            reader.fail("group", fmt::format("{} does not read {}", *address.group, topic));
        }
    }
    return address;
}

ReportValue readReportValue(TableReader& reader, std::string_view key, std::string_view field)
{
    const std::optional<std::string> word = reader.node(key)->value_exact<std::string>();
    if (word && folded(*word) == "none") {
        return {};
    }
    if (field == "isr") {
        const toml::array* list = reader.node(key)->as_array();
        if (list == nullptr || (!list->empty() && !list->is_homogeneous<std::int64_t>())) {
            reader.fail(key, fmt::format("{} must be a list of brokers, such as [1, 2]", key));
        }
        std::vector<std::int64_t> brokers;
        for (const toml::node& item : *list) {
            brokers.push_back(item.as_integer()->get());
        }
        std::ranges::sort(brokers);
        return brokers;
    }
    if (field == "owner") {
        return *reader.text(key);
    }
    if (field == "state") {
        std::vector<std::string> names;
        for (auto state = number(GroupState::Dead); state <= number(GroupState::Reconciling); ++state) {
            names.emplace_back(nameOf(GroupState{state}));
        }
        const std::string given = *reader.text(key);
        const auto match = std::ranges::find(names, folded(given), folded);
        return names[reader.reference(key, match == names.end() ? given : *match, "group state", names)];
    }
    constexpr std::int64_t largest = std::numeric_limits<std::int64_t>::max();
    return *reader.integer(key, field == "lag" ? -largest : 0, largest);
}

Expectation readExpectation(TableReader& reader, const Roster& roster, std::vector<Diagnostic>& unsupported)
{
    Expectation expectation = readAddress(reader, roster);
    const auto fields = reportFields(expectation);
    for (const std::string_view field : fields) {
        if (reader.has(field)) {
            expectation.checks.push_back(
                {std::string(field), readReportValue(reader, field, field), reader.line(field)});
        }
    }
    reader.finish(KafkaRole::None, unsupported);
    if (expectation.checks.empty()) {
        reader.fail({}, fmt::format("this [[expect]] checks nothing; give it one of {}", fmt::join(fields, ", ")));
    }
    return expectation;
}

} // namespace offsetlab
