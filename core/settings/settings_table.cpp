#include "core/settings/settings_table.h"

#include "core/base/fields.h"
#include "core/settings/kafka_spelling.h"

#include <limits>
#include <span>

namespace offsetlab {
namespace {

// Kafka declares each of its numbers as a Java int or long.
constexpr std::int64_t javaInt = std::numeric_limits<std::int32_t>::max();
constexpr std::int64_t javaLong = std::numeric_limits<std::int64_t>::max();

template <typename Field>
SettingValue toValue(const SettingInfo& info, const Field& field)
{
    if constexpr (std::is_enum_v<Field>) {
        return std::string(info.choices.at(indexOf(field)));
    } else if constexpr (std::is_same_v<Field, AssignorList>) {
        return formatAssignors(field);
    } else if constexpr (std::is_same_v<Field, Millis>) {
        return std::int64_t{field.count()};
    } else {
        return field;
    }
}

template <typename Field>
void assign(const SettingInfo& info, Field& field, const SettingValue& value)
{
    if constexpr (std::is_enum_v<Field>) {
        const auto choice = std::ranges::find(info.choices, std::get<std::string>(value));
        field = static_cast<Field>(choice - info.choices.begin());
    } else if constexpr (std::is_same_v<Field, AssignorList>) {
        field = parseAssignors(std::get<std::string>(value)).value();
    } else if constexpr (std::is_same_v<Field, Millis>) {
        field = Millis{std::get<std::int64_t>(value)};
    } else {
        field = std::get<Field>(value);
    }
}

template <typename Owner, typename Field>
Owner ownerOf(Field Owner::*);

template <auto Member, typename Owner = decltype(ownerOf(Member))>
Setting<Owner> row(SettingInfo info)
{
    return {std::move(info), [](const SettingInfo& self, const Owner& owner) { return toValue(self, owner.*Member); },
            [](const SettingInfo& self, Owner& owner, const SettingValue& to) { assign(self, owner.*Member, to); }};
}

/// One of its choices carries a duration, so it stands for two fields.
Setting<ConsumerSettings> resetRow(SettingInfo info)
{
    return {std::move(info),
            [](const SettingInfo& self, const ConsumerSettings& owner) {
                return owner.autoOffsetReset == ResetPolicy::ByDuration
                           ? SettingValue(std::string(byDurationPrefix) + formatIsoDuration(owner.resetDuration))
                           : toValue(self, owner.autoOffsetReset);
            },
            [](const SettingInfo& self, ConsumerSettings& owner, const SettingValue& to) {
                const std::optional<Millis> duration = resetDurationOf(std::get<std::string>(to));
                owner.resetDuration = duration.value_or(Millis{0});
                if (duration) {
                    owner.autoOffsetReset = ResetPolicy::ByDuration;
                } else {
                    assign(self, owner.autoOffsetReset, to);
                }
            }};
}

/// Whatever stood at one client's default moves to the other's. It heads its table, so that what is given with it wins.
template <typename Owner, const SettingsTable<Owner>& (*Table)()>
Setting<Owner> clientRow(std::string_view help, Change change)
{
    Setting<Owner> setting =
        row<&Owner::client>({"client", SettingType::Choice, 0, 0, {"java", "librdkafka"}, change, help});
    setting.write = [](const SettingInfo& self, Owner& owner, const SettingValue& to) {
        const auto before = defaultsOf<Owner>(owner.client);
        assign(self, owner.client, to);
        const auto after = defaultsOf<Owner>(owner.client);
        for (const Setting<Owner>& other : std::span(Table()).subspan(1)) {
            if (other.get(owner) == other.get(before)) {
                other.set(owner, other.get(after));
            }
        }
    };
    return setting;
}

template <typename Owner, std::size_t FieldsWithoutRow = 0, typename... Rows>
SettingsTable<Owner> tableOf(const Rows&... rows)
{
    static_assert(hasFields<Owner, sizeof...(Rows) + FieldsWithoutRow>, "every setting needs a row");
    return {rows...};
}

std::vector<std::string_view> commitModeNames()
{
    std::vector<std::string_view> names;
    std::ranges::transform(commitModes(), std::back_inserter(names),
                           [](CommitMode mode) { return policyOf(mode).name; });
    return names;
}

bool isResetDuration(std::string_view text)
{
    return resetDurationOf(text).has_value();
}

bool isAssignorList(std::string_view text)
{
    return parseAssignors(text).has_value();
}

bool isInstanceId(std::string_view text)
{
    return text.empty() || isLegalTopicName(text);
}

bool isPartitionList(std::string_view text)
{
    return parsePartitions(text).has_value();
}

using enum SettingType;
using enum Change;

} // namespace

bool SettingInfo::accepts(const SettingValue& value) const
{
    switch (type) {
    case Count:
    case Bytes:
    case Time: {
        const auto* whole = std::get_if<std::int64_t>(&value);
        return whole != nullptr && *whole >= minimum && *whole <= maximum;
    }
    case Rate: {
        const auto* rate = std::get_if<double>(&value);
        return rate != nullptr && *rate >= static_cast<double>(minimum) && *rate <= static_cast<double>(maximum);
    }
    case Choice: {
        const auto* choice = std::get_if<std::string>(&value);
        return choice != nullptr
               && (std::ranges::find(choices, *choice) != choices.end() || (allows != nullptr && allows(*choice)));
    }
    case Flag: return std::holds_alternative<bool>(value);
    case Text:
        return std::holds_alternative<std::string>(value)
               && (allows == nullptr || allows(std::get<std::string>(value)));
    case TextList: return std::holds_alternative<std::vector<std::string>>(value);
    }
    return false;
}

std::vector<std::string_view> settingsRejectedFor(const ConsumerSettings& settings)
{
    if (settings.isShare) {
        return {"client",
                "commit",
                "auto.offset.reset",
                "isolation.level",
                "group.instance.id",
                "static",
                "group.protocol",
                "group.remote.assignor",
                "partition.assignment.strategy",
                "session.timeout.ms",
                "heartbeat.interval.ms",
                "workers",
                "assign",
                "offsets_in_database",
                "commit_on_revoke",
                "retry_delay",
                "on_close"};
    }
    if (settings.protocol == GroupProtocol::Classic) {
        return {"group.remote.assignor"};
    }
    return {"session.timeout.ms", "heartbeat.interval.ms", "partition.assignment.strategy"};
}

ConsumerSettings runnableIn(GroupType type, ConsumerSettings settings)
{
    settings.isShare = type == GroupType::Share;
    if (settings.isShare) {
        for (const std::string_view name : settingsRejectedFor(settings)) {
            const Setting<ConsumerSettings>* setting = findSetting(consumerSettings(), name);
            setting->set(settings, setting->get({}));
        }
        settings.commit = CommitMode::Never;
    }
    return settings;
}

// clang-format off: one setting to two lines reads as a table

const SettingsTable<RunSettings>& runSettings()
{
    using S = RunSettings;
    static const auto table = tableOf<S>(
        row<&S::title>({"title", Text, 0, 0, {}, Never,
            "Names the scene in the window."}),
        row<&S::description>({"description", Text, 0, 0, {}, Never,
            "What the banner says until something happens."}),
        row<&S::seed>({"seed", Count, 0, javaLong, {}, Never,
            "Decides every random draw: the same seed gives the same run."}),
        row<&S::tick>({"tick", Time, 1, 3'600'000, {}, Never,
            "One step of the clock. It never changes the outcome."}),
        row<&S::duration>({"duration", Time, 0, longestRun.count(), {}, Never,
            "Where a run without a window stops. The window plays on."}),
        row<&S::view>({"view", Choice, 0, 0, {stageViewNames.begin(), stageViewNames.end()}, Never,
            "The view in which the scene opens. With auto, its size chooses."}));
    return table;
}

const SettingsTable<BrokerSettings>& brokerSettings()
{
    using S = BrokerSettings;
    // topicDefaults has the rows of a topic.
    static const auto table = tableOf<S, 1>(
        row<&S::initialRebalanceDelay>({"group.initial.rebalance.delay.ms", Time, 0, javaInt, {}, Never,
            "How long an empty group waits for more members before it assigns partitions."}),
        row<&S::retentionCheckInterval>({"log.retention.check.interval.ms", Time, 1, longestRun.count(), {}, Never,
            "How often the broker looks for segments to delete."}),
        row<&S::count>({"count", Count, 0, mostBrokers, {}, Never,
            "How many brokers there are. With 0, as many as the largest replication.factor."}),
        row<&S::cleanerBackoff>({"log.cleaner.backoff.ms", Time, 0, javaLong, {}, Never,
            "How often the cleaner looks for logs to compact."}),
        row<&S::offsetsRetentionMinutes>({"offsets.retention.minutes", Count, 1, javaInt, {}, Never,
            "How long bookmarks last: from when a classic group empties, or else from each commit once"
                            " nobody reads the topic."}),
        row<&S::offsetsRetentionCheckInterval>({"offsets.retention.check.interval.ms", Time, 1, javaLong, {}, Never,
            "How often the broker looks for bookmarks that have expired."}),
        row<&S::offsetsSegmentBytes>({"offsets.topic.segment.bytes", Bytes, 1, javaInt, {}, Never,
            "The size of a segment of __consumer_offsets. Only closed segments are compacted."}),
        row<&S::consumerSessionTimeout>({"group.consumer.session.timeout.ms", Time, 1, javaInt, {}, Never,
            "The session timeout of every member that has group.protocol = consumer."}),
        row<&S::consumerHeartbeatInterval>({"group.consumer.heartbeat.interval.ms", Time, 1, javaInt, {}, Never,
            "The time between heartbeats of those members, whose replies carry their partitions."}),
        row<&S::consumerAssignmentInterval>({"group.consumer.assignment.interval.ms", Time, 0, 15'000, {}, Never,
            "The least time between two assignments that the broker works out for such a group."}),
        row<&S::createsTopics>({"auto.create.topics.enable", Flag, 0, 0, {}, Never,
            "A client that asks for a deleted topic brings it back, with the broker's defaults."}),
        row<&S::replicaLagTime>({"replica.lag.time.max.ms", Time, 1, javaLong, {}, Never,
            "A follower that has not caught up for this long leaves the in-sync set. The leader looks every half of it."}),
        row<&S::sessionTimeout>({"broker.session.timeout.ms", Time, 1, javaInt, {}, Never,
            "How long the controller waits for a heartbeat before it fences a broker and elects other leaders."}),
        row<&S::heartbeatInterval>({"broker.heartbeat.interval.ms", Time, 1, javaInt, {}, Never,
            "The time between a broker's heartbeats to the controller."}),
        row<&S::returnsLeaders>({"auto.leader.rebalance.enable", Flag, 0, 0, {}, Never,
            "A partition goes back to its first replica at a check that finds that in sync."}),
        row<&S::imbalanceCheckSeconds>({"leader.imbalance.check.interval.seconds", Count, 1, javaLong, {}, Never,
            "The time between those checks."}),
        row<&S::offsetsReplicationFactor>({"offsets.topic.replication.factor", Count, 1, 32'767, {}, Never,
            "The copies of __consumer_offsets. With fewer brokers, each has one."}),
        row<&S::offsetsCommitTimeout>({"offsets.commit.timeout.ms", Time, 1, javaInt, {}, Never,
            "How long a commit waits for the in-sync copies of __consumer_offsets before it is refused."}));
    return table;
}

const SettingsTable<TopicSettings>& topicSettings()
{
    using S = TopicSettings;
    static const auto table = tableOf<S>(
        row<&S::partitions>({"partitions", Count, 1, mostPartitions, {}, Never,
            "How many logs the topic is split into."}),
        row<&S::retentionTime>({"retention.ms", Time, -1, javaLong, {}, AtOnce,
            "A segment is deleted once its newest record is older than this; -1 for no limit."}),
        row<&S::retentionBytes>({"retention.bytes", Bytes, -1, javaLong, {}, AtOnce,
            "A segment is deleted once the partition holds this much without it; -1 for no limit."}),
        row<&S::segmentTime>({"segment.ms", Time, 1, javaLong, {}, AtOnce,
            "A record starts a new segment if the current one began longer ago than this."}),
        row<&S::segmentBytes>({"segment.bytes", Bytes, 1, javaInt, {}, AtOnce,
            "A record starts a new segment if the current one would grow past this."}),
        row<&S::cleanupPolicy>({"cleanup.policy", Choice, 0, 0, {"delete", "compact", "compact,delete"}, AtOnce,
            "Delete old segments, keep the newest record of each key, or both.", spellCleanupPolicy}),
        row<&S::minCleanableDirtyRatio>({"min.cleanable.dirty.ratio", Rate, 0, 1, {}, AtOnce,
            "Compaction starts once more than this share of the closed segments is new to it."}),
        row<&S::deleteRetention>({"delete.retention.ms", Time, 0, javaLong, {}, AtOnce,
            "How long a tombstone stays after compaction first meets it."}),
        row<&S::minCompactionLag>({"min.compaction.lag.ms", Time, 0, javaLong, {}, AtOnce,
            "Compaction leaves alone any segment with a record younger than this."}),
        row<&S::maxCompactionLag>({"max.compaction.lag.ms", Time, 1, javaLong, {}, AtOnce,
            "A closed segment this old is compacted whatever the dirty ratio. Only a new record closes one."}),
        row<&S::timestampType>({"message.timestamp.type", Choice, 0, 0, {"CreateTime", "LogAppendTime"}, AtOnce,
            "Whose clock stamps a record: the producer's or the broker's. Retention goes by the stamp.",
            spellTimestampType}),
        row<&S::mostAhead>({"message.timestamp.after.max.ms", Time, 0, javaLong, {}, AtOnce,
            "Under CreateTime, a record stamped further ahead than this is refused."}),
        row<&S::mostBehind>({"message.timestamp.before.max.ms", Time, 0, javaLong, {}, AtOnce,
            "Under CreateTime, a record stamped further back than this is refused."}),
        row<&S::replicationFactor>({"replication.factor", Count, 1, mostReplicas, {}, Never,
            "How many brokers keep a copy of each partition."}),
        row<&S::minInSync>({"min.insync.replicas", Count, 1, javaInt, {}, AtOnce,
            "With fewer copies in sync, acks = all is refused and the high watermark stands still."}),
        row<&S::electsUnclean>({"unclean.leader.election.enable", Flag, 0, 0, {}, AtOnce,
            "With no copy in sync left, one that is behind may lead. What it lacks is lost."}));
    return table;
}

const SettingsTable<ProducerSettings>& producerSettings()
{
    using S = ProducerSettings;
    static const auto table = tableOf<S>(
        clientRow<S, producerSettings>("The client library, which decides the other defaults and the key's hash.", AtOnce),
        row<&S::rate>({"rate", Rate, 0, 100'000, {}, AtOnce,
            "Records a second, evenly spaced; may be fractional."}),
        row<&S::keys>({"keys", TextList, 0, 0, {}, AtOnce,
            "Each record draws its key from these at random; repeat one to make it hot."}),
        row<&S::values>({"values", TextList, 0, 0, {}, AtOnce,
            "Each key cycles through these values in order."}),
        row<&S::size>({"size", Bytes, 1, 1'048'576, {}, AtOnce,
            "What one record takes on disk, after any compression."}),
        row<&S::partitioner>({"partitioner", Choice, 0, 0, {"default", "round-robin", "murmur2_random", "consistent_random"}, AtOnce,
            "Java's default hashes the key with murmur2, and librdkafka's (consistent_random) with CRC-32."
                            " Round robin ignores keys."}),
        row<&S::ignoreKeys>({"partitioner.ignore.keys", Flag, 0, 0, {}, AtOnce,
                            "The default partitioner treats every record as one without a key."}),
        row<&S::batchSize>({"batch.size", Bytes, 0, javaInt, {}, AtOnce,
            "The most in one batch, and how much goes to one partition before Java's records without a key move on."}),
        row<&S::clockSkew>({"skew", Time, -longestRun.count(), longestRun.count(), {}, AtOnce,
            "How far its records' timestamps are ahead of the broker's clock; negative for behind."}),
        row<&S::acks>({"acks", Choice, 0, 0, {"0", "1", "all"}, AtOnce,
            "Who must have a record before the producer is told: nobody, the leader, or every copy in sync.", spellAcks}),
        row<&S::wantsIdempotence>({"enable.idempotence", Flag, 0, 0, {}, AtOnce,
            "Numbers each batch, so that a retry is written once and in order. It needs acks = all and retries."}),
        row<&S::retries>({"retries", Count, 0, javaInt, {}, AtOnce,
            "How often a batch is sent again after an error or a missing reply."}),
        row<&S::retryBackoff>({"retry.backoff.ms", Time, 0, javaLong, {}, AtOnce,
            "The wait before the first retry. It doubles with each further one."}),
        row<&S::longestRetryBackoff>({"retry.backoff.max.ms", Time, 0, javaLong, {}, AtOnce,
            "The longest wait before a retry."}),
        row<&S::requestTimeout>({"request.timeout.ms", Time, 0, javaInt, {}, AtOnce,
            "How long a request waits for its reply."}),
        row<&S::deliveryTimeout>({"delivery.timeout.ms", Time, 0, javaInt, {}, AtOnce,
            "A batch that is not acknowledged in this time fails, though it may have been written."}),
        row<&S::mostInFlight>({"max.in.flight.requests.per.connection", Count, 1, javaInt, {}, AtOnce,
            "How many requests may wait for one broker. Above 1, a retry without idempotence can change the order."}),
        row<&S::linger>({"linger.ms", Time, 0, javaLong, {}, AtOnce,
            "How long a batch waits to fill. Up to 5 ms counts as no time."}),
        row<&S::resends>({"resend", Flag, 0, 0, {}, AtOnce,
            "The application sends a record once more if the send fails. Idempotence takes that for a new one."}));
    return table;
}

const SettingsTable<GroupSettings>& groupSettings()
{
    using S = GroupSettings;
    static const auto table = tableOf<S>(
        row<&S::consumers>({"consumers", Count, 0, mostConsumersInGroup, {}, Never,
            "How many consumers the group has, named NAME-1, NAME-2 and so on."}),
        row<&S::running>({"running", Flag, 0, 0, {}, Never,
            "Whether they are running when the scene starts."}),
        row<&S::type>({"type", Choice, 0, 0, {"consumer", "share"}, Never,
            "A share group is a queue: it has no bookmark, and its members share partitions record by record."}),
        row<&S::shareReset>({"share.auto.offset.reset", Choice, 0, 0, {"earliest", "latest"}, Never,
            "Where a share group begins in a partition that it has never read."}),
        row<&S::lockDuration>({"share.record.lock.duration.ms", Time, 1000, javaInt, {}, Never,
            "How long a share consumer may hold a record before another can have it."}),
        row<&S::deliveryLimit>({"share.delivery.count.limit", Count, 2, 25, {}, Never,
            "A record that has been delivered this often without being accepted is archived."}),
        row<&S::mostLocks>({"share.partition.max.record.locks", Count, 1, 10'000, {}, Never,
            "How far beyond the start offset records are handed out."}),
        row<&S::shareSessionTimeout>({"share.session.timeout.ms", Time, 1, javaInt, {}, Never,
            "How long the broker waits for a share consumer's heartbeat before it gives the member up."}),
        row<&S::shareHeartbeatInterval>({"share.heartbeat.interval.ms", Time, 1, javaInt, {}, Never,
            "The time between those heartbeats, whose replies carry the member's partitions."}));
    return table;
}

const SettingsTable<ConsumerSettings>& consumerSettings()
{
    using S = ConsumerSettings;
    // resetDuration is part of auto.offset.reset, and isShare comes from the group.
    static const auto table = tableOf<S, 2>(
        clientRow<S, consumerSettings>("The client library, which decides the other defaults.", ByRestart),
        row<&S::processing>({"processing", Time, 0, javaInt, {}, AtOnce,
            "Time to handle one record. Its effect counts when the time is up."}),
        row<&S::commit>({"commit", Choice, 0, 0, commitModeNames(), ByRestart,
            "When the application commits. Java's default is auto, and librdkafka's is auto-timer."}),
        resetRow({"auto.offset.reset", Choice, 0, 0, {"earliest", "latest", "none"}, ByRestart,
            "Where to read when there is no commit, or the offset is outside the log.",
            spellResetPolicy, "by_duration:PT30S", isResetDuration}),
        row<&S::autoCommitInterval>({"auto.commit.interval.ms", Time, 0, javaInt, {}, ByRestart,
            "The least time between auto-commits: inside poll, or by the timer of auto-timer."}),
        row<&S::maxPollRecords>({"max.poll.records", Count, 1, javaInt, {}, ByRestart,
            "The most records that one poll returns. librdkafka has no such setting."}),
        row<&S::maxPartitionFetchBytes>({"max.partition.fetch.bytes", Bytes, 0, javaInt, {}, ByRestart,
            "How much of a partition is fetched ahead into memory; always at least one record."}),
        row<&S::maxPollInterval>({"max.poll.interval.ms", Time, 1, javaInt, {}, ByRestart,
            "A consumer that does not poll for this long leaves its group."}),
        row<&S::sessionTimeout>({"session.timeout.ms", Time, 6'000, 1'800'000, {}, ByRestart,
            "How long the broker waits for a heartbeat before it gives a member up."}),
        row<&S::heartbeatInterval>({"heartbeat.interval.ms", Time, 1, javaInt, {}, ByRestart,
            "Time between heartbeats, whose replies announce a rebalance; less than the session timeout."}),
        row<&S::metadataMaxAge>({"metadata.max.age.ms", Time, 0, javaLong, {}, ByRestart,
            "How often the group's leader looks for added partitions, and a pattern for new topics."}),
        row<&S::commitOnRevoke>({"commit_on_revoke", Flag, 0, 0, {}, AtOnce,
            "A rebalance listener commits what is processed before a partition is given up."}),
        row<&S::workers>({"workers", Count, 0, 64, {}, ByRestart,
            "Above 0, the poll loop hands records to that many threads and polls on."}),
        row<&S::jitter>({"jitter", Time, 0, javaInt, {}, AtOnce,
            "Each record takes up to this much longer, so that workers finish out of order."}),
        row<&S::onError>({"on_error", Choice, 0, 0, {"skip", "retry", "close", "crash"}, AtOnce,
            "What the application does when its handler fails on a poison record."}),
        row<&S::idempotent>({"idempotent", Flag, 0, 0, {}, AtOnce,
            "The handler notes each record in its own database, and does nothing for one that it has seen."}),
        row<&S::bug>({"bug", Flag, 0, 0, {}, AtOnce,
            "The handler gives wrong results. They stay wrong until they are replayed without the bug."}),
        row<&S::effect>({"effect", Text, 0, 0, {}, AtOnce,
            "What the handler does with a record, as a verb for the output list: emailed, charged."}),
        row<&S::output>({"output", Text, 0, 0, {}, ByRestart,
            "A topic that gets one record for each one processed. If the group reads it too, they go round."}),
        row<&S::isStatic>({"static", Flag, 0, 0, {}, ByRestart,
            "Each consumer has its own name as group.instance.id, and keeps its partitions over a restart."}),
        row<&S::instanceId>({"group.instance.id", Text, 0, 0, {}, ByRestart,
                            "Makes a consumer a static member under this id. Two with one id fence each other.",
                            nullptr, {}, isInstanceId}),
        row<&S::isolation>({"isolation.level", Choice, 0, 0, {"read_uncommitted", "read_committed"}, ByRestart,
            "With read_committed, it skips aborted records and waits behind open transactions."
                            " That is librdkafka's default, but not Java's."}),
        row<&S::protocol>({"group.protocol", Choice, 0, 0, {"classic", "consumer"}, ByRestart,
            "With consumer (KIP-848), the broker assigns partitions and sets session and heartbeat."}),
        row<&S::assignors>({"partition.assignment.strategy", Choice, 0, 0,
                           {"range", "round-robin", "sticky", "cooperative-sticky"}, ByRestart,
            "How a classic group shares out partitions. Only cooperative-sticky alone reads on"
                            " meanwhile. librdkafka's default is range,round-robin.",
                           spellAssignors, "cooperative-sticky,range", isAssignorList}),
        row<&S::remoteAssignor>({"group.remote.assignor", Choice, 0, 0, {"uniform", "range"}, ByRestart,
            "How the broker shares out partitions under group.protocol = consumer."}),
        row<&S::transactionTimeout>({"transaction.timeout.ms", Time, 1, 900'000, {}, ByRestart,
            "The broker aborts a transaction that has been open for longer than this."}),
        row<&S::assign>({"assign", Choice, 0, 0, {"no", "all"}, ByRestart,
            "It takes these partitions of its topics with assign(). It joins no group, but commits as the group.",
            spellPartitions, "0,2", isPartitionList}),
        row<&S::onClose>({"on_close", Choice, 0, 0, {"default", "leave-group", "remain-in-group"}, AtOnce,
            "Whether closing tells the coordinator. By default all but a static member do. Kafka Streams remains."}),
        row<&S::offsetsInDatabase>({"offsets_in_database", Flag, 0, 0, {}, ByRestart,
            "It stores its offset with each effect, and seeks there on assignment, whatever Kafka has."}),
        row<&S::retryTopics>({"retry_topics", TextList, 0, 0, {}, ByRestart,
            "A record that fails is written to the next of these topics, and the consumer goes on."}),
        row<&S::retryDelay>({"retry_delay", Time, 0, javaInt, {}, AtOnce,
            "A retry topic's partition is paused until its next record is this old."}),
        row<&S::deadLetterTopic>({"dead_letter_topic", Text, 0, 0, {}, ByRestart,
            "Where a record goes that has failed with no retry topic left. Without one, on_error decides."}),
        row<&S::pauseAbove>({"pause_above", Count, 1, 10'000, {}, AtOnce,
            "Back-pressure: while this many records wait for its workers, the loop polls with all paused."}),
        row<&S::requestTimeout>({"request.timeout.ms", Time, 0, javaInt, {}, ByRestart,
            "How long a commit waits for a reply that is late or lost."}),
        row<&S::mayCreateTopics>({"allow.auto.create.topics", Flag, 0, 0, {}, ByRestart,
            "Subscribing to a deleted topic brings it back, if the broker allows that too."}),
        row<&S::acknowledgement>({"share.acknowledgement.mode", Choice, 0, 0, {"implicit", "explicit"}, ByRestart,
            "A share consumer's next poll accepts its whole batch, or it accepts, releases or rejects each record."}),
        row<&S::acquireMode>({"share.acquire.mode", Choice, 0, 0, {"batch_optimized", "record_limit"}, ByRestart,
            "Whether records that were first delivered together come again together, even past max.poll.records."}));
    return table;
}

// clang-format on

} // namespace offsetlab
