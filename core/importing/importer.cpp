#include "core/importing/importer.h"

#include "core/importing/description.h"
#include "core/importing/properties.h"
#include "core/scenario/editing.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

namespace offsetlab {

namespace {

/// So that a flag can be dragged back.
constexpr std::int64_t recordsBeforeBookmarks = 10;

tl::unexpected<ImportFault> faultOf(std::string message, bool Consent::* remedy = nullptr)
{
    return tl::make_unexpected(ImportFault{{std::move(message)}, remedy});
}

std::string located(const Paste& paste, const Diagnostic& fault)
{
    return fault.line == 0 ? fmt::format("{}: {}", paste.name, fault.message)
                           : fmt::format("{}:{}: {}", paste.name, fault.line, fault.message);
}

class Importer {
public:
    explicit Importer(Consent consent)
        : m_consent(consent)
    {
    }

    tl::expected<void, ImportFault> read(const Paste& paste)
    {
        if (paste.text.size() > largestPaste) {
            return faultOf(located(paste, {0, fmt::format("it can have {} bytes at most", largestPaste)}));
        }
        if (!hasDescription(paste.text)) {
            return readSettings(paste);
        }
        const Paste settings{paste.name, propertiesAmong(paste.text)};
        const auto outcome = readTables(paste);
        return outcome && !settings.text.empty() ? readSettings(settings) : outcome;
    }

    tl::expected<Imported, ImportFault> finish()
    {
        std::erase_if(m_groups, [](const DescribedGroup& each) { return each.rows.empty(); });
        if (m_groups.empty()) {
            return faultOf("there is no row from kafka-consumer-groups --describe here; paste its table, with the line "
                           "of headings");
        }
        if (!m_unsupported.empty() && !m_consent.toLeaveOutSettings) {
            return tl::make_unexpected(ImportFault{m_unsupported, &Consent::toLeaveOutSettings});
        }
        std::ranges::for_each(m_unsupported, [this](const std::string& each) { note("Left out: {}.", each); });
        return checkGroupIds()
            .and_then([this] { return combineSettings(); })
            .and_then([this] { return placeLogs(); })
            .and_then([this] { return populate(); });
    }

private:
    template <typename... Values>
    void note(fmt::format_string<Values...> pattern, Values&&... values)
    {
        m_notes.push_back(fmt::format(pattern, std::forward<Values>(values)...));
    }

    tl::expected<void, ImportFault> readTables(const Paste& paste)
    {
        auto groups = readDescription(paste.text);
        if (!groups) {
            return faultOf(located(paste, groups.error()));
        }
        for (DescribedGroup& group : *groups) {
            if (group.name.empty()) {
                group.name = fmt::format("group-{}", m_groups.size() + 1);
                note("Nothing in {} names its group, so that is assumed to be {}.", paste.name, group.name);
            }
            std::erase_if(m_groups, [&group](const DescribedGroup& each) { return each.name == group.name; });
            m_groups.push_back(std::move(group));
        }
        return {};
    }

    tl::expected<void, ImportFault> readSettings(const Paste& paste)
    {
        auto settings = readProperties(paste.text);
        if (!settings) {
            return faultOf(located(paste, settings.error()));
        }
        std::ranges::transform(settings->unsupported, std::back_inserter(m_unsupported),
                               std::bind_front(located, paste));
        std::vector<std::string> keys;
        for (const auto& [role, properties] : settings->applied) {
            std::ranges::transform(properties, std::back_inserter(keys), &Property::key);
        }
        if (keys.empty()) {
            note("No setting in {} changes anything here.", paste.name);
        } else {
            note("From {}: {}. Its addresses, serialisers and security change nothing, and are not kept.", paste.name,
                 fmt::format("{}", fmt::join(keys, ", ")));
        }
        m_settings.push_back(*std::move(settings));
        return {};
    }

    /// Groups are described one after another, so the ends that they give for one partition may differ.
    void findEnds()
    {
        for (const DescribedGroup& group : m_groups) {
            for (const auto& [place, row] : group.rows) {
                std::vector<std::optional<Offset>>& ends = m_ends[place.first];
                ends.resize(std::max(ends.size(), indexOf(place.second) + 1));
                ends[indexOf(place.second)] =
                    std::max(ends[indexOf(place.second)], row.logEnd ? row.logEnd : row.committed.value_or(Offset{0}));
            }
        }
    }

    /// With each lag a `factor`th of what it was, but never none where there was some.
    Offset scaled(Offset committed, Offset end) const
    {
        return committed >= end ? committed : end - (end - committed + m_factor - 1) / m_factor;
    }

    std::vector<OffsetRange> logsOf(const std::string& topic) const
    {
        std::vector<OffsetRange> logs;
        for (const std::optional<Offset> known : m_ends.at(topic)) {
            const Offset end = known.value_or(Offset{0});
            Offset start = end;
            for (const DescribedGroup& group : m_groups) {
                if (const auto row = group.rows.find({topic, idAt<PartitionId>(logs.size())});
                    row != group.rows.end()) {
                    start = std::min(start, scaled(row->second.committed.value_or(end), end));
                }
            }
            logs.push_back({std::max(start - recordsBeforeBookmarks, Offset{0}), end});
        }
        return logs;
    }

    std::int64_t recordsNeeded() const
    {
        return std::transform_reduce(m_ends.begin(), m_ends.end(), std::int64_t{0}, std::plus{},
                                     [this](const auto& each) { return recordsIn(logsOf(each.first)); });
    }

    tl::expected<void, ImportFault> placeLogs()
    {
        findEnds();
        SceneSize size{std::ssize(m_ends), 0, std::ssize(m_groups)};
        std::ranges::for_each(m_ends, [&size](const auto& each) { size.partitions += std::ssize(each.second); });
        if (const std::optional<SceneSize::Excess> excess = size.excess()) {
            return tooLarge(*excess);
        }
        if (const std::int64_t needed = recordsNeeded(); needed > mostRecordsAtStart && !m_consent.toScaleLag) {
            return faultOf(fmt::format("this lag takes {} records to hold, and a scene can begin with {} at most",
                                       needed, mostRecordsAtStart),
                           &Consent::toScaleLag);
        }
        while (recordsNeeded() > mostRecordsAtStart) {
            m_factor *= 10;
        }
        if (m_factor > 1) {
            note("Each lag is divided by {}: the ends are as pasted, and the bookmarks are nearer to them.", m_factor);
        }
        for (const auto& [name, ends] : m_ends) {
            TopicSpec& topic = m_scene.topics.emplace_back(
                TopicSpec{.name = name, .settings = m_scene.broker.topicDefaults, .logs = logsOf(name)});
            topic.settings.partitions = std::ssize(ends);
            for (std::size_t index = 0; index < ends.size(); ++index) {
                if (!ends[index]) {
                    note("Partition {} of {} has no row, so it is assumed to be there and empty.", index, name);
                }
            }
        }
        note("The table does not say where a log starts, so each is assumed to start {} records before its lowest "
             "bookmark.",
             recordsBeforeBookmarks);
        return {};
    }

    static tl::unexpected<ImportFault> tooLarge(const SceneSize::Excess& excess)
    {
        return faultOf(
            fmt::format("a scene can have {} {} at most; paste the rows that matter", excess.most, excess.what));
    }

    tl::expected<void, ImportFault> checkGroupIds()
    {
        for (PastedSettings& each : m_settings) {
            if (each.groupId.empty() || std::ranges::count(m_groups, each.groupId, &DescribedGroup::name) > 0) {
                continue;
            }
            if (m_groups.size() > 1) {
                return faultOf(fmt::format("the settings have group.id = {}, and no group in the table has that name",
                                           each.groupId));
            }
            note("The settings have group.id = {}, and are assumed to be for {}.", std::exchange(each.groupId, {}),
                 m_groups.front().name);
        }
        return {};
    }

    tl::expected<void, ImportFault> combineSettings()
    {
        std::optional<std::string> conflict;
        const auto combined = [&conflict](KafkaRole role, const std::vector<PastedSettings>& files) {
            const auto scenario = combine(role, files);
            conflict = scenario ? conflict : scenario.error();
            return scenario ? *scenario : combine(role, {}).value();
        };
        m_scene.broker = combined(KafkaRole::Broker, m_settings).broker;
        m_producing = combined(KafkaRole::Producer, m_settings).producers.front().settings;
        for (const DescribedGroup& group : m_groups) {
            std::vector<PastedSettings> its = m_settings;
            std::erase_if(its, [&group](const PastedSettings& each) {
                return !each.applied.contains(KafkaRole::Consumer)
                       || (!each.groupId.empty() && each.groupId != group.name);
            });
            if (!its.empty()) {
                m_consuming[group.name] = combined(KafkaRole::Consumer, its).groups.front().consumer;
            }
        }
        if (conflict) {
            return faultOf("these settings do not go together: " + *conflict);
        }
        return {};
    }

    ConsumerSettings settingsOf(const DescribedGroup& group)
    {
        const bool isPasted = m_consuming.contains(group.name);
        ConsumerSettings settings = isPasted ? m_consuming.at(group.name) : ConsumerSettings();
        if (!isPasted && !group.members.empty() && group.members.front().id.starts_with("rdkafka-")) {
            settings = defaultsOf<ConsumerSettings>(ClientLibrary::Librdkafka);
            note("{} is assumed to use librdkafka, going by its members' ids, and to have its defaults.", group.name);
        } else if (!isPasted) {
            note("{} is assumed to have the Java client's defaults, such as auto-commit.", group.name);
        } else if (!settings.commitPolicy().isAutomatic()) {
            settings.commit = CommitMode::AfterBatch;
            note("{} has auto-commit off, and is assumed to commit after each batch (commit = after-batch).",
                 group.name);
        }
        if (group.members.size() > 1 && !std::exchange(settings.instanceId, {}).empty()) {
            settings.isStatic = true;
            note("Each member of {} is assumed to have a group.instance.id of its own.", group.name);
        }
        return settings;
    }

    /// Several processes often share one client id.
    std::string freeName(const std::string& wanted)
    {
        std::string name = wanted;
        for (int count = 2; !m_consumerNames.insert(name).second; ++count) {
            name = fmt::format("{}-{}", wanted, count);
        }
        return name;
    }

    void addGroup(const DescribedGroup& described)
    {
        GroupSpec group{.name = described.name,
                        .settings = {std::max<std::int64_t>(std::ssize(described.members), 1),
                                     !described.members.empty() || described.isRebalancing},
                        .consumer = settingsOf(described)};
        for (const DescribedGroup::Member& member : described.members) {
            group.consumerNames.push_back(freeName(member.clientId.empty()
                                                       ? consumerName(group.name, std::ssize(group.consumerNames) + 1)
                                                       : member.clientId));
        }
        if (described.members.empty()) {
            group.consumerNames = {freeName(consumerName(group.name, 1))};
            note("{} shows no member, so it is assumed to have one consumer, which is {}.", group.name,
                 group.settings.running ? "joining" : "not running");
        }
        std::set<std::string> listed;
        std::set<std::string> owned;
        for (const auto& [place, row] : described.rows) {
            BookmarkSpec& bookmark = group.bookmarks.emplace_back(BookmarkSpec{place.first, place.second});
            listed.insert(place.first);
            if (row.committed) {
                bookmark.committed = scaled(*row.committed, m_ends.at(place.first).at(indexOf(place.second)).value());
            }
            if (row.owner) {
                bookmark.owner = static_cast<std::int64_t>(*row.owner) + 1;
                owned.insert(place.first);
            }
        }
        for (const std::string& topic : listed) {
            if (owned.empty() || owned.contains(topic)) {
                group.topics.push_back(topic);
            } else {
                note("No member of {} has any of {}, so it is assumed not to subscribe to that.", group.name, topic);
            }
        }
        for (const std::string& topic : owned) {
            shareOutTheRest(group, described, topic);
        }
        m_scene.groups.push_back(std::move(group));
    }

    /// A partition with no row goes to whoever has fewest.
    void shareOutTheRest(GroupSpec& group, const DescribedGroup& described, const std::string& topic) const
    {
        std::vector<std::int64_t> ordinals(described.members.size());
        std::iota(ordinals.begin(), ordinals.end(), 1);
        const auto load = [&group](std::int64_t ordinal) {
            return std::ranges::count(group.bookmarks, ordinal, &BookmarkSpec::owner);
        };
        for (std::size_t index = 0; index < m_ends.at(topic).size(); ++index) {
            if (!described.rows.contains({topic, idAt<PartitionId>(index)})) {
                group.bookmarks.push_back(
                    {topic, idAt<PartitionId>(index), std::nullopt, std::ranges::min(ordinals, {}, load)});
            }
        }
    }

    tl::expected<Imported, ImportFault> populate()
    {
        std::ranges::for_each(m_groups, std::bind_front(&Importer::addGroup, this));
        m_producing.rate = 0;
        for (const TopicSpec& topic : m_scene.topics) {
            m_scene.producers.push_back({topic.name + "-producer", topic.name, m_producing});
        }
        note("Nothing is known of the traffic, so each topic has a producer at rate 0, and a record is assumed to take "
             "{} ms to process.",
             ConsumerSettings().processing.count());
        if (const std::optional<SceneSize::Excess> excess = declaredSize(m_scene).excess()) {
            return tooLarge(*excess);
        }
        m_scene.run.title = m_groups.size() == 1 ? m_groups.front().name + ", as described" : "Groups as described";
        m_scene.run.description = "This is how things stood when they were described. Press Play to see what follows.";
        return Imported{std::move(m_scene), std::move(m_notes)};
    }

    Consent m_consent;
    std::vector<DescribedGroup> m_groups;
    std::vector<PastedSettings> m_settings;
    ProducerSettings m_producing;
    /// By group, for those that were given any.
    std::map<std::string, ConsumerSettings> m_consuming;
    std::vector<std::string> m_unsupported;
    /// By topic and partition; none for a partition that no row has.
    std::map<std::string, std::vector<std::optional<Offset>>> m_ends;
    std::int64_t m_factor = 1;
    std::set<std::string> m_consumerNames;
    Scenario m_scene;
    std::vector<std::string> m_notes;
};

} // namespace

tl::expected<Imported, ImportFault> importScene(const std::vector<Paste>& pastes, Consent consent)
{
    Importer importer(consent);
    for (const Paste& paste : pastes) {
        if (auto read = importer.read(paste); !read) {
            return tl::make_unexpected(std::move(read.error()));
        }
    }
    return importer.finish();
}

} // namespace offsetlab
