#include "core/world/real_members.h"

#include "core/settings/client_limits.h"
#include "core/world/ownership.h"

#include <fmt/format.h>

namespace offsetlab {

Seating::Seating(WorldEditor& editor, const GroupCredentials& credentials, std::string clientId,
                 std::vector<TopicId> topics)
    : m_editor(editor)
    , m_group(editor.groups()[indexOf(credentials.group)])
    , m_clientId(std::move(clientId))
    , m_topics(std::move(topics))
{
    const World& world = editor.world();
    editor.requireRoomToFollow(m_group.id, m_topics);
    const Consumer* known = realAs(world, m_group.id, credentials.member);
    if (const GroupMember* place = world.broker().coordinator(m_group.id).instance(credentials.instanceId);
        known == nullptr && place != nullptr) {
        known = realAs(world, m_group.id, place->id);
    }
    std::int64_t gone = 0;
    for (const ConsumerId id : m_group.consumers) {
        if (const Consumer& each = world.consumer(id); hasGone(each)) {
            ++gone;
            known = known == nullptr && each.identity.name == m_clientId ? &each : known;
        }
    }
    if (known != nullptr) {
        m_known = known->identity.id;
        m_name = known->identity.name;
        return;
    }
    require(std::ssize(m_group.consumers) - gone < mostConsumersInGroup
                && std::ssize(world.consumers()) < mostConsumersEver,
            Refusal::Reason::GroupFull, m_group.name);
    editor.requireRoom({.consumers = 1 - gone});
    m_name = freeName();
}

void Seating::seat(const MemberId& member) const
{
    const World& world = m_editor.world();
    const ConsumerId id = m_known.value_or(idAt<ConsumerId>(world.consumers().size()));
    if (!m_known) {
        m_editor.consumers().push_back({.identity = {id, m_name, m_group.id}, .settings = m_group.settings});
        m_group.consumers.push_back(id);
    }
    for (const TopicId topic : m_topics) {
        m_editor.follow(m_group, topic);
    }
    Consumer& consumer = m_editor.consumer(id);
    consumer.identity.topics = m_topics;
    if (consumer.real && consumer.real->member == member && !consumer.real->hasLeft) {
        consumer.real->isConnected = true;
        return;
    }
    consumer.real = {m_clientId, member};
    m_group.hasHadRealClients = true;
    std::erase_if(m_group.consumers, [this](ConsumerId each) {
        return m_editor.consumer(each).removed = hasGone(m_editor.consumer(each));
    });
    m_editor.raise(event::RealJoined{id, untilSessionsEnd(world, m_group.id)});
}

bool Seating::hasGone(const Consumer& consumer) const
{
    return consumer.real && m_editor.world().broker().coordinator(m_group.id).member(consumer.real->member) == nullptr;
}

std::string Seating::freeName() const
{
    const World& world = m_editor.world();
    const std::string stem = m_clientId.empty() ? "unnamed" : m_clientId;
    const auto isFree = [&](const std::string& name) {
        // Nor one that a simulated consumer may yet be given.
        const std::size_t dash = name.find_last_not_of("0123456789");
        const bool isNumbered = dash < name.size() - 1 && name[dash] == '-' && world.findGroup(name.substr(0, dash));
        return !isNumbered && !world.findConsumer(name);
    };
    std::string name = stem;
    for (int copy = 2; !isFree(name); ++copy) {
        name = fmt::format("{} ({})", stem, copy);
    }
    return name;
}

std::optional<ConsumerId> fetcherOf(const World& world, const std::string& clientId, TopicPartition partition)
{
    std::optional<ConsumerId> found;
    for (const Group& group : world.groups()) {
        const Consumer* owner = group.hasHadRealClients ? realOwnerOf(world, group.id, partition) : nullptr;
        if (owner != nullptr && owner->real->clientId == clientId && std::exchange(found, owner->identity.id)) {
            return std::nullopt;
        }
    }
    return found;
}

} // namespace offsetlab
