#include "core/tools/completion.h"

#include "core/tools/catalogue.h"
#include "core/tools/lookup.h"
#include "core/tools/shell_words.h"
#include "core/views/directory.h"

namespace offsetlab::tools {
namespace {

std::vector<std::string> valuesFor(const Option& option, const World& world)
{
    std::vector<std::string> values;
    if (option.argument == "ADDRESS") {
        values.emplace_back("localhost:9092");
    } else if (option.argument == "GROUP") {
        std::ranges::transform(groupIds(world), std::back_inserter(values),
                               [&world](GroupId each) { return shellWord(nameOf(world, each)); });
    } else if (option.argument == "TOPIC") {
        std::ranges::transform(topicsMatching(world), std::back_inserter(values),
                               [&world](TopicId each) { return nameOf(world, each); });
    }
    return values;
}

std::vector<std::string> wordsAfter(const std::vector<std::string>& before, const World& world)
{
    std::vector<std::string> words;
    if (before.empty()) {
        std::ranges::transform(catalogue(), std::back_inserter(words),
                               [](const Tool& each) { return std::string(each.name); });
    } else if (const std::optional<ToolId> tool = toolNamed(before.front())) {
        for (const Option& option : catalogue().at(indexOf(*tool)).options) {
            const std::string word = "--" + std::string(option.name);
            if (word == before.back() && !option.argument.empty() && !option.argument.starts_with('[')) {
                return valuesFor(option, world);
            }
            if (option.effect == Option::Effect::Simulated) {
                words.push_back(word);
            }
        }
    }
    return words;
}

} // namespace

Completion complete(const std::string& line, const World& world)
{
    const std::size_t start = line.rfind(' ') + 1;
    const std::string before = line.substr(0, start);
    std::vector<std::string> choices = wordsAfter(piecesOf(before.substr(before.rfind('|') + 1), ' '), world);
    std::erase_if(choices, [&](const std::string& each) { return !each.starts_with(line.substr(start)); });
    std::ranges::sort(choices);
    if (choices.size() <= 1) {
        return {choices.empty() ? line : before + choices.front() + ' '};
    }
    const std::string& first = choices.front();
    return {before + std::string(first.begin(), std::ranges::mismatch(first, choices.back()).in1), choices};
}

} // namespace offsetlab::tools
