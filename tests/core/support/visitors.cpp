#include "tests/core/support/visitors.h"

#include "core/views/directory.h"

namespace offsetlab::test {

using namespace std::chrono_literals;
using gateway::FieldWriter;

Visitors::Visitors(Timeline& timeline)
    : m_timeline(timeline)
    , m_gateway(timeline, 1)
{
    for (std::int64_t broker = 1; broker <= brokerSettingsOf(timeline.world()).count; ++broker) {
        m_gateway.setPort(BrokerId{broker}, 1);
    }
}

WireClient& Visitors::anyone(Dice& dice)
{
    const std::int64_t which = dice.between(0, std::ssize(m_clients) - 1);
    std::optional<WireClient>& client = m_clients.at(indexOf(which));
    if (!client || client->wasDropped() || (client->waits() && dice.oneIn(6)) || dice.oneIn(60)) {
        const BrokerId broker{dice.between(1, brokerSettingsOf(m_timeline.world()).count)};
        client.emplace(m_gateway, std::array{"app", "app", "<b>%1 é", ""}.at(indexOf(which)), broker);
        client->tamper = [this](std::string& bytes) { tamper(bytes); };
    }
    return *client;
}

void Visitors::act(Dice& dice)
{
    m_timeline.advanceTo(m_timeline.now() + dice.pick({0ms, 0ms, 1ms, 30ms, 100ms, 400ms}));
    const World& world = m_timeline.world();
    std::vector<std::string> topics{"orders"};
    std::ranges::transform(topicIds(world), std::back_inserter(topics),
                           [&](TopicId each) { return nameOf(world, each); });
    std::vector<std::string> groups{"own \"group\" "};
    std::ranges::transform(groupIds(world), std::back_inserter(groups),
                           [&](GroupId each) { return nameOf(world, each); });
    const std::string topic = dice.anyOf(topics);
    const std::string group = dice.anyOf(groups);
    const auto partition = static_cast<int>(dice.pick({0, 0, 0, 1, 2, -1}));
    const std::int64_t offset = dice.between(0, 12);

    WireClient& client = anyone(dice);
    // A reply need not be what a client expects, once its request has been tampered with.
    try {
        if (client.waits()) {
            client.takeJoined(client.resume());
            client.sync(topic, 3);
            return;
        }
        switch (dice.between(0, 13)) {
        case 0:
        case 1:
            client.produce(
                topic, partition,
                client.batch({{"k", "\xff\x01<i>", {'\0'}, m_timeline.now().count()}, {"\u202eé", {}, {"\2\2h\1"}, 5}},
                             static_cast<gateway::Codec>(dice.between(0, 4)), dice.pick({-1, 77}),
                             static_cast<std::int32_t>(2 * dice.between(0, 3))),
                dice.pick({-1, 1, 0}));
            break;
        case 2:
        case 3:
        case 4: client.fetch(topic, partition, offset); break;
        case 5:
            client.join(group, topic, dice.pick({"range", "range", "cooperative-sticky", "custom"}));
            client.sync(topic, 3);
            break;
        case 6:
        case 7: client.heartbeat(); break;
        case 8:
        case 9:
            client.groupId = client.groupId.empty() ? group : client.groupId;
            client.commit(topic, partition, offset);
            break;
        case 10:
        case 11:
            client.beat(client.groupId.empty() ? group : client.groupId, topic, std::max(client.generation, 0));
            break;
        case 12:
            dice.oneIn(2) ? client.leave() : void(client.beat(client.groupId, topic, dice.pick({-1, -2, 0})));
            break;
        default: administer(client, topic, dice);
        }
    } catch (const MalformedBytes&) {
        client.member.clear();
    } catch (const gateway::Objection&) {
        client.member.clear();
    }
}

void Visitors::administer(WireClient& client, const std::string& topic, Dice& dice)
{
    const auto names = [](const std::string& name) {
        return [name](FieldWriter& out) {
            out.values(std::array{name}, [&out](const std::string& each) { out.text(each); });
            out.int32(1);
        };
    };
    switch (dice.between(0, 5)) {
    case 0: client.send(client.request(3, {1}, names(dice.oneIn(2) ? topic : "made"))); break;
    case 1: client.send(client.request(20, {1}, names(dice.oneIn(4) ? topic : "made"))); break;
    case 2: client.send(client.request(42, {0}, names(client.groupId))); break;
    case 3: client.send(client.request(15, {4}, names(client.groupId))); break;
    case 4: client.send(client.request(69, {1, true}, names(client.groupId))); break;
    default: client.send("garbage");
    }
}

Scenario visited(Scenario scenario, std::int64_t seed, int acts)
{
    Timeline timeline(std::move(scenario));
    Visitors visitors(timeline);
    Dice dice(seed, "visitors");
    for (; acts > 0; --acts) {
        visitors.act(dice);
    }
    return timeline.snapshot();
}

} // namespace offsetlab::test
