#include "tests/core/support/seeded.h"

#include "core/files/quantities.h"
#include "core/views/copies.h"
#include "core/views/fate.h"
#include "core/views/sends.h"
#include "core/views/shares.h"
#include "core/views/status.h"

#include <cstdlib>
#include <sstream>
#include <stdexcept>

namespace offsetlab::test {
namespace {

template <typename Settings>
void print(std::ostream& out, const SettingsTable<Settings>& table, const Settings& settings)
{
    for (const Setting<Settings>& setting : table) {
        out << formatValue(setting, setting.get(settings)) << ' ';
    }
}

void print(std::ostream& out, const World& world, const Group& group)
{
    const GroupStatus status = groupStatus(world, group.id);
    out << '\n' << group.name << ' ' << nameOf(status.state) << ' ';
    print(out, consumerSettings(), group.settings);
    for (const auto& member : world.broker().coordinator(group.id).members()) {
        out << member.id << ' ' << member.expiry().count() << ' ' << member.assignment.size() << ' ';
    }
    for (const auto& [partition, offset] : group.pendingMoves) {
        out << "move " << number(partition.partition) << ' ' << number(offset) << ' ';
    }
    for (const PartitionStatus& row : status.partitions) {
        out << '\n' << number(row.committed.value_or(Offset{-1})) << ' ' << number(row.position.value_or(Offset{-1}));
        out << ' ' << row.outcome.processed << ' ' << row.outcome.duplicates << ' ' << row.outcome.lost;
        for (const FateRun& run : fates(world, group.id, row.partition, {Offset{0}, row.logEnd})) {
            out << ' ' << number(run.offsets.end) << ':' << indexOf(run.fate) << 'x' << run.timesProcessed;
        }
        for (const ShareMark& mark : shareMarks(world, group.id, row.partition, {Offset{0}, row.logEnd})) {
            out << ' ' << indexOf(mark.state) << '#' << mark.deliveries << '@' << number(mark.holder);
        }
    }
}

void print(std::ostream& out, const Copies& copies)
{
    out << '\n' << number(copies.leader.value_or(BrokerId{0})) << ' ' << number(copies.epoch) << ' ';
    out << number(copies.highWatermark);
    for (const Copy& copy : copies.copies) {
        out << ' ' << indexOf(copy.broker.state) << ':' << copy.broker.wait.count() << ':' << copy.isInSync;
        out << copy.isEligible << ':' << number(copy.offsets.end);
    }
}

} // namespace

void require(bool condition, std::string_view what)
{
    if (!condition) {
        throw std::runtime_error(std::string(what));
    }
}

QString firstFailure(std::int64_t count, const std::function<void(std::int64_t seed)>& property)
{
    const char* factor = std::getenv("OFFSETLAB_SEED_FACTOR");
    count *= std::max<std::int64_t>(parseInteger(factor != nullptr ? factor : "").value_or(1), 1);
    for (std::int64_t seed = 1; seed <= count; ++seed) {
        try {
            property(seed);
        } catch (const std::exception& failure) {
            return QStringLiteral("seed %1: %2").arg(seed).arg(failure.what());
        }
    }
    return {};
}

Player::Player(const Scenario& scenario)
    : m_world(scenario)
    , m_actions(scenario.actions.begin(), scenario.actions.end())
{
    std::ranges::stable_sort(m_actions, {}, [](const TimedAction& each) { return std::pair(each.at, each.after); });
}

void Player::advanceTo(Millis time, const EventSink& sink)
{
    for (; !m_actions.empty() && m_actions.front().at <= time; m_actions.pop_front()) {
        const TimedAction& next = m_actions.front();
        if (next.after) {
            m_world.advanceTo(next.at, sink);
        } else {
            m_world.approach(next.at, sink);
        }
        m_world.apply(next.action, sink);
    }
    m_world.advanceTo(time, sink);
}

void Player::perform(const Action& action, const EventSink& sink)
{
    m_world.apply(action, sink);
    m_world.advanceTo(m_world.now(), sink);
}

std::string fingerprint(const World& world)
{
    std::ostringstream out;
    out << world.now().count();
    for (const Topic& topic : world.broker().topics()) {
        print(out << '\n', topicSettings(), topic.settings);
        for (const PartitionLog& log : topic.partitions) {
            out << number(log.offsets().begin) << '-' << number(log.offsets().end) << ' ' << log.bytes() << ' ';
        }
    }
    for (const TopicId topic : world.topicIds()) {
        for (const TopicPartition partition : world.partitionsOf(topic)) {
            print(out, copiesOf(world, partition));
        }
    }
    for (const ProducerId producer : world.producerIds()) {
        const SendOutcome sent = sendOutcomeOf(world, producer);
        out << '\n' << sent.acknowledged << ' ' << sent.failed << ' ' << sent.acknowledgedLost << ' ';
        out << sent.writtenTwice << ' ' << sent.waiting << ' ' << sent.willLoseAck;
    }
    for (const Producer& producer : world.producers()) {
        print(out << '\n' << producer.nextDue().count() << ' ', producerSettings(), producer.settings());
    }
    for (const Group& group : world.groups()) {
        print(out, world, group);
    }
    for (const Consumer& consumer : world.consumers()) {
        const ConsumerStatus status = consumerStatus(world, consumer.identity.id);
        out << '\n' << indexOf(status.activity) << ' ' << indexOf(consumer.exit) << ' ' << status.held << ' ';
        out << (consumer.process ? consumer.process->nextDue() : never).count() << ' ';
        print(out, consumerSettings(), consumer.settings);
    }
    return out.str();
}

} // namespace offsetlab::test
