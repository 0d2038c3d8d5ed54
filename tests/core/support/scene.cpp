#include "tests/core/support/scene.h"

#include "core/files/scenario_reader.h"
#include "core/views/fate.h"
#include "tests/runner/paths.h"

#include <fstream>
#include <sstream>
#include <stdexcept>

namespace offsetlab::test {

Scenario scenarioFrom(std::string_view toml)
{
    auto loaded = readScenario(toml);
    if (!loaded) {
        throw std::runtime_error("line " + std::to_string(loaded.error().line) + ": " + loaded.error().message);
    }
    return std::move(loaded->scenario);
}

std::string projectFile(const std::string& path)
{
    const std::ifstream file(projectPath(QString::fromStdString(path)).toStdString(), std::ios::binary);
    if (!file) {
        throw std::runtime_error("cannot read " + path);
    }
    std::ostringstream text;
    text << file.rdbuf();
    return text.str();
}

std::vector<Record> recordsIn(const FetchResponse& response)
{
    std::vector<Record> records;
    FetchedRecords::Cursor cursor;
    while (std::optional<Record> record = response.records.next(cursor)) {
        records.push_back(*std::move(record));
    }
    return records;
}

std::string SceneText::toml() const
{
    return "[broker]\n" + broker + "\n[[topic]]\nname = 'orders'\n" + topic
           + "\n[[group]]\nname = 'billing'\nsession.timeout.ms = 6000\nheartbeat.interval.ms = 1000\n"
           + "auto.offset.reset = '" + reset + "'\n" + group + "\n" + rest;
}

Scene::Scene(const SceneText& text)
    : m_timeline(scenarioFrom(text.toml()))
{
}

Scene& Scene::at(Millis time)
{
    m_timeline.advanceTo(time);
    return *this;
}

Scene& Scene::perform(const Action& action)
{
    m_timeline.perform(action);
    return *this;
}

Scene& Scene::produce(std::int64_t count, std::int32_t partition)
{
    return perform(action::Produce{.topic = "orders", .count = count, .partition = PartitionId{partition}});
}

Scene& Scene::crash(int ordinal)
{
    return perform(action::Crash{consumerName("billing", ordinal)});
}

Scene& Scene::stop(int ordinal)
{
    return perform(action::Stop{consumerName("billing", ordinal)});
}

Scene& Scene::start(int ordinal)
{
    return perform(action::Start{consumerName("billing", ordinal)});
}

Scene& Scene::poll()
{
    return perform(action::Poll{"billing-1"});
}

Scene& Scene::process(std::int64_t count)
{
    return perform(action::Process{"billing-1", count});
}

Scene& Scene::commit()
{
    return perform(action::Commit{"billing-1"});
}

Scene& Scene::seek(std::int64_t offset)
{
    return perform(action::Seek{"billing-1", "orders", PartitionId{0}, Offset{offset}});
}

Scene& Scene::drag(std::int64_t offset)
{
    return perform(action::MoveBookmark{"billing", "orders", PartitionId{0}, Offset{offset}});
}

Scene& Scene::reset(action::ResetOffsets::Target target)
{
    return perform(action::ResetOffsets{"billing", "orders", std::nullopt, target});
}

std::int64_t Scene::committed(std::int32_t partition) const
{
    return number(PartitionAudit(world(), billing, orders(partition)).committed.value_or(Offset{-1}));
}

std::int64_t Scene::position(std::int32_t partition) const
{
    return number(PartitionAudit(world(), billing, orders(partition)).position.value_or(Offset{-1}));
}

QString Scene::owners() const
{
    std::string names;
    for (const PartitionStatus& row : group().partitions) {
        names += names.empty() ? "" : " ";
        names += row.owner ? row.owner->clientId : "-";
    }
    return QString::fromStdString(names);
}

QString Scene::fateMarks() const
{
    constexpr std::string_view letters = ".bfhpDRLSX-W";
    std::string marks;
    for (const FateRun& run :
         fates(world(), billing, orders(), {Offset{0}, world().broker().log(orders()).offsets().end})) {
        marks.append(static_cast<std::size_t>(run.offsets.size()), letters.at(indexOf(run.fate)));
    }
    return QString::fromStdString(marks);
}

} // namespace offsetlab::test
