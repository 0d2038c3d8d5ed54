#include "core/teaching/spot_keys.h"

#include "core/files/file_tables.h"
#include "core/files/references.h"
#include "core/teaching/common_keys.h"

#include <fmt/format.h>

namespace offsetlab {

namespace {

std::optional<Scope> scopeOf(Spot::Kind kind)
{
    using enum Spot::Kind;
    switch (kind) {
    case Track:
    case Bookmark:
    case Position:
    case Lag:
    case Group:
    case Counters: return Scope::Group;
    case Producer: return Scope::Producer;
    case Consumer: return Scope::Consumer;
    case Topic:
    case Partition:
    case Records:
    case Earliest:
    case Latest:
    case Panel:
    case Banner: break;
    }
    return std::nullopt;
}

Spot readSpot(TableReader& reader, const Roster& roster)
{
    Spot spot{reader.required("on", readNamed<Spot::Kind>(reader, "on", Spot::kindNames))};
    const std::optional<Scope> scope = scopeOf(spot.kind);
    if (scope) {
        spot.name = readName(reader, roster, *scope);
    }
    if (spot.isInLane() || spot.kind == Spot::Kind::Topic) {
        spot.topic = readName(reader, roster, Scope::Topic);
    }
    if (spot.isInLane()) {
        spot.partition = readPartition(reader, roster, spot.topic);
    }
    if (spot.isInLane() && scope && !roster.reads(spot.name, spot.topic)) {
        reader.fail("group", fmt::format("{} does not read {}", spot.name, spot.topic));
    }
    if (spot.kind == Spot::Kind::Records) {
        constexpr std::int64_t highest = 1'000'000'000;
        const std::int64_t from = reader.required("from", reader.integer("from", 0, highest));
        spot.offsets = {Offset{from}, Offset{reader.integer("to", from, highest).value_or(from) + 1}};
    }
    if (spot.kind == Spot::Kind::Records || spot.kind == Spot::Kind::Lag || spot.kind == Spot::Kind::Consumer) {
        spot.select = reader.flag("select").value_or(false);
    }
    std::vector<Diagnostic> none;
    reader.finish(KafkaRole::None, none);
    return spot;
}

void reveal(const Spot& spot, WindowParts& windowParts, const TableReader& reader)
{
    using enum Spot::Kind;
    if (spot.kind == Producer) {
        windowParts.add(Control::Producers);
    } else if (spot.kind == Group || spot.kind == Counters || spot.kind == Consumer) {
        windowParts.add(Control::Groups);
    } else if (spot.kind == Banner) {
        windowParts.add(Control::Banner);
    } else if (spot.kind == Panel && windowParts.panel == offsetlab::Panel::None) {
        reader.fail("on", R"(this step has no panel to point at; give it one, as in panel = "chart")");
    }
}

} // namespace

std::vector<Spot> readSpots(const toml::table& step, std::string_view key, const Roster& roster,
                            WindowParts& windowParts)
{
    std::vector<Spot> spots;
    const toml::node* given = step.get(key);
    const auto take = [&](const toml::node& node) {
        if (!node.is_table()) {
            throw ScenarioError(node.source().begin.line,
                                fmt::format(R"({} takes a table such as {{ on = "panel" }}, or a list of them)", key));
        }
        TableReader reader(*node.as_table(), std::string(key));
        reveal(spots.emplace_back(readSpot(reader, roster)), windowParts, reader);
    };
    if (given != nullptr && given->is_array()) {
        std::ranges::for_each(*given->as_array(), take);
    } else if (given != nullptr) {
        take(*given);
    }
    return spots;
}

std::string asInFile(const Spot& spot)
{
    FileTable table;
    table.entries.push_back({"on", tomlText(Spot::kindNames.at(indexOf(spot.kind)))});
    if (const std::optional<Scope> scope = scopeOf(spot.kind)) {
        table.entries.push_back({std::string(keyOf(*scope)), tomlText(spot.name)});
    }
    table.entries.push_back({"topic", tomlText(spot.topic), spot.topic.empty()});
    if (spot.partition) {
        table.entries.push_back({"partition", std::to_string(number(*spot.partition))});
    }
    if (spot.kind == Spot::Kind::Records) {
        table.entries.push_back({"from", std::to_string(number(spot.offsets.begin))});
        table.entries.push_back({"to", std::to_string(number(spot.offsets.end - 1)), spot.offsets.size() == 1});
    }
    table.entries.push_back({"select", "true", !spot.select});
    return table.inlineText();
}

} // namespace offsetlab
