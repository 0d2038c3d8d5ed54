#include "core/course/assignment.h"

#include "core/base/random.h"
#include "core/files/file_tables.h"
#include "core/practice/practice.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace offsetlab {

std::int64_t ClassAssignment::seedFor(std::string_view student, std::size_t item) const
{
    return Random(seed, fmt::format("{} {}", item, student)).below(std::int64_t{1'000'000'000});
}

std::string ClassAssignment::practiceText(std::size_t item, const std::string& heading) const
{
    const std::int64_t common = seedFor({}, item);
    return practiceFile(heading, spreadOver(items.at(item).skills, indexOf(items.at(item).questions), common), common);
}

std::string ClassAssignment::text() const
{
    std::string lines = fmt::format("format = {}\ntitle = {}\nseed = {}\n", classworkFormat, tomlText(title), seed);
    for (const Item& item : items) {
        lines += "\n[[assignment]]\n";
        if (item.questions == 0) {
            lines += item.name.empty() ? fmt::format("text = {}\n", tomlText(item.text))
                                       : fmt::format("name = {}\n", tomlText(item.name));
            continue;
        }
        std::vector<std::string> names;
        names.reserve(item.skills.size());
        for (const Skill skill : item.skills) {
            names.push_back(tomlText(skillNames.at(indexOf(skill))));
        }
        lines += fmt::format("practice = {}\nskills = [{}]\n", item.questions, fmt::join(names, ", "));
    }
    return lines;
}

} // namespace offsetlab
