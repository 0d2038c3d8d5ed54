#pragma once

#include "core/base/types.h"

#include <map>

namespace offsetlab {

/// Eases drawn values towards the true ones. It decorates the state and decides nothing.
class LogMotion {
public:
    enum class Part : std::uint8_t { LogStart, LogEnd, Flag, Position };

    struct Key {
        Part part{};
        PartitionId lane{};
        GroupId group{};

        auto operator<=>(const Key&) const = default;
    };

    /// How much of the way the logs slide in that time.
    static double shareOfSlide(Millis elapsed);

    /// A value that was not there before appears in place.
    void aim(Key key, double target);
    void forget(Key key) { m_values.erase(key); }

    /// Returns whether anything has further to go.
    bool advance(Millis elapsed);
    void finish();

    /// Where to draw something whose true value is `truth`.
    double shown(Key key, double truth) const;

private:
    struct Value {
        double shown = 0;
        double target = 0;
    };

    std::map<Key, Value> m_values;
};

} // namespace offsetlab
