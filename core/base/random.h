#pragma once

#include <cstdint>
#include <string_view>

namespace offsetlab {

/// SplitMix64, with its own range sampling because the standard distributions differ between libraries.
class Random {
public:
    /// Each name gets a stream of its own, so that one actor's draws never shift another's.
    constexpr Random(std::int64_t seed, std::string_view streamName)
        : m_state(static_cast<std::uint64_t>(seed))
    {
        for (const char letter : streamName) {
            m_state = next() ^ static_cast<unsigned char>(letter);
        }
    }

    constexpr std::uint64_t next()
    {
        m_state += 0x9e3779b97f4a7c15U;
        std::uint64_t mixed = (m_state ^ (m_state >> 30U)) * 0xbf58476d1ce4e5b9U;
        mixed = (mixed ^ (mixed >> 27U)) * 0x94d049bb133111ebU;
        return mixed ^ (mixed >> 31U);
    }

    /// A value from 0 to `bound` - 1.
    template <typename Integer>
    constexpr Integer below(Integer bound)
    {
        return static_cast<Integer>(next() % static_cast<std::uint64_t>(bound));
    }

    bool operator==(const Random&) const = default;

private:
    std::uint64_t m_state;
};

} // namespace offsetlab
