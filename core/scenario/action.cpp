#include "core/scenario/action.h"

#include "core/base/overloaded.h"

#include <algorithm>
#include <variant>
#include <vector>

namespace offsetlab {

namespace {

using NameVisitor = std::function<void(Scope, std::string&)>;

void visitNames(TopicSpec& spec, const NameVisitor& visit)
{
    visit(Scope::Topic, spec.name);
}

void visitNames(ProducerSpec& spec, const NameVisitor& visit)
{
    visit(Scope::Producer, spec.name);
    visit(Scope::Topic, spec.topic);
}

void visitNames(GroupSpec& spec, const NameVisitor& visit)
{
    visit(Scope::Group, spec.name);
    forEachTopicName(spec, std::bind_front(visit, Scope::Topic));
}

void visitNames(Subject& subject, const NameVisitor& visit)
{
    visit(subject.scope, subject.name);
}

void visitNames(Interest& interest, const NameVisitor& visit)
{
    std::ranges::for_each(interest.topics, std::bind_front(visit, Scope::Topic));
}

void visitNames(ElectionType /*type*/, const NameVisitor& /*visit*/) { }
void visitNames(TransactionEnd /*end*/, const NameVisitor& /*visit*/) { }
void visitNames(const action::ResetOffsets::Target& /*target*/, const NameVisitor& /*visit*/) { }

void visitKeys(action::Set& set, const NameVisitor& visit)
{
    visit(set.scope, set.name);
    for (auto& [name, value] : set.changes) {
        if (auto* topic = std::get_if<std::string>(&value);
            (name == "output" || name == "dead_letter_topic") && topic != nullptr && !topic->empty()) {
            visit(Scope::Topic, *topic);
        } else if (auto* topics = std::get_if<std::vector<std::string>>(&value);
                   name == "retry_topics" && topics != nullptr) {
            std::ranges::for_each(*topics, std::bind_front(visit, Scope::Topic));
        }
    }
}

void visitKeys(action::Produce& produce, const NameVisitor& visit)
{
    produce.producer ? visit(Scope::Producer, *produce.producer) : visit(Scope::Topic, produce.topic);
}

template <typename Kind>
void visitKeys(Kind& action, const NameVisitor& visit)
{
    forEachKey(action, Overloaded{
                           [&](const key::Name<Kind>& key, std::string& name) { visit(key.scope, name); },
                           [&]<typename Field>(const key::Nested<Field>&, auto& value) { visitNames(value, visit); },
                           []<typename Field>(const key::Partition<Field>&, auto&) { },
                           []<typename Field>(const key::Number<Field>&, auto&) { },
                           []<typename Field>(const key::Time<Field>&, auto&) { },
                       });
}

} // namespace

std::string_view verbOf(const Action& action)
{
    return std::visit([](const auto& kind) { return kind.verb; }, action);
}

Purpose purposeOf(const Action& action)
{
    return std::visit([](const auto& kind) { return kind.purpose; }, action);
}

void forEachName(Action& action, const std::function<void(Scope, std::string&)>& visit)
{
    std::visit([&visit](auto& kind) { visitKeys(kind, visit); }, action);
}

std::optional<BrokerId> brokerNamedBy(const Action& action)
{
    return std::visit(
        [](const auto& kind) -> std::optional<BrokerId> {
            if constexpr (requires { kind.broker; }) {
                return kind.broker;
            }
            return std::nullopt;
        },
        action);
}

Subject subjectOf(Action action)
{
    if (const std::optional<BrokerId> broker = brokerNamedBy(action)) {
        return {Scope::Broker, "broker " + std::to_string(number(*broker))};
    }
    std::vector<Subject> named;
    forEachName(action, [&named](Scope scope, const std::string& name) { named.push_back({scope, name}); });
    return named.at(0);
}

std::optional<std::pair<std::string, PartitionId>> partitionNamedBy(const Action& action)
{
    return std::visit(
        [](const auto& kind) {
            std::optional<std::pair<std::string, PartitionId>> named;
            if constexpr (requires { kind.partition; }) {
                if (const std::optional<PartitionId> partition = kind.partition) {
                    named = {kind.topic, *partition};
                }
            }
            return named;
        },
        action);
}

bool TimedAction::operator==(const TimedAction& other) const
{
    return at == other.at && after == other.after && action == other.action;
}

} // namespace offsetlab
