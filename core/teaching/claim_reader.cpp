#include "core/teaching/claim_reader.h"

#include "core/teaching/common_keys.h"
#include "core/teaching/numerals.h"

#include <fmt/format.h>

#include <sstream>

namespace offsetlab {

namespace {

constexpr std::string_view markEquals = " = ";
constexpr std::string_view markRange = " .. ";

} // namespace

void ClaimReader::define(const std::string& name, std::optional<double> value)
{
    m_defined.erase(name);
    if (value) {
        m_defined.emplace(name, *value);
    }
}

std::string ClaimReader::unmarked(const std::string& text, Moment moment, std::uint32_t line)
{
    if (!m_isChecked) {
        return text;
    }
    std::string plain;
    std::string_view rest = text;
    for (std::size_t open = rest.find('{'); open != std::string_view::npos; open = rest.find('{')) {
        const std::size_t close = rest.find_first_of("{}", open + 1);
        const std::string_view mark = rest.substr(open + 1, close - open - 1);
        const bool isMark =
            close != std::string_view::npos && rest[close] == '}' && mark.find(markEquals) != std::string_view::npos;
        const std::string_view before = rest.substr(0, isMark ? open : open + 1);
        noteUnmarked(before, moment, line);
        plain += before;
        if (isMark) {
            plain += readMark(mark, moment, line).words;
        }
        rest.remove_prefix((isMark ? close : open) + 1);
    }
    noteUnmarked(rest, moment, line);
    return plain.append(rest);
}

std::string ClaimReader::readText(TableReader& reader, std::string_view key, Moment moment)
{
    return unmarked(readProse(reader, key), moment, reader.line(key));
}

void ClaimReader::readHeading(TableReader& reader, const RunSettings& run)
{
    const std::vector<std::string> marks = reader.texts("numbers").value_or(std::vector<std::string>());
    if (!m_isChecked) {
        if (!marks.empty()) {
            reader.fail("numbers", "numbers needs checked = true");
        }
        return;
    }
    const std::uint32_t line = reader.line("numbers");
    const std::string heading = run.title + ". " + run.description;
    std::string_view rest = heading;
    for (const std::string& mark : marks) {
        const std::string words = readMark(mark, Moment::Start, line).words;
        const std::size_t place = rest.find(words);
        if (place == std::string_view::npos) {
            reader.fail("numbers", fmt::format(R"("{}" does not come next in the title or the description)", words));
        }
        noteUnmarked(rest.substr(0, place), Moment::Start, line);
        rest.remove_prefix(place + words.size());
    }
    noteUnmarked(rest, Moment::Start, line);
}

void ClaimReader::noteUnmarked(std::string_view prose, Moment moment, std::uint32_t line)
{
    for (const Numeral& numeral : numeralsIn(prose)) {
        if (numeral.isCertain) {
            m_claims.push_back(
                {.words = std::string(numeral.word), .numbers = {numeral.value}, .moment = moment, .line = line});
        }
    }
}

const Claim& ClaimReader::readMark(std::string_view mark, Moment moment, std::uint32_t line)
{
    const std::size_t equals = mark.rfind(markEquals);
    Claim claim{.words = std::string(mark.substr(0, equals)), .moment = moment, .line = line};
    for (const Numeral& numeral : numeralsIn(claim.words)) {
        claim.numbers.push_back(numeral.value);
    }
    if (equals == std::string_view::npos || claim.numbers.empty()) {
        throw ScenarioError(line, fmt::format(R"("{}" needs a number and its figure, as in "five = records")", mark));
    }
    const std::string_view figures = mark.substr(equals + markEquals.size());
    const std::size_t range = figures.find(markRange);
    if (figures == "general") {
        claim.isGeneral = true;
    } else if (range != std::string_view::npos) {
        claim.sum = readSum(figures.substr(0, range), line);
        claim.end = readSum(figures.substr(range + markRange.size()), line);
    } else if (claim.numbers.size() == 1) {
        claim.sum = readSum(figures, line);
    } else {
        throw ScenarioError(
            line, fmt::format(R"("{}" has several numbers, so it needs a range such as log_start .. log_end)", mark));
    }
    return m_claims.emplace_back(std::move(claim));
}

Sum ClaimReader::readSum(std::string_view text, std::uint32_t line) const
{
    Sum sum;
    bool namesSomething = false;
    std::istringstream words("+ " + std::string(text));
    for (std::string sign; words >> sign;) {
        std::string operand;
        if (!(words >> operand) || sign.size() != 1 || sign.find_first_of("+-*/") != 0) {
            throw ScenarioError(
                line, fmt::format(R"("{}" is no sum; put +, -, * or /, with spaces round it, between figures)", text));
        }
        const std::optional<double> digits = valueOfDigits(operand);
        namesSomething = namesSomething || !digits;
        if (const auto defined = m_defined.find(operand); digits || defined != m_defined.end()) {
            sum.push_back({.sign = sign.front(), .value = digits ? *digits : defined->second});
        } else {
            sum.push_back({.sign = sign.front(), .figure = operand});
        }
    }
    if (!namesSomething) {
        throw ScenarioError(line, fmt::format(R"("{}" names no figure, so it would check nothing)", text));
    }
    return sum;
}

} // namespace offsetlab
