#include "core/teaching/figures.h"

#include "core/files/report.h"
#include "core/teaching/numerals.h"
#include "core/views/setting_sheet.h"
#include "core/world/world.h"

#include <fmt/format.h>

namespace offsetlab {

namespace {

using Figure = std::optional<double>;

template <typename Number>
Figure asFigure(Number value)
{
    return static_cast<double>(value);
}

template <typename Variant>
Figure figureIn(const Variant& value)
{
    return std::visit(
        []<typename Held>(const Held& held) -> Figure {
            if constexpr (std::is_same_v<Held, std::int64_t> || std::is_same_v<Held, double>) {
                return asFigure(held);
            } else {
                return std::nullopt;
            }
        },
        value);
}

/// Works through a name from the left: first whose figure it is, then which.
class FigureFinder {
public:
    FigureFinder(const Timeline& timeline, std::string_view name)
        : m_timeline(timeline)
        , m_world(timeline.world())
        , m_rest(name)
    {
    }

    Figure find()
    {
        if (take("default")) {
            return setting(&SettingRow::byDefault);
        }
        if (take("action")) {
            return ofAction();
        }
        if (take("actions")) {
            return asFigure(std::ranges::count(m_timeline.scenario().actions, m_rest,
                                               [](const TimedAction& each) { return verbOf(each.action); }));
        }
        takeOwners();
        for (const auto source : {&FigureFinder::ofScene, &FigureFinder::ofReport, &FigureFinder::ofRecords}) {
            if (const Figure figure = (this->*source)()) {
                return figure;
            }
        }
        return setting(&SettingRow::value);
    }

private:
    bool take(std::string_view part)
    {
        const bool isNext = m_rest.starts_with(part) && m_rest.substr(part.size()).starts_with('.');
        m_rest.remove_prefix(isNext ? part.size() + 1 : 0);
        return isNext;
    }

    void takeOwners()
    {
        for (const Scope scope : {Scope::Group, Scope::Topic, Scope::Producer}) {
            for (const Subject& subject : subjectsOf(m_world)) {
                if (subject.scope == scope && take(subject.name)) {
                    m_named = subject;
                    m_group = scope == Scope::Group ? m_world.findGroup(subject.name) : m_group;
                    m_topic = scope == Scope::Topic ? m_world.findTopic(subject.name) : m_topic;
                }
            }
        }
        if (!m_group && m_world.groupIds().size() == 1) {
            m_group = m_world.groupIds().front();
        }
        const std::vector<TopicId> topics = m_group ? m_world.group(*m_group).topics : m_world.topicIds();
        if (!m_topic && topics.size() == 1) {
            m_topic = topics.front();
        }
        const auto partitions = m_topic ? m_world.partitionsOf(*m_topic) : std::vector<TopicPartition>();
        for (const TopicPartition each : partitions) {
            if (take(fmt::format("P{}", number(each.partition))) || partitions.size() == 1) {
                m_partition = each;
                break;
            }
        }
    }

    Figure ofScene() const
    {
        if (m_rest == "now") {
            return asFigure(m_world.now().count());
        }
        if (m_rest == "groups") {
            return asFigure(m_world.groupIds().size());
        }
        if (m_rest == "partitions" && m_topic) {
            return asFigure(m_world.partitionsOf(*m_topic).size());
        }
        return m_rest == "consumers" && m_group ? asFigure(m_world.group(*m_group).consumers.size()) : std::nullopt;
    }

    Figure ofReport() const
    {
        for (const auto& [ofGroup, ofPartition] :
             {std::pair(true, true), std::pair(true, false), std::pair(false, true)}) {
            if ((ofGroup && !m_group) || (ofPartition && !m_partition)) {
                continue;
            }
            Expectation address;
            if (ofGroup) {
                address.group = m_world.group(*m_group).name;
            }
            if (ofPartition) {
                address.topic = m_world.broker().topic(m_partition->topic).name;
                address.partition = m_partition->partition;
            }
            if (std::ranges::count(reportFields(address), m_rest) > 0) {
                return figureIn(reportedValue(m_timeline, address, m_rest));
            }
        }
        if (m_named && m_named->scope == Scope::Producer) {
            if (const Expectation address{.producer = m_named->name};
                std::ranges::count(reportFields(address), m_rest) > 0) {
                return figureIn(reportedValue(m_timeline, address, m_rest));
            }
        }
        return std::nullopt;
    }

    /// `poison`, `age.OFFSET`, `key.KEY.records` and `key.KEY.N`.
    Figure ofRecords() const
    {
        if (!m_partition || (m_rest != "poison" && !m_rest.starts_with("age.") && !m_rest.starts_with("key."))) {
            return std::nullopt;
        }
        const PartitionLog& log = m_world.broker().log(*m_partition);
        const std::size_t dot = m_rest.rfind('.');
        const std::string_view kind = m_rest.substr(0, dot);
        const std::string_view which = m_rest.substr(dot + 1);
        const Figure place = valueOfDigits(which);
        std::int64_t withKey = 0;
        for (const Record* record = log.findFrom(log.offsets().begin); record != nullptr;
             record = log.findFrom(record->offset + 1)) {
            const Figure offset = asFigure(number(record->offset));
            const bool hasKey = kind.starts_with("key.") && kind.substr(4) == record->key.bytes();
            withKey += hasKey ? 1 : 0;
            if ((hasKey && place == asFigure(withKey)) || (m_rest == "poison" && record->poison)) {
                return offset;
            }
            if (kind == "age" && place == offset) {
                return asFigure((m_world.now() - record->timestamp).count());
            }
        }
        return kind.starts_with("key.") && which == "records" ? asFigure(withKey) : std::nullopt;
    }

    /// `N.at`, or `N.SETTING` for what a `set` gives that setting.
    Figure ofAction()
    {
        const std::vector<TimedAction>& actions = m_timeline.scenario().actions;
        std::size_t index = 0;
        while (index < actions.size() && !take(std::to_string(index + 1))) {
            ++index;
        }
        if (index == actions.size()) {
            return std::nullopt;
        }
        if (const auto* set = std::get_if<action::Set>(&actions[index].action); set != nullptr && m_rest != "at") {
            const auto change = std::ranges::find(set->changes, m_rest, &SettingChange::name);
            return change == set->changes.end() ? std::nullopt : figureIn(change->value);
        }
        return m_rest == "at" ? asFigure(actions[index].at.count()) : std::nullopt;
    }

    Figure setting(SettingValue SettingRow::* which) const
    {
        std::set<Figure> values;
        for (const Subject& subject : m_named ? std::vector{*m_named} : subjectsOf(m_world)) {
            for (const SettingRow& row : presentSettings(m_timeline.scenario(), m_world, subject)) {
                if (row.info->name == m_rest) {
                    values.insert(figureIn(row.*which));
                }
            }
        }
        return values.size() == 1 ? *values.begin() : std::nullopt;
    }

    const Timeline& m_timeline;
    const World& m_world;
    std::string_view m_rest;
    /// The last owner that the name gives.
    std::optional<Subject> m_named;
    std::optional<GroupId> m_group;
    std::optional<TopicId> m_topic;
    std::optional<TopicPartition> m_partition;
};

} // namespace

std::optional<double> figureNamed(const Timeline& timeline, std::string_view name)
{
    return FigureFinder(timeline, name).find();
}

} // namespace offsetlab
