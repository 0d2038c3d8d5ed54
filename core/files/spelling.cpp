#include "core/files/spelling.h"

#include "core/files/quantities.h"

#include <fmt/format.h>

#include <numeric>

namespace offsetlab {
namespace {

std::size_t editDistance(std::string_view from, std::string_view to)
{
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

} // namespace

std::string didYouMean(std::string_view word, const std::vector<std::string>& candidates)
{
    // Nobody misspells anything this long, and comparing it would take an age.
    constexpr std::size_t longest = 300;
    const std::string typed = folded(word.substr(0, longest));
    std::size_t closest = std::min(typed.size(), std::max<std::size_t>(typed.size() / 3, 2) + 1);
    std::string hint;
    for (const std::string& candidate : candidates) {
        if (const std::size_t distance = editDistance(typed, folded(candidate.substr(0, longest)));
            distance < closest) {
            closest = distance;
            hint = fmt::format("; did you mean {:?}?", candidate);
        }
    }
    return hint;
}

} // namespace offsetlab
