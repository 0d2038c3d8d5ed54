#include "tests/conformance/cases.h"

#include "core/scenario/editing.h"
#include "core/scenario/roster.h"
#include "core/tools/shell_words.h"
#include "tests/conformance/by_hand_generator.h"
#include "tests/core/support/scene.h"
#include "tests/runner/paths.h"

#include <QCryptographicHash>
#include <QDir>

#include <set>

namespace offsetlab::conformance {
namespace {

constexpr std::int64_t randomScenarios = 300;

Case isolated(const std::string& name, Scenario scenario, Millis margin)
{
    const std::string tag = QCryptographicHash::hash(QByteArray::fromStdString(name), QCryptographicHash::Sha256)
                                .toHex()
                                .left(5)
                                .toStdString();
    const Roster roster(scenario);
    for (const Scope scope : {Scope::Topic, Scope::Group}) {
        for (const std::string& old : roster.names(scope)) {
            scenario = renamed(std::move(scenario), {scope, old}, std::string(old).append("-").append(tag));
        }
    }
    return {name, std::move(scenario), margin};
}

/// One to a line. A line that begins with ">" is input to the command above it.
std::vector<TypedCommand> commandsIn(const std::string& text)
{
    std::vector<TypedCommand> commands;
    for (const std::string& line : tools::piecesOf(text, '\n')) {
        if (line.starts_with('>')) {
            commands.back().input.push_back(line.substr(1));
        } else if (!line.starts_with('#')) {
            commands.push_back({line});
        }
    }
    return commands;
}

std::vector<Case> loadCases()
{
    const std::string folder = "tests/conformance/cases/";
    std::vector<Case> cases;
    for (const QFileInfo& file : QDir(test::projectPath(QString::fromStdString(folder))).entryInfoList({"*.toml"})) {
        const std::string name = file.baseName().toStdString();
        const Scenario scenario = test::scenarioFrom(test::projectFile(folder + name + ".toml"));
        // The controller's and the leaders' checks have phases of their own, and clients take a moment to find a new
        // leader.
        const std::chrono::seconds margin{Case{name, scenario}.hasCluster() ? 2 : 1};
        cases.push_back(file.dir().exists(file.baseName() + ".commands")
                            ? Case{name, scenario, margin, commandsIn(test::projectFile(folder + name + ".commands"))}
                            : isolated(name, scenario, margin));
    }
    // These have no timers to wait for, and each step has settled before it is looked at.
    for (std::int64_t seed = 1; seed <= randomScenarios; ++seed) {
        cases.push_back(isolated(QString::asprintf("random/%03d", static_cast<int>(seed)).toStdString(),
                                 randomByHandScenario(seed), Millis{0}));
    }
    return cases;
}

} // namespace

std::vector<Millis> Case::moments() const
{
    using namespace std::chrono_literals;
    std::set<Millis> times;
    // Late in each second, since actions come at its start.
    for (Millis time = margin + 700ms; time < scenario.run.duration - 500ms; time += 1s) {
        times.insert(time);
    }
    for (const Expectation& each : scenario.expectations) {
        times.erase(times.lower_bound(each.at - 300ms), times.upper_bound(each.at + 300ms));
    }
    for (const Expectation& each : scenario.expectations) {
        times.insert(each.at);
    }
    times.insert(scenario.run.duration);
    return {times.begin(), times.end()};
}

bool Case::hasArbitraryPartitions(const std::string& group) const
{
    const ConsumerSettings& settings = std::ranges::find(scenario.groups, group, &GroupSpec::name)->consumer;
    if (settings.maxPollRecords < ConsumerSettings().maxPollRecords
        && scenario.topics.front().settings.partitions > 1) {
        return true;
    }
    return settings.protocol == GroupProtocol::Consumer
           && (!settings.isStatic || settings.remoteAssignor != RemoteAssignor::Range)
           && Roster(scenario).has({Scope::Consumer, consumerName(group, 2)});
}

bool Case::hasArbitraryLogs() const
{
    return std::ranges::any_of(scenario.producers, [](const ProducerSpec& each) { return each.settings.ignoreKeys; });
}

bool Case::startsWithARace(const std::string& group) const
{
    const GroupSpec& spec = *std::ranges::find(scenario.groups, group, &GroupSpec::name);
    return spec.consumer.protocol == GroupProtocol::Classic && spec.settings.running && spec.settings.consumers > 1
           && scenario.broker.initialRebalanceDelay == Millis{0};
}

const std::vector<Case>& allCases()
{
    static const std::vector<Case> cases = loadCases();
    return cases;
}

} // namespace offsetlab::conformance
