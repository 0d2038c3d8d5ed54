#pragma once

#include "core/scenario/action.h"

#include <array>
#include <set>

namespace offsetlab {

/// A part of the window that a lesson or a challenge may leave out.
enum class Control : std::uint8_t {
    Producers,
    Groups,
    Banner,
    Forecast,
    Send,
    Crash,
    Stop,
    ByHand,
    AddConsumer,
    CommitMode,
    Processing,
    Retention,
    Drag,
    Reset,
    Transaction,
    Fix,
    Idempotent,
    /// Commands may change the scene. The panel alone is for looking.
    Terminal,
    Brokers,
    /// acks and idempotence.
    Acks,
    LoseAck
};
inline constexpr std::array<std::string_view, 21> controlNames{
    "producers",   "groups",       "banner",      "forecast",   "send",      "crash", "stop",
    "by-hand",     "add-consumer", "commit-mode", "processing", "retention", "drag",  "reset",
    "transaction", "fix",          "idempotent",  "terminal",   "brokers",   "acks",  "lose-ack"};

/// What lies below the logs.
enum class Panel : std::uint8_t {
    None,
    Chart,
    Events,
    Offsets,
    Record,
    Outputs,
    Code,
    OffsetsTopic,
    Brokers,
    Terminal
};
inline constexpr std::array<std::string_view, 10> panelNames{
    "none", "chart", "events", "offsets", "record", "outputs", "code", "__consumer_offsets", "brokers", "terminal"};

/// The window as a step or a challenge has it.
struct WindowParts {
    std::set<Control> controls;
    Panel panel = Panel::None;
    StageView view = StageView::BySize;
    /// Without the words of Kafka's that the stage would show by itself.
    bool isPlain = false;

    /// Whether it has a control that does this.
    bool offers(const Action& action) const;
    /// With the card that the control is on.
    void add(Control control);

    bool operator==(const WindowParts&) const = default;
};

/// Whether one of the tools in the terminal does this.
bool isToolAction(const Action& action);
/// The control with which a student does this, if there is one.
std::optional<Control> controlFor(const Action& action);

} // namespace offsetlab
