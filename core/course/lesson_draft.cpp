#include "core/course/lesson_draft.h"

#include "core/files/file_tables.h"
#include "core/files/quantities.h"
#include "core/files/scenario_writer.h"
#include "core/files/text_edits.h"
#include "core/teaching/spot_keys.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace offsetlab {

namespace {

/// Keys with their values as TOML. An empty value takes the key out.
using Statements = std::vector<std::pair<std::string_view, std::string>>;

std::string optionalText(const std::string& text)
{
    return text.empty() ? text : tomlText(text);
}

template <typename Items, typename Write>
std::string listOf(const Items& items, const Write& write)
{
    std::vector<std::string> written;
    std::ranges::transform(items, std::back_inserter(written), write);
    if (written.size() < 2) {
        return written.empty() ? std::string() : fmt::format("[{}]", written.front());
    }
    return fmt::format("[\n  {},\n]", fmt::join(written, ",\n  "));
}

FileTable tableOfReading(const Reading& reading)
{
    const Expectation& address = reading.address;
    return {.entries = {
                {"group", tomlText(address.group.value_or("")), !address.group},
                {"topic", tomlText(address.topic.value_or("")), !address.topic},
                {"partition", std::to_string(number(address.partition.value_or(PartitionId{0}))), !address.partition},
                {"field", tomlText(reading.field)},
                {"change", "true", !reading.ofChange}}};
}

std::string conditionText(const Condition& condition)
{
    FileTable table = tableOfReading(condition.reading);
    const bool isExact = condition.least == condition.most;
    table.entries.push_back(
        {isExact ? "exactly" : "at_least", std::to_string(condition.least.value_or(0)), !condition.least});
    table.entries.push_back({"at_most", std::to_string(condition.most.value_or(0)), isExact || !condition.most});
    return table.inlineText();
}

Statements statementsOf(const StepForm& form)
{
    const Question question = form.question.value_or(Question());
    const Aim aim = form.aim.value_or(Aim());
    const auto answerText = [&question](const Answer& answer) {
        const bool isRight = question.stated && answer.value == question.answers[*question.stated].value;
        return FileTable{.entries = {{"value", asInFile(answer.value), !question.reading},
                                     {"text", tomlText(answer.text)},
                                     {"right", "true", !isRight},
                                     {"why", tomlText(answer.why), answer.why.empty()},
                                     {"misconception", tomlText(answer.misconception), answer.misconception.empty()}}}
            .inlineText();
    };
    return {{"title", optionalText(form.title)},
            {"text", tomlText(form.text)},
            {"spotlight", listOf(form.spots, [](const Spot& spot) { return asInFile(spot); })},
            {"question", form.question ? tomlText(question.text) : ""},
            {"ask", question.asking == Asking::Choice ? "" : tomlText(askingNames.at(indexOf(question.asking)))},
            {"settle", question.reading ? tableOfReading(*question.reading).inlineText() : ""},
            {"answer", listOf(question.answers, answerText)},
            {"aim", form.aim ? tomlText(aim.text) : ""},
            {"goal", listOf(aim.conditions, conditionText)},
            {"hints", listOf(aim.hints, tomlText)},
            {"skill", form.skill ? tomlText(skillNames.at(indexOf(*form.skill))) : ""},
            {"then", optionalText(form.then)},
            {"notes", optionalText(form.notes)}};
}

std::uint32_t lastLineOf(const toml::node& node)
{
    std::uint32_t last = node.source().end.line;
    if (const toml::table* table = node.as_table()) {
        last = table->is_inline() ? last : node.source().begin.line;
        for (const auto& [key, child] : *table) {
            last = std::max(last, lastLineOf(child));
        }
    } else if (node.is_array_of_tables() && !node.as_array()->back().as_table()->is_inline()) {
        last = lastLineOf(node.as_array()->back());
    }
    return last;
}

/// Whether it is written as `key = value`, and not under a header or with dotted keys.
bool isStatement(const toml::node& node)
{
    const toml::table* table = node.is_array_of_tables() ? node.as_array()->front().as_table() : node.as_table();
    return table == nullptr || table->is_inline();
}

void removeAll(const toml::node& node, TextEdits& edits)
{
    if (isStatement(node)) {
        edits.removeStatement(node);
    } else if (const toml::table* table = node.as_table()) {
        if (edits.hasHeader(*table)) {
            edits.removeHeader(*table);
        }
        for (const auto& [key, child] : *table) {
            removeAll(child, edits);
        }
    } else {
        for (const toml::node& item : *node.as_array()) {
            removeAll(item, edits);
        }
    }
}

/// `table` is of `text`, and its header is on `headerLine`, or 0 at the top level.
std::string withStatements(const std::string& text, const toml::table& table, std::uint32_t headerLine,
                           const Statements& statements)
{
    TextEdits edits(text);
    std::uint32_t lastLine = headerLine;
    for (const auto& [key, child] : table) {
        lastLine = isStatement(child) ? std::max(lastLine, child.source().end.line) : lastLine;
    }
    for (const auto& [key, value] : statements) {
        const toml::node* old = table.get(key);
        if (old != nullptr && isStatement(*old) && !value.empty()) {
            edits.replace(*old, value);
            continue;
        }
        if (old != nullptr) {
            removeAll(*old, edits);
        }
        if (!value.empty()) {
            edits.insertAfter(lastLine, fmt::format("{} = {}\n", key, value));
        }
    }
    return edits.result();
}

void restate(std::string& step, const Statements& statements)
{
    const toml::table document = toml::parse(step);
    const toml::table& table = *document["step"][0].as_table();
    step = withStatements(step, table, table.source().begin.line, statements);
}

std::string actionsText(const std::vector<Action>& atOnce, const std::vector<Step::Later>& later, const Scenario& scene)
{
    std::vector<Step::Later> all;
    all.reserve(atOnce.size() + later.size());
    for (const Action& action : atOnce) {
        all.push_back({Millis{0}, action});
    }
    all.insert(all.end(), later.begin(), later.end());
    return listOf(all, [&scene](const Step::Later& each) {
        FileTable table = untimedTableOf(each.action, scene);
        table.entries.insert(table.entries.begin(),
                             {"delay", tomlText(formatTime(each.delay)), each.delay == Millis{0}});
        return table.inlineText();
    });
}

} // namespace

std::string withTitle(const std::string& text, const std::string& title)
{
    return withStatements(text, toml::parse(text), 0, {{"title", tomlText(title)}});
}

LessonDraft LessonDraft::startingWith(const Scenario& scene)
{
    LessonDraft draft;
    draft.m_head = writeScenario(scene);
    return draft;
}

tl::expected<LessonDraft, std::string> LessonDraft::of(std::string_view text)
{
    const toml::table document = toml::parse(text);
    const toml::array& steps = *document["step"].as_array();
    const std::uint32_t first = steps.front().source().begin.line;
    const std::uint32_t last = lastLineOf(steps);
    std::vector<const toml::node*> others;
    for (const auto& [key, node] : document) {
        if (isStatement(node) || node.is_table()) {
            others.push_back(&node);
        } else if (&node != &steps) {
            std::ranges::transform(*node.as_array(), std::back_inserter(others),
                                   [](const toml::node& item) { return &item; });
        }
    }
    std::uint32_t headEnd = 0;
    bool isMixed = false;
    for (const toml::node* other : others) {
        const std::uint32_t end = lastLineOf(*other);
        headEnd = end < first ? std::max(headEnd, end) : headEnd;
        isMixed = isMixed || (end > first && other->source().begin.line < last);
    }
    if (isStatement(steps) || isMixed) {
        return tl::make_unexpected("its steps must each stand under a [[step]], with no other table between them");
    }

    std::size_t taken = 0;
    std::uint32_t line = 0;
    const auto takeThrough = [&](std::uint32_t end) {
        const std::size_t from = taken;
        for (; line < end; ++line) {
            taken = std::min(text.find('\n', taken), text.size() - 1) + 1;
        }
        std::string part(text.substr(from, taken - from));
        return part.empty() || part.ends_with('\n') ? part : part + '\n';
    };
    LessonDraft draft;
    draft.m_head = takeThrough(headEnd);
    for (const toml::node& step : steps) {
        draft.m_steps.push_back(takeThrough(lastLineOf(step)));
    }
    draft.m_tail = text.substr(taken);
    return draft;
}

std::string LessonDraft::text() const
{
    return fmt::format("{}{}{}", m_head, fmt::join(m_steps, ""), m_tail);
}

StepForm LessonDraft::form(std::size_t index, const Step& read) const
{
    const toml::table document = toml::parse(m_steps.at(index));
    const auto step = document["step"][0];
    const auto raw = [](const auto& node, const std::string& otherwise = {}) { return node.value_or(otherwise); };
    StepForm form{raw(step["title"]), raw(step["text"]), raw(step["then"]), raw(step["notes"])};
    if (read.practice) {
        return form;
    }
    form.spots = read.spots;
    form.skill = read.skill;
    form.question = read.question;
    form.aim = read.aim;
    if (form.question) {
        form.question->text = raw(step["question"]);
        std::size_t ordinal = 0;
        for (Answer& answer : form.question->answers) {
            answer.text = raw(step["answer"][ordinal]["text"], answer.text);
            answer.why = raw(step["answer"][ordinal++]["why"]);
        }
    }
    if (form.aim) {
        form.aim->text = raw(step["aim"]);
        for (std::size_t ordinal = 0; ordinal < form.aim->hints.size(); ++ordinal) {
            form.aim->hints[ordinal] = raw(step["hints"][ordinal], form.aim->hints[ordinal]);
        }
    }
    return form;
}

void LessonDraft::append(const Recording& recording, const std::string& text, const Scenario& scene)
{
    if (m_steps.empty() && !toml::parse(this->text()).contains("lesson")) {
        m_head += "\n[lesson]\nshow = [\"producers\", \"groups\", \"banner\"]\n";
    }
    std::string& step = m_steps.emplace_back(fmt::format("\n[[step]]\ntext = {}\n", tomlText(text)));
    restate(step, {{"view", recording.view ? tomlText(stageViewNames.at(indexOf(*recording.view))) : ""},
                   {"action", actionsText(recording.atOnce, recording.later, scene)},
                   {"play", recording.length > Millis{0} ? tomlText(formatTime(recording.length)) : ""}});
}

void LessonDraft::change(std::size_t index, const StepForm& before, const StepForm& after)
{
    const Statements old = statementsOf(before);
    Statements changed = statementsOf(after);
    std::erase_if(changed, [&old](const auto& statement) { return std::ranges::count(old, statement) > 0; });
    if (!after.question && !after.aim) {
        changed.emplace_back("unaided", "");
    }
    restate(m_steps.at(index), changed);
}

void LessonDraft::setStudentActs(std::size_t index, const Step& read, bool acts, const Scenario& scene)
{
    std::vector<Action> atOnce = read.tasks;
    atOnce.insert(atOnce.end(), read.actions.begin(), read.actions.end());
    std::vector<Action> own = read.opening;
    const auto firstOwn =
        acts ? std::ranges::find_if_not(atOnce, [](const Action& each) { return controlFor(each).has_value(); })
             : atOnce.begin();
    own.insert(own.end(), firstOwn, atOnce.end());
    atOnce.erase(firstOwn, atOnce.end());
    restate(m_steps.at(index),
            {{"task", actionsText(atOnce, {}, scene)}, {"action", actionsText(own, read.later, scene)}});
}

void LessonDraft::remove(std::size_t index)
{
    m_steps.erase(m_steps.begin() + static_cast<std::ptrdiff_t>(index));
}

} // namespace offsetlab
