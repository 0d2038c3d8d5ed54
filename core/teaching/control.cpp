#include "core/teaching/control.h"

#include "core/base/overloaded.h"

#include <map>

namespace offsetlab {

namespace {

std::optional<Control> controlForSetting(const action::Set& set)
{
    static const std::map<std::string_view, Control> bySetting{{"commit", Control::CommitMode},
                                                               {"processing", Control::Processing},
                                                               {"retention.ms", Control::Retention},
                                                               {"retention.bytes", Control::Retention},
                                                               {"rate", Control::Send}};
    if (set.changes.size() != 1 || set.scope == Scope::Consumer) {
        return std::nullopt;
    }
    if (set.changes.front() == SettingChange{"bug", false}) {
        return Control::Fix;
    }
    const auto found = bySetting.find(set.changes.front().name);
    return found == bySetting.end() ? std::nullopt : std::optional(found->second);
}

} // namespace

void WindowParts::add(Control control)
{
    using enum Control;
    controls.insert(control);
    if (control == Send) {
        controls.insert(Producers);
    } else if (std::set{Forecast, Crash, Stop, ByHand, AddConsumer, CommitMode, Processing, Reset, Fix}.contains(
                   control)) {
        controls.insert(Groups);
    }
}

std::optional<Control> controlFor(const Action& action)
{
    using Result = std::optional<Control>;
    return std::visit(Overloaded{
                          [](const action::Produce& it) {
                              return it.producer && it == action::Produce{.producer = it.producer}
                                         ? Result(Control::Send)
                                         : Result();
                          },
                          [](const action::Crash&) { return Result(Control::Crash); },
                          [](const action::Start&) { return Result(Control::Crash); },
                          [](const action::Stop&) { return Result(Control::Stop); },
                          [](const action::Poll&) { return Result(Control::ByHand); },
                          [](const action::Process& it) { return it.count == 1 ? Result(Control::ByHand) : Result(); },
                          [](const action::Commit&) { return Result(Control::ByHand); },
                          [](const action::AddConsumer&) { return Result(Control::AddConsumer); },
                          [](const action::MoveBookmark&) { return Result(Control::Drag); },
                          [](const action::ResetOffsets&) { return Result(Control::Reset); },
                          [](const action::EndTransaction&) { return Result(Control::Transaction); },
                          [](const action::Set& it) { return controlForSetting(it); },
                          [](const auto&) { return Result(); },
                      },
                      action);
}

} // namespace offsetlab
