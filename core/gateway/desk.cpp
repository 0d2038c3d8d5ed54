#include "core/gateway/desk.h"

#include "core/scenario/editing.h"
#include "core/views/prospect.h"

namespace offsetlab::gateway {

namespace {

constexpr std::int64_t roomForNotes = 1'000'000;
/// Each action costs a copy of the world and of the scenario.
constexpr std::int64_t mostAttemptsInRequest = mostPartitions;
constexpr std::size_t mostActions = 4000;
constexpr std::size_t mostIssuedIds = 1024;
constexpr std::size_t longestGroupId = 249;

} // namespace

Desk::Desk(Timeline& timeline, std::uint64_t salt)
    : m_timeline(timeline)
    , m_salt(salt)
    , m_dice(static_cast<std::int64_t>(salt), "gateway")
    // Clear of the simulated producers, and in all likelihood of those in a journal that is being added to.
    , m_nextProducer(1'000'000 + m_dice.below(1'000'000'000))
{
}

CallReply Desk::send(const Call& call)
{
    objectUnless(m_timeline.scenario().journal.bytes() < mostJournalBytes, Complaint::Reason::StoreFull);
    return m_timeline.receive(call);
}

void Desk::note(const Call& call)
{
    if (m_timeline.scenario().journal.bytes() < mostJournalBytes + largestExpansion + roomForNotes) {
        m_timeline.receive(call);
    }
}

void Desk::complain(const Complaint& complaint)
{
    note(complaint);
    complaints.push_back(complaint);
}

void Desk::setStartDate(Millis date)
{
    startDate = date;
    hasOlderDates = !m_timeline.scenario().journal.empty();
}

std::optional<Refusal> Desk::attempt(const Action& action)
{
    objectUnless(++m_attempts <= mostAttemptsInRequest, Complaint::Reason::AsksTooMuch);
    objectUnless(m_timeline.actions().size() < mostActions, Complaint::Reason::StoreFull);
    std::optional<Refusal> refusal = refusalOf(world(), action);
    if (!refusal) {
        m_timeline.perform(action);
    }
    return refusal;
}

std::optional<TopicId> Desk::topicNamed(std::string_view name) const
{
    const std::optional<TopicId> topic = world().findTopic(name);
    return topic && !cluster().topic(*topic).isDeleted ? topic : std::nullopt;
}

std::optional<TopicPartition> Desk::partitionNamed(std::string_view topic, std::int32_t index) const
{
    const std::optional<TopicId> id = topicNamed(topic);
    return id && index >= 0 && index < cluster().topic(*id).partitionCount()
               ? std::optional(TopicPartition{*id, PartitionId{index}})
               : std::nullopt;
}

tl::expected<TopicPartition, Error> Desk::ledBy(const Peer& peer, std::string_view topic, std::int32_t index,
                                                std::int32_t epoch) const
{
    const std::optional<TopicPartition> partition = partitionNamed(topic, index);
    if (!partition) {
        return tl::make_unexpected(Error::UnknownTopicOrPartition);
    }
    const ReplicaSet& replicas = cluster().replicas(*partition);
    if (!replicas.isLed() || replicas.leader() != peer.broker) {
        return tl::make_unexpected(Error::NotLeaderOrFollower);
    }
    if (epoch >= 0 && epoch != number(replicas.epoch())) {
        return tl::make_unexpected(epoch < number(replicas.epoch()) ? Error::FencedLeaderEpoch
                                                                    : Error::UnknownLeaderEpoch);
    }
    return *partition;
}

std::vector<TopicId> Desk::topicsNamed(const std::vector<std::string>& names) const
{
    return world().topicsOf({names});
}

Uuid Desk::uuidOf(TopicId topic) const
{
    const auto life = static_cast<std::uint64_t>(cluster().topic(topic).life);
    // In Base64, Kafka's never begin with a dash.
    return {m_salt >> 1U, ((life + 1) << 32U) | indexOf(topic)};
}

std::optional<TopicId> Desk::topicWith(Uuid id) const
{
    const std::size_t index = id.low & 0xffff'ffffU;
    const auto topic = idAt<TopicId>(index);
    return index < cluster().topics().size() && uuidOf(topic) == id && cluster().topic(topic).partitionCount() > 0
               ? std::optional(topic)
               : std::nullopt;
}

std::map<TopicId, std::vector<PartitionId>> Desk::byTopic(const std::vector<TopicPartition>& partitions) const
{
    std::map<TopicId, std::vector<PartitionId>> topics;
    for (const TopicPartition each : partitions) {
        if (cluster().has(each)) {
            topics[each.topic].push_back(each.partition);
        }
    }
    return topics;
}

std::optional<BrokerId> Desk::coordinatorOf(const std::string& group) const
{
    // Asking after a group must not put it on the stage.
    const std::optional<GroupId> id = world().findGroup(group);
    return id ? cluster().coordinatorOf(*id) : cluster().firstUp(number(OffsetsTopic::partitionFor(legible(group))));
}

tl::expected<GroupId, Error> Desk::groupAt(const Peer& peer, const std::string& name) const
{
    const std::optional<GroupId> group = world().findGroup(name);
    if (!group || world().group(*group).settings.isShare) {
        return tl::make_unexpected(Error::GroupIdNotFound);
    }
    if (cluster().coordinatorOf(*group) != peer.broker || !cluster().coordinator(*group).isAvailable()) {
        return tl::make_unexpected(Error::NotCoordinator);
    }
    return *group;
}

tl::expected<GroupId, Error> Desk::ensureGroup(const Peer& peer, const std::string& name, std::vector<TopicId> topics)
{
    if (!world().findGroup(name)) {
        if (checkName(Scope::Group, name) || name.size() > longestGroupId || legible(name) != name) {
            return tl::make_unexpected(Error::InvalidGroupId);
        }
        // A group needs a place on the stage, even before its topic is there.
        if (topics.empty()) {
            topics = world().topicIds();
            topics.resize(std::min<std::size_t>(topics.size(), 1));
        }
        GroupSpec spec{.name = name, .settings = {.consumers = 0}};
        for (const TopicId topic : topics) {
            spec.topics.push_back(cluster().topic(topic).name);
        }
        if (const std::optional<Refusal> refusal = attempt(action::AddGroup{spec})) {
            return tl::make_unexpected(refusal->reason == Refusal::Reason::NoTopic ? Error::CoordinatorNotAvailable
                                                                                   : Error::GroupMaxSizeReached);
        }
    }
    return groupAt(peer, name);
}

MemberId Desk::issueMemberId(const std::string& stem)
{
    if (m_issued.size() == mostIssuedIds) {
        m_issued.pop_front();
    }
    return m_issued.emplace_back(GroupMetadata::memberIdFrom(stem, m_dice));
}

const MemberNotes* Desk::notesOf(const MemberId& member) const
{
    const auto found = m_notes.find(member);
    return found == m_notes.end() ? nullptr : &found->second;
}

void Desk::keepNotes(const MemberId& member, MemberNotes notes)
{
    if (m_notes.insert_or_assign(member, std::move(notes)).second) {
        std::erase_if(m_notes, [this](const auto& each) {
            const GroupId group = each.second.group;
            return indexOf(group) >= world().groups().size()
                   || cluster().coordinator(group).member(each.first) == nullptr;
        });
    }
}

} // namespace offsetlab::gateway
