#include "core/teaching/control.h"

#include <map>

namespace offsetlab {

namespace {

std::optional<Control> controlForSetting(const action::Set& set)
{
    static const std::map<std::string_view, Control> bySetting{{"commit", Control::CommitMode},
                                                               {"processing", Control::Processing},
                                                               {"retention.ms", Control::Retention},
                                                               {"retention.bytes", Control::Retention},
                                                               {"rate", Control::Send},
                                                               {"acks", Control::Acks},
                                                               {"enable.idempotence", Control::Acks},
                                                               {"share.acknowledgement.mode", Control::CommitMode}};
    if (set.changes.size() != 1 || set.scope == Scope::Consumer) {
        return std::nullopt;
    }
    if (set.changes.front() == SettingChange{"bug", false}) {
        return Control::Fix;
    }
    if (set.changes.front() == SettingChange{"idempotent", true}) {
        return Control::Idempotent;
    }
    const auto found = bySetting.find(set.changes.front().name);
    return found == bySetting.end() ? std::nullopt : std::optional(found->second);
}

template <typename... Kinds>
bool isOneOf(const Action& action)
{
    return (std::holds_alternative<Kinds>(action) || ...);
}

} // namespace

void WindowParts::add(Control control)
{
    using enum Control;
    controls.insert(control);
    if (control == Send || control == Acks || control == LoseAck) {
        controls.insert(Producers);
    } else if (control == Terminal) {
        panel = Panel::Terminal;
    } else if (std::set{Forecast, Crash, Stop, ByHand, AddConsumer, CommitMode, Processing, Reset, Fix, Idempotent}
                   .contains(control)) {
        controls.insert(Groups);
    }
}

bool WindowParts::offers(const Action& action) const
{
    // Whoever may stop a consumer may start it again.
    const bool restarts = std::holds_alternative<action::Start>(action) && controls.contains(Control::Stop);
    const std::optional<Control> control = controlFor(action);
    return restarts || (control && controls.contains(*control))
           || (controls.contains(Control::Terminal) && isToolAction(action));
}

bool isToolAction(const Action& action)
{
    const auto* produce = std::get_if<action::Produce>(&action);
    return (produce != nullptr && !produce->producer)
           || isOneOf<action::ResetOffsets, action::DeleteOffsets, action::DeleteGroup, action::AddTopic,
                      action::CreateTopic, action::DeleteTopic, action::AddPartitions>(action);
}

// Only some actions have a control. The rest are for files, menus and dialogs.
std::optional<Control> controlFor(const Action& action)
{
    if (const auto* set = std::get_if<action::Set>(&action)) {
        return controlForSetting(*set);
    }
    const auto* produce = std::get_if<action::Produce>(&action);
    const auto* freeze = std::get_if<action::FreezeBroker>(&action);
    const auto* process = std::get_if<action::Process>(&action);
    for (const auto& [control, doesIt] : {
             std::pair(Control::Send, produce != nullptr && produce->producer
                                          && *produce == action::Produce{.producer = produce->producer}),
             std::pair(Control::Crash, isOneOf<action::Crash, action::Start>(action)),
             std::pair(
                 Control::Brokers,
                 isOneOf<action::CrashBroker, action::StopBroker, action::StartBroker>(action)
                     || (freeze != nullptr && (freeze->duration == brokerSlowness || freeze->duration == Millis{0}))),
             std::pair(Control::LoseAck, isOneOf<action::LoseAck>(action)),
             std::pair(Control::Stop, isOneOf<action::Stop>(action)),
             std::pair(Control::ByHand, isOneOf<action::Poll, action::Commit>(action)),
             std::pair(Control::ByHand, process != nullptr && process->count == 1),
             std::pair(Control::AddConsumer, isOneOf<action::AddConsumer>(action)),
             std::pair(Control::Drag, isOneOf<action::MoveBookmark>(action)),
             std::pair(Control::Reset, isOneOf<action::ResetOffsets>(action)),
             std::pair(Control::Transaction, isOneOf<action::EndTransaction>(action)),
         }) {
        if (doesIt) {
            return control;
        }
    }
    return std::nullopt;
}

} // namespace offsetlab
