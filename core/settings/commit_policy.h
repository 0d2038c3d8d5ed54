#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace offsetlab {

enum class CommitMode : std::uint8_t {
    Auto,
    BeforeProcessing,
    AfterBatch,
    AfterRecord,
    Never,
    ByHand,
    AutoTimer,
    OffByOne,
    Transactional,
    Async,
    AsyncRetry
};

/// All that a commit mode means. The poll loop plays it, and the Code tab writes it out as Java.
struct CommitPolicy {
    /// When the client library commits its positions by itself.
    enum class Library : std::uint8_t { Never, InPoll, OnTimer };
    /// When the application commits.
    enum class Application : std::uint8_t { Never, AfterPoll, AfterRecord, AfterBatch };

    /// As files have it.
    std::string_view name;
    Library library = Library::Never;
    Application application = Application::Never;
    /// It commits the offset of the record that it has processed, and not that of the next.
    bool isOffByOne = false;
    /// The commit and the handler's output are one transaction, which closing aborts.
    bool isTransactional = false;
    /// A person polls, processes and commits, so no loop runs.
    bool isByHand = false;
    /// It calls commitAsync, and so does not wait for the reply.
    bool isAsync = false;
    /// The callback of a commit that has failed sends the same offsets again.
    bool retries = false;

    /// Kafka's enable.auto.commit.
    constexpr bool isAutomatic() const { return library != Library::Never; }
};

constexpr CommitPolicy policyOf(CommitMode mode)
{
    using enum CommitPolicy::Application;
    switch (mode) {
    case CommitMode::Auto: return {.name = "auto", .library = CommitPolicy::Library::InPoll};
    case CommitMode::BeforeProcessing: return {.name = "before-processing", .application = AfterPoll};
    case CommitMode::AfterBatch: return {.name = "after-batch", .application = AfterBatch};
    case CommitMode::AfterRecord: return {.name = "after-record", .application = AfterRecord};
    case CommitMode::Never: return {.name = "never"};
    case CommitMode::ByHand: return {.name = "by-hand", .isByHand = true};
    case CommitMode::AutoTimer: return {.name = "auto-timer", .library = CommitPolicy::Library::OnTimer};
    case CommitMode::OffByOne: return {.name = "off-by-one", .application = AfterRecord, .isOffByOne = true};
    case CommitMode::Transactional:
        return {.name = "transactional", .application = AfterBatch, .isTransactional = true};
    case CommitMode::Async: return {.name = "async", .application = AfterBatch, .isAsync = true};
    case CommitMode::AsyncRetry:
        return {.name = "async-retry", .application = AfterBatch, .isAsync = true, .retries = true};
    }
    return {};
}

inline constexpr std::size_t commitModeCount = [] {
    std::size_t count = 0;
    while (!policyOf(static_cast<CommitMode>(count)).name.empty()) {
        ++count;
    }
    return count;
}();

/// By mode. The poll loop asks several times for each record.
inline constexpr auto commitPolicies = [] {
    std::array<CommitPolicy, commitModeCount> policies;
    for (std::size_t mode = 0; mode < commitModeCount; ++mode) {
        policies.at(mode) = policyOf(static_cast<CommitMode>(mode));
    }
    return policies;
}();

inline std::vector<CommitMode> commitModes()
{
    std::vector<CommitMode> modes;
    while (modes.size() < commitModeCount) {
        modes.push_back(static_cast<CommitMode>(modes.size()));
    }
    return modes;
}

} // namespace offsetlab
