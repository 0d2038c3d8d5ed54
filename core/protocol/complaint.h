#pragma once

#include <cstdint>
#include <string>

namespace offsetlab {

/// Why a real client was not served. Saved runs hold these by number, so a new one goes at the end.
struct Complaint {
    enum class Reason : std::uint8_t {
        Garbage,
        RequestTooLarge,
        ExpandsTooFar,
        AsksTooMuch,
        TooManyConnections,
        StoreFull,
        UnknownRequest,
        Transactions,
    };

    /// Empty if it never got as far as giving one.
    std::string clientId;
    Reason reason{};
    /// Of an UnknownRequest.
    std::int32_t apiKey = 0;
    std::int32_t apiVersion = 0;

    bool operator==(const Complaint&) const = default;
};

} // namespace offsetlab
