#include "core/teaching/question.h"

#include "core/base/overloaded.h"
#include "core/files/report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace offsetlab {

namespace {

bool isAmong(std::string_view field, std::initializer_list<std::string_view> fields)
{
    return std::ranges::count(fields, field) > 0;
}

/// A run of `longestListed` or fewer is given one by one, and a longer one by its ends.
std::vector<std::string> itemsOf(const RangeSet& records, std::int64_t longestListed)
{
    std::vector<std::string> items;
    for (const OffsetRange range : records.ranges()) {
        if (range.size() > longestListed) {
            items.push_back(fmt::format("{} to {}", number(range.begin), number(range.end - 1)));
            continue;
        }
        for (Offset offset = range.begin; offset < range.end; offset = offset + 1) {
            items.push_back(std::to_string(number(offset)));
        }
    }
    return items;
}

} // namespace

Reply asReply(const ReportValue& value)
{
    return std::visit(Overloaded{[&value](const std::vector<std::int64_t>&) { return Reply(asInFile(value)); },
                                 [](const auto& some) { return Reply(some); }},
                      value);
}

std::string asInFile(const Reply& reply)
{
    const Overloaded write{
        [](const RangeSet& records) { return fmt::format("[{}]", fmt::join(itemsOf(records, records.count()), ", ")); },
        [](const auto& value) { return asInFile(ReportValue(value)); },
    };
    return std::visit(write, reply);
}

std::string inWords(const Reply& reply)
{
    const Overloaded write{
        [](std::monostate) { return std::string("none"); },
        [](std::int64_t whole) { return std::to_string(whole); },
        [](const std::string& name) { return name; },
        [](const RangeSet& records) {
            const std::vector<std::string> items = itemsOf(records, 3);
            if (items.size() < 2) {
                return items.empty() ? std::string("none") : items.front();
            }
            return fmt::format("{} and {}", fmt::join(items.begin(), items.end() - 1, ", "), items.back());
        },
    };
    return std::visit(write, reply);
}

bool Reading::isOffset() const
{
    return !ofChange && isAmong(field, {"committed", "position", resumedAt, "log_start", "log_end", "last_stable"});
}

bool Reading::isOfRecords() const
{
    return address.partition && isAmong(field, {"processed", "duplicates", "lost", "log_start"});
}

Spoilers spoilersOf(const Reading& reading)
{
    const std::string& field = reading.field;
    Spoilers marks;
    for (const auto& [mark, tells] : {
             std::pair(Spoiler::Hatching, isAmong(field, {"processed", "duplicates", "lost", "effects",
                                                          "repeated_effects", "position", Reading::resumedAt})),
             std::pair(Spoiler::Countdowns, isAmong(field, {"log_start", "records", "lost"})),
             std::pair(Spoiler::Position, isAmong(field, {"committed", "position"})),
             std::pair(Spoiler::Latest, field == "log_end"),
             std::pair(Spoiler::Lag, field == "lag"),
         }) {
        if (tells) {
            marks.insert(mark);
        }
    }
    return marks;
}

const Answer* Question::answerWith(const Reply& value) const
{
    const auto found = std::ranges::find(answers, value, &Answer::value);
    return found == answers.end() ? nullptr : &*found;
}

std::string Question::wordsFor(const Reply& value) const
{
    const Answer* listed = answerWith(value);
    return listed != nullptr ? listed->text : inWords(value);
}

bool Condition::isMetBy(const Reply& value) const
{
    const auto* figure = std::get_if<std::int64_t>(&value);
    return figure != nullptr && *figure >= least.value_or(*figure) && *figure <= most.value_or(*figure);
}

} // namespace offsetlab
