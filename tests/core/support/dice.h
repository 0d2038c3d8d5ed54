#pragma once

#include "core/base/random.h"

#include <vector>

namespace offsetlab::test {

/// Draws that share an expression must sit in braces, where C++ fixes their order.
class Dice {
public:
    Dice(std::int64_t seed, std::string_view purpose)
        : m_random(seed, purpose)
    {
    }

    std::int64_t between(std::int64_t low, std::int64_t high) { return low + m_random.below(high - low + 1); }
    bool oneIn(int chances) { return m_random.below(chances) == 0; }

    template <typename Value>
    Value pick(std::initializer_list<Value> values)
    {
        return values.begin()[m_random.below(values.size())];
    }

    template <typename Value>
    Value anyOf(const std::vector<Value>& values)
    {
        return values.empty() ? Value{} : values[m_random.below(values.size())];
    }

private:
    Random m_random;
};

} // namespace offsetlab::test
