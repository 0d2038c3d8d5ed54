#include "core/course/assignment_reader.h"

#include "core/files/scene_table.h"
#include "core/practice/practice.h"

#include <fmt/format.h>

namespace offsetlab {

namespace {

ClassAssignment::Item readItem(const toml::table& table)
{
    TableReader reader(table, "[[assignment]]");
    ClassAssignment::Item item{.name = reader.text("name").value_or(""),
                               .text = reader.text("text").value_or(""),
                               .questions = reader.integer("practice", 1, ClassAssignment::mostQuestions).value_or(0)};
    for (const std::string& name : reader.texts("skills").value_or(std::vector<std::string>())) {
        item.skills.push_back(
            idAt<Skill>(reader.reference("skills", name, "skill", {skillNames.begin(), skillNames.end()})));
    }
    std::vector<Diagnostic> none;
    reader.finish(KafkaRole::None, none);
    if (std::ranges::count(std::array{!item.name.empty(), !item.text.empty(), item.questions > 0}, true) != 1) {
        reader.fail({}, "each [[assignment]] has one of name, text and practice");
    }
    if (item.questions == 0 && !item.skills.empty()) {
        reader.fail("skills", "skills says what practice is on, and this has no practice");
    }
    if (item.questions > 0 && item.skills.empty()) {
        item.skills = allSkills();
    }
    return item;
}

} // namespace

ClassAssignment readAssignmentTables(const toml::table& document, const std::string& title)
{
    TableReader reader(document, "the top level", std::array<std::string_view, 2>{"assignment", "hand_in"});
    checkFormat(reader, classworkFormat);
    ClassAssignment assignment{reader.text("title").value_or(title),
                               reader.integer("seed", 0, std::numeric_limits<std::int64_t>::max()).value_or(1)};
    std::vector<Diagnostic> none;
    reader.finish(KafkaRole::None, none);
    const std::vector<const toml::table*> items = tablesUnder(document, "assignment", "assignment");
    if (items.empty() || items.size() > ClassAssignment::mostItems) {
        reader.fail({},
                    fmt::format("an assignment needs from 1 to {} [[assignment]] tables", ClassAssignment::mostItems));
    }
    for (const toml::table* item : items) {
        assignment.items.push_back(readItem(*item));
    }
    return assignment;
}

} // namespace offsetlab
