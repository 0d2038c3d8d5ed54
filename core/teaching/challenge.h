#pragma once

#include "core/scenario/editing.h"
#include "core/teaching/claim.h"
#include "core/teaching/control.h"
#include "core/teaching/skill.h"

namespace offsetlab {

/// What a goal can be about. Each is a figure for one group.
enum class Measure : std::uint8_t {
    Lost,
    Duplicates,
    RepeatedEffects,
    Wrong,
    Processed,
    Lag,
    PeakLag,
    Commits,
    Stalled,
    PeakBytes,
    Consumers,
    Moves,
    AcknowledgedLost,
    WrittenTwice
};
inline constexpr std::array<std::string_view, 14> measureNames{
    "lost",    "duplicates", "repeated_effects", "wrong", "processed",         "lag",          "peak_lag", "commits",
    "stalled", "peak_bytes", "consumers",        "moves", "acknowledged_lost", "written_twice"};

struct Goal {
    Measure measure{};
    std::string group;
    std::int64_t bound = 0;
    bool atLeast = false;

    bool isMetBy(std::int64_t value) const { return atLeast ? value >= bound : value <= bound; }
    std::int64_t worse(std::int64_t one, std::int64_t other) const
    {
        return atLeast ? std::min(one, other) : std::max(one, other);
    }
};

/// A setting that the student may change.
struct OfferedSetting {
    Subject subject;
    const SettingInfo* setting = nullptr;
    SettingValue declared;
    /// The declared value is one of them.
    std::vector<SettingValue> choices;

    Tweak tweak(const SettingValue& value) const { return {subject, {std::string(setting->name), value}}; }
};

struct Attempt {
    /// These hold from time 0.
    std::vector<Tweak> tweaks;
    std::vector<TimedAction> moves;

    bool operator==(const Attempt&) const = default;
};

/// An incident, which is the scenario up to its duration, and what counts as getting through it. Its texts are
/// Markdown.
struct Challenge {
    std::int64_t minutes = 0;
    std::string text;
    std::vector<std::string> hints;
    /// Shown once it is solved. The debrief is about `solution`, and the moral holds for any other too.
    std::string debrief;
    std::string moral;
    /// Each number in its texts is among the claims.
    bool isChecked = false;
    std::vector<Claim> claims;
    std::vector<Goal> goals;
    /// What a good solution achieves beyond the goals.
    Goal par;

    std::vector<OfferedSetting> offered;
    std::optional<std::int64_t> mostChanges;
    /// What the student may do while it runs.
    std::set<Control> moves;
    std::optional<std::int64_t> mostMoves;
    WindowParts windowParts;

    std::optional<Skill> skill;
    std::int64_t seeds = 1;
    /// Each run but the first has the incident up to this much later.
    Millis spread{0};
    Attempt solution;
    std::uint32_t line = 0;
};

} // namespace offsetlab
