#pragma once

#include "core/scenario/action_keys.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>

namespace offsetlab {

// The actions on a consumer's process.

namespace action {

struct Crash {
    static constexpr std::string_view verb = "crash";
    static constexpr Purpose purpose = Purpose::Play;
    std::string consumer;

    static constexpr auto keys() { return std::tuple{key::Name{Scope::Consumer, &Crash::consumer}}; }
    bool operator==(const Crash&) const = default;
};

struct Stop {
    static constexpr std::string_view verb = "stop";
    static constexpr Purpose purpose = Purpose::Operate;
    std::string consumer;

    static constexpr auto keys() { return std::tuple{key::Name{Scope::Consumer, &Stop::consumer}}; }
    bool operator==(const Stop&) const = default;
};

struct Start {
    static constexpr std::string_view verb = "start";
    static constexpr Purpose purpose = Purpose::Operate;
    std::string consumer;

    static constexpr auto keys() { return std::tuple{key::Name{Scope::Consumer, &Start::consumer}}; }
    bool operator==(const Start&) const = default;
};

struct Freeze {
    static constexpr std::string_view verb = "freeze";
    static constexpr Purpose purpose = Purpose::Play;
    std::string consumer;
    Millis duration{};

    static constexpr auto keys()
    {
        return std::tuple{key::Name{Scope::Consumer, &Freeze::consumer}, key::Time{"for", &Freeze::duration}};
    }
    bool operator==(const Freeze&) const = default;
};

struct Poll {
    static constexpr std::string_view verb = "poll";
    static constexpr Purpose purpose = Purpose::Play;
    std::string consumer;

    static constexpr auto keys() { return std::tuple{key::Name{Scope::Consumer, &Poll::consumer}}; }
    bool operator==(const Poll&) const = default;
};

struct Process {
    static constexpr std::string_view verb = "process";
    static constexpr Purpose purpose = Purpose::Play;
    std::string consumer;
    std::int64_t count = 1;

    static constexpr auto keys()
    {
        return std::tuple{key::Name{Scope::Consumer, &Process::consumer},
                          key::Number{"count", &Process::count, 1, largestOffset, 1}};
    }
    bool operator==(const Process&) const = default;
};

struct Commit {
    static constexpr std::string_view verb = "commit";
    static constexpr Purpose purpose = Purpose::Play;
    std::string consumer;

    static constexpr auto keys() { return std::tuple{key::Name{Scope::Consumer, &Commit::consumer}}; }
    bool operator==(const Commit&) const = default;
};

} // namespace action

using ProcessActions =
    Family<action::Crash, action::Stop, action::Start, action::Freeze, action::Poll, action::Process, action::Commit>;

} // namespace offsetlab
