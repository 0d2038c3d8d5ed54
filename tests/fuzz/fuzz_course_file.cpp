#include "core/base/random.h"
#include "core/course/course_file.h"
#include "core/files/report.h"
#include "core/files/scenario_writer.h"
#include "core/scenario/refusal.h"
#include "core/teaching/judge.h"
#include "core/timeline/timeline.h"

#include <stdexcept>

using namespace offsetlab;
using namespace std::chrono_literals;

namespace {

void runBriefly(const Scenario& scenario)
{
    Timeline timeline(scenario);
    timeline.setWorkLimit(3000);
    timeline.seek(2min);
    jsonReport(timeline, [](const Refusal& refusal) { return refusal.subject; });
    for (const Expectation& expected : scenario.expectations) {
        check(timeline, expected);
    }
    if (!readScenario(writeScenario(timeline.snapshot()))) {
        throw std::logic_error("what was saved does not open");
    }
}

std::string extremeValue(Random& dice)
{
    constexpr std::array values{"0",
                                "1",
                                "2",
                                "-1",
                                "64",
                                "256",
                                "100000",
                                "2147483647",
                                "9223372036854775807",
                                "1000000000000000",
                                "'3650d'",
                                "'1h'",
                                "0.000001",
                                "nan",
                                "true",
                                "false",
                                "''",
                                "'é'",
                                "[]",
                                "['']"};
    return values.at(dice.below(values.size()));
}

template <typename Owner>
std::string anySetting(const SettingsTable<Owner>& table, Random& dice)
{
    const SettingInfo& setting = table.at(dice.below(table.size()));
    std::string line = '"' + std::string(setting.name) + "\" = ";
    if (setting.choices.empty()) {
        return line + (dice.below(4) == 0 ? std::to_string(setting.maximum) : extremeValue(dice));
    }
    return line + '"' + std::string(setting.choices.at(dice.below(setting.choices.size()))) + '"';
}

/// Changing bytes at random seldom leaves a file that is accepted, so this changes a value or adds a setting.
void changeALine(std::string& text, Random& dice)
{
    const std::size_t start = dice.below(text.size() + 1);
    if (dice.below(2) == 0) {
        if (const std::size_t equals = text.find(" = ", start); equals != std::string::npos) {
            text.replace(equals + 3, text.find_first_of("\n,}", equals) - equals - 3, extremeValue(dice));
        }
        return;
    }
    const std::array<std::pair<std::string_view, std::string>, 4> lines{
        {{"[broker]\n", anySetting(brokerSettings(), dice)},
         {"[[topic]]\n", anySetting(topicSettings(), dice)},
         {"[[producer]]\n", anySetting(producerSettings(), dice)},
         {"[[group]]\n", anySetting(consumerSettings(), dice)}}};
    const auto& [heading, line] = lines.at(std::min<std::size_t>(dice.below(6U), 3));
    if (const std::size_t table = text.rfind(heading, start); table != std::string::npos) {
        text.insert(table + heading.size(), line + '\n');
    }
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed)
{
    Random dice(seed, "mutation");
    std::string text(data, data + size);
    changeALine(text, dice);
    if (dice.below(3) == 0 || text.size() > room) {
        return LLVMFuzzerMutate(data, size, room);
    }
    std::ranges::copy(text, data);
    return text.size();
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    if (const auto file = readCourseFile(std::string(data, data + size))) {
        runBriefly(file->challenge ? Judge(file->scenario, *file->challenge).scene(file->challenge->solution, 1)
                                   : file->scenario);
    }
    return 0;
}
// NOLINTEND(readability-identifier-naming)
