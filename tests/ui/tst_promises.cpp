#include "core/views/outlook.h"
#include "tests/core/support/random_scenario.h"
#include "tests/core/support/seeded.h"
#include "tests/runner/suite.h"
#include "ui/text/lag_text.h"
#include "ui/text/narrator.h"

#include <QRegularExpression>

// Reads the numbers out of what a class would be told, and holds them against what then happens.

using namespace offsetlab;
using namespace std::chrono_literals;

namespace {

/// An event, with what its group had processed before it.
struct Witnessed {
    Event event;
    std::map<TopicPartition, RangeSet> processed;
};

/// Everything that happens from a gesture on.
class Aftermath {
public:
    Aftermath(World world, GroupId group)
        : m_world(std::move(world))
        , m_group(group)
    {
    }

    const World& world() const { return m_world; }
    const std::vector<Witnessed>& events() const { return m_events; }

    void apply(const Action& action)
    {
        m_world.apply(action, sink());
        m_world.advanceTo(m_world.now(), sink());
    }

    void step() { m_world.advanceTo(m_world.nextDue(), sink()); }

    /// Further than any sentence looks ahead.
    Aftermath playedOut(bool startsTheGroup) const
    {
        Aftermath future = *this;
        const std::vector<ConsumerId>& consumers = m_world.group(m_group).consumers;
        const bool isDown =
            std::ranges::none_of(consumers, [this](ConsumerId id) { return m_world.consumer(id).process.has_value(); });
        for (const ConsumerId id : startsTheGroup&& isDown ? consumers : std::vector<ConsumerId>()) {
            future.m_world.apply(action::Start{m_world.consumer(id).identity.name}, future.sink());
        }
        while (future.m_world.nextDue() <= m_world.now() + 11min && future.m_events.size() < m_events.size() + 10'000) {
            future.step();
        }
        return future;
    }

    /// How many of these records the group processes after an event.
    std::int64_t processedAfter(std::size_t index, std::map<TopicPartition, RangeSet> records) const
    {
        std::int64_t count = 0;
        for (const Witnessed& each : std::span(m_events).subspan(index)) {
            const auto* run = std::get_if<event::Processed>(&each.event.body);
            if (run != nullptr && m_world.consumer(run->consumer).identity.group == m_group
                && records[run->partition].contains(run->offset)) {
                records[run->partition].remove(run->offset);
                ++count;
            }
        }
        return count;
    }

    std::int64_t replayedAfter(std::size_t index) const
    {
        std::map<TopicPartition, RangeSet> records;
        for (const BookmarkMove& move : std::get<event::BookmarkMoved>(m_events[index].event.body).moves) {
            records[move.partition] = m_events[index].processed.at(move.partition).within({move.to, farEnd});
        }
        return processedAfter(index, records);
    }

    template <typename Body>
    std::optional<std::size_t> first(const std::function<bool(const Body&)>& matches, std::size_t from = 0) const
    {
        for (std::size_t index = from; index < m_events.size(); ++index) {
            if (const auto* body = std::get_if<Body>(&m_events[index].event.body); body != nullptr && matches(*body)) {
                return index;
            }
        }
        return std::nullopt;
    }

private:
    EventSink sink()
    {
        return [this](Event&& event) {
            Witnessed& entry = m_events.emplace_back(Witnessed{std::move(event)});
            if (const auto* moved = std::get_if<event::BookmarkMoved>(&entry.event.body)) {
                for (const BookmarkMove& move : moved->moves) {
                    entry.processed[move.partition] = m_world.ledger().page(moved->group, move.partition).processed();
                }
            }
        };
    }

    World m_world;
    GroupId m_group;
    std::vector<Witnessed> m_events;
};

/// Counts each kind of promise that it has held against the future.
class PromiseChecker {
public:
    void trySeed(std::int64_t seed)
    {
        Random dice(seed, "promises");
        test::Player player(test::randomScenario(seed, {.actions = 12, .extras = seed % 2 == 0}));
        player.advanceTo(test::randomTime(60s, dice), [](const Event&) { });
        const World& world = player.world();
        const GroupId group = world.groupIds().at(dice.below(world.groupIds().size()));
        if (world.group(group).consumers.empty()) {
            return;
        }

        Aftermath run(world, group);
        checkForecast(run, group);
        const Action gesture = gestureOn(run, group, dice);
        if (const auto* drop = std::get_if<action::MoveBookmark>(&gesture)) {
            checkBubble(run, group, *drop);
        }
        std::size_t next = run.events().size();
        run.apply(gesture);
        for (const Millis end = run.world().now() + 10s; run.world().now() < end; run.step()) {
            for (; next < run.events().size(); ++next) {
                if (Narrator(run.world()).groupOf(run.events()[next].event) == group) {
                    checkBanner(run, next);
                }
            }
        }
    }

    int kept(const QString& kind) const { return m_kept.value(kind); }

private:
    static Action gestureOn(Aftermath& run, GroupId id, Random& dice)
    {
        const Group group = run.world().group(id);
        const auto nameOf = [&run](ConsumerId each) { return run.world().consumer(each).identity.name; };
        const std::string consumer = nameOf(group.consumers.at(dice.below(group.consumers.size())));
        const std::vector<TopicPartition> partitions = run.world().partitionsOf(id);
        const TopicPartition partition = partitions.at(dice.below(partitions.size()));
        const std::string topic = run.world().broker().topic(partition.topic).name;
        const OffsetRange log = run.world().broker().log(partition).offsets();
        switch (dice.below(7)) {
        case 0: return action::Crash{consumer};
        case 1: return action::Stop{consumer};
        case 2: return action::Freeze{consumer, 40s};
        case 3:
            for (const ConsumerId each : group.consumers) {
                run.apply(action::Stop{nameOf(each)});
            }
            return action::ResetOffsets{group.name, topic, std::nullopt, action::ResetOffsets::ToEarliest{}};
        default:
            return action::MoveBookmark{group.name, topic, partition.partition,
                                        log.begin + dice.below(log.size() / 2 + 1)};
        }
    }

    /// What the pattern's first group holds.
    static std::optional<QString> said(const QString& text, const char* pattern)
    {
        const QRegularExpressionMatch match = QRegularExpression(pattern).match(text);
        return match.hasMatch() ? std::optional(match.captured(1)) : std::nullopt;
    }

    void hold(const char* kind, const QString& text, bool cameTrue)
    {
        test::require(cameTrue, QString("%1 did not come true: %2").arg(kind, text).toStdString());
        ++m_kept[kind];
    }

    void checkForecast(const Aftermath& run, GroupId group)
    {
        const World& world = run.world();
        const QString text = LagText::outlook(outlooks(world).finish().at(group), world, group, {}).headline;
        const std::optional<QString> wait = said(text, "retention overtakes it in (.*)");
        if (!wait) {
            return;
        }
        World future = world;
        std::optional<Millis> at;
        const EventSink watch = [&](const Event& event) {
            const auto* expired = std::get_if<event::Expired>(&event.body);
            if (!at && expired != nullptr
                && (std::ranges::count(expired->unread, group, &event::Expired::Unread::group) > 0
                    || future.ledger().page(group, expired->partition).replayAsked().countWithin(expired->offsets)
                           > 0)) {
                at = event.at;
            }
        };
        while (!at && future.now() < world.now() + 6min) {
            future.advanceTo(future.nextDue(), watch);
        }
        hold("forecast", text, at && Words::duration(roundUp(*at - world.now(), 1s)) == wait);
    }

    void checkBubble(Aftermath run, GroupId group, const action::MoveBookmark& drop)
    {
        const TopicPartition partition{*run.world().findTopic(drop.topic), drop.partition};
        const QString text = Narrator(run.world()).preview(group, {partition, drop.offset}, {}).headline;
        const std::optional<QString> count = said(text, R"(replay (\d+) record)");
        if ((!count && !text.startsWith("Too late"))
            || run.world().group(group).settings.commit == CommitMode::ByHand) {
            return;
        }
        const auto isTheDrop = [&](const event::BookmarkMoved& it) {
            return it.group == group && it.moves.front().partition == partition;
        };
        run.apply(drop);
        while (!run.first<event::BookmarkMoved>(isTheDrop)) {
            run.step();
        }
        const auto moved = run.first<event::BookmarkMoved>(isTheDrop).value();
        const std::int64_t replayed = run.playedOut(true).replayedAfter(moved);
        hold("bubble", text, text.contains("while the move waits") || replayed == count.value_or("0").toLongLong());
    }

    void checkBanner(const Aftermath& run, std::size_t index)
    {
        const Event& event = run.events()[index].event;
        const QString text = Narrator(run.world()).tellAsNews(event, {}).whole();
        if (const auto count = said(text, R"(will (?:only )?replay (\d+) record|nothing will be replayed)")) {
            hold(text.contains("before it gets there") ? "overtaken replay" : "replay", text,
                 run.playedOut(true).replayedAfter(index) == count->toLongLong());
        }
        if (const auto* crashed = std::get_if<event::Crashed>(&event.body)) {
            checkCosts(run, index, text, crashed->costs);
            if (const auto time = said(text, R"(will not notice until ([\d:]+\.\d))")) {
                const std::string& name = run.world().consumer(crashed->consumer).identity.name;
                checkTime<event::MemberExpired>("noticing", run, index, *time,
                                                [&](const event::MemberExpired& it) { return it.clientId == name; });
            }
        } else if (const auto* stopped = std::get_if<event::Stopped>(&event.body)) {
            checkCosts(run, index, text, stopped->costs);
        } else if (const auto time = said(text, R"(At ([\d:]+\.\d), max.poll.interval.ms will)")) {
            const ConsumerId frozen = std::get<event::Frozen>(event.body).consumer;
            checkTime<event::PollIntervalExceeded>(
                "eviction", run, index, *time,
                [&](const event::PollIntervalExceeded& it) { return it.consumer == frozen; });
        }
    }

    template <typename Body>
    void checkTime(const char* kind, const Aftermath& run, std::size_t index, const QString& time,
                   const std::function<bool(const Body&)>& matches)
    {
        const Aftermath future = run.playedOut(false);
        const auto isThen = [&](const Witnessed& each) {
            const auto* body = std::get_if<Body>(&each.event.body);
            return body != nullptr && matches(*body) && Words::clock(each.event.at) == time;
        };
        hold(kind, time, std::ranges::any_of(std::span(future.events()).subspan(index), isThen));
    }

    void checkCosts(const Aftermath& run, std::size_t index, const QString& text, const std::vector<RestartCost>& costs)
    {
        const auto recordsOf = [&costs](RangeSet RestartCost::* kind) {
            std::map<TopicPartition, RangeSet> records;
            std::int64_t count = 0;
            for (const RestartCost& cost : costs) {
                count += (records[cost.partition] = cost.*kind).count();
            }
            return std::pair(records, count);
        };
        const auto numberIn = [](const QString& words) { return words.isEmpty() ? 1 : words.toLongLong(); };
        if (const auto lost = said(text, R"(so (?:those (\d+) are|that one is) lost)")) {
            const auto [records, count] = recordsOf(&RestartCost::losses);
            hold("loss", text, count == numberIn(*lost) && run.playedOut(true).processedAfter(index, records) == 0);
        }
        if (const auto again = said(text, R"(processes (?:those (\d+)|that one) again)")) {
            const auto [records, count] = recordsOf(&RestartCost::repeats);
            const std::int64_t deleted = said(text, R"(will delete (\d+))").value_or("0").toLongLong();
            const std::int64_t repeated = run.playedOut(true).processedAfter(index, records);
            hold(repeated == count - deleted ? "repeats" : "repeats, cut short", text,
                 count == numberIn(*again) && repeated <= count - deleted);
        }
    }

    QMap<QString, int> m_kept;
};

} // namespace

class PromisesTest : public QObject {
    Q_OBJECT

private slots:
    void whatIsPromisedHappens()
    {
        PromiseChecker checker;
        QCOMPARE(test::firstFailure(300, [&checker](std::int64_t seed) { checker.trySeed(seed); }), QString());
        for (const char* kind :
             {"forecast", "bubble", "replay", "overtaken replay", "noticing", "eviction", "loss", "repeats"}) {
            QVERIFY2(checker.kept(kind) > 0, kind);
        }
    }
};

OFFSETLAB_SUITE("promises", PromisesTest)

#include "tst_promises.moc"
