#pragma once

#include "core/timeline/timeline.h"
#include "tests/core/support/dice.h"
#include "tests/core/support/wire_client.h"

#include <array>

namespace offsetlab::test {

/// A few real clients that do to a run whatever the dice say, sensible or not.
class Visitors {
public:
    /// The run must have a topic.
    explicit Visitors(Timeline& timeline);

    void act(Dice& dice);
    /// One that is ready for a request.
    WireClient& anyone(Dice& dice);
    std::function<void(std::string&)> tamper = [](std::string&) { };

private:
    void administer(WireClient& client, const std::string& topic, Dice& dice);

    Timeline& m_timeline;
    Gateway m_gateway;
    std::array<std::optional<WireClient>, 4> m_clients;
};

/// The scenario as it is saved after so many of their acts.
Scenario visited(Scenario scenario, std::int64_t seed, int acts);

} // namespace offsetlab::test
