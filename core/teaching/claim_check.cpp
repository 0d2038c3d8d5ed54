#include "core/teaching/claim_check.h"

#include "core/teaching/figures.h"

#include <fmt/format.h>

#include <cmath>
#include <utility>

namespace offsetlab {

namespace {

std::string withoutMoment(const std::string& name)
{
    const bool hasOne = name.starts_with("start.") || name.starts_with("end.") || name.starts_with("change.");
    return hasOne ? name.substr(name.find('.') + 1) : name;
}

/// "4 to 7" gives the ends of a run of offsets, and "4, 5 and 6" all of it.
bool spansRange(const Claim& claim, double begin, double end)
{
    const std::vector<double>& numbers = claim.numbers;
    const bool givesEnds = numbers.size() == 2 && claim.words.find(" to ") != std::string::npos;
    for (std::size_t index = 0; !givesEnds && index < numbers.size(); ++index) {
        if (numbers[index] != begin + static_cast<double>(index)) {
            return false;
        }
    }
    return numbers.front() == begin && numbers.back() == end - 1;
}

} // namespace

void ClaimCheck::read(Moment moment, const Timeline& timeline)
{
    const auto note = [&](const Sum& sum) {
        for (const Term& term : sum) {
            const std::pair key(moment, withoutMoment(term.figure));
            if (!term.figure.empty() && !m_figures.contains(key)) {
                m_figures.emplace(key, figureNamed(timeline, key.second));
            }
        }
    };
    for (const Claim& claim : m_claims) {
        note(claim.sum);
        note(claim.end.value_or(Sum()));
    }
}

std::vector<Diagnostic> ClaimCheck::failures() const
{
    std::vector<Diagnostic> failures;
    for (const Claim& claim : m_claims) {
        if (const std::optional<std::string> fault = claim.isGeneral ? std::nullopt : faultIn(claim)) {
            failures.push_back({claim.line, fmt::format(R"(the text says "{}", {})", claim.words, *fault)});
        }
    }
    return failures;
}

std::optional<std::string> ClaimCheck::faultIn(const Claim& claim) const
{
    if (claim.sum.empty()) {
        return fmt::format("which nothing checks; name its figure, as in {{{} = records}}", claim.words);
    }
    const auto value = total(claim.sum, claim.moment);
    const auto end = claim.end ? total(*claim.end, claim.moment) : value;
    if (!value || !end) {
        return fmt::format("but the run has no single number called {} then", value ? end.error() : value.error());
    }
    if (claim.end) {
        return spansRange(claim, *value, *end)
                   ? std::nullopt
                   : std::optional(fmt::format("but the run has {} to {}", *value, *end - 1));
    }
    const double leeway = claim.words.starts_with("about ") ? 0.05 : 1e-9;
    const double stated = claim.numbers.front();
    return std::abs(stated - *value) <= leeway * stated ? std::nullopt
                                                        : std::optional(fmt::format("but the run has {}", *value));
}

tl::expected<double, std::string> ClaimCheck::total(const Sum& sum, Moment moment) const
{
    double added = 0;
    double product = 0;
    for (const Term& term : sum) {
        const std::optional<double> value = term.figure.empty() ? term.value : figure(term.figure, moment);
        if (!value) {
            return tl::make_unexpected(term.figure);
        }
        switch (term.sign) {
        case '*': product *= *value; break;
        case '/': product = *value == 0 ? HUGE_VAL : product / *value; break;
        default: added += std::exchange(product, term.sign == '-' ? -*value : *value);
        }
    }
    return added + product;
}

std::optional<double> ClaimCheck::figure(const std::string& name, Moment moment) const
{
    const std::optional<double> atStart = m_figures.at({Moment::Start, withoutMoment(name)});
    const std::optional<double> atEnd = m_figures.at({Moment::End, withoutMoment(name)});
    if (name.starts_with("change.")) {
        return atStart && atEnd ? std::optional(*atEnd - *atStart) : std::nullopt;
    }
    return name.starts_with("start.") || (moment == Moment::Start && !name.starts_with("end.")) ? atStart : atEnd;
}

} // namespace offsetlab
