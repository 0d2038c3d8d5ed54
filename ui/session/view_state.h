#pragma once

#include "core/events/importance.h"
#include "core/protocol/record.h"
#include "core/settings/settings.h"
#include "core/views/lag.h"
#include "core/views/receipts.h"
#include "ui/session/motion_clock.h"

#include <QObject>

#include <optional>
#include <set>
#include <variant>
#include <vector>

namespace offsetlab {

struct SelectedRecord {
    TopicPartition partition;
    Offset offset{};
    /// A copy, so that its details outlast retention. None if it had already expired when it was clicked.
    std::optional<Record> record;

    bool operator==(const SelectedRecord&) const = default;
};

struct SelectedLag {
    GroupId group{};
    TopicPartition partition;

    bool operator==(const SelectedLag&) const = default;
};

using Selection = std::variant<std::monostate, ConsumerId, SelectedRecord, SelectedLag, GroupId>;

/// What was last picked out, which outlasts the selection. It decides what the close-up shows.
struct Focus {
    std::optional<GroupId> group;
    std::optional<TopicPartition> partition;
    std::optional<ConsumerId> consumer;

    bool operator==(const Focus&) const = default;
};

enum class DetailTab : std::uint8_t { Events, Offsets, Record, Outputs, Code, OffsetsTopic, Brokers, Terminal };

struct ViewOptions {
    bool motion = true;
    StageView view = StageView::Logs;
    /// Greys out the consumers' memory and the world.
    bool onlyWhatKafkaKnows = false;
    std::set<GroupId> hiddenGroups;
    std::set<TopicId> hiddenTopics;
    bool showsDetails = false;
    /// The least important events that the list shows, and that "next event" stops at.
    Importance listed = Importance::Notable;
    /// The group that the chart shows by partition; none for one line a group.
    std::optional<GroupId> chartGroup;
    bool chartWholeRun = false;
    LagMeasure chartMeasure = LagMeasure::Commit;
    DetailTab tab = DetailTab::Events;
    /// The group that the view of __consumer_offsets follows; none for the first.
    std::optional<GroupId> bookmarksOf;
    /// Whether the close-up of a partition with several copies shows them, or a consumer.
    bool showsCopies = true;
};

/// How the viewer is looking at the world. None of it affects the simulation.
class ViewState : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    const Selection& selection() const { return m_selection; }
    const ViewOptions& options() const { return m_options; }

    const Focus& focus() const { return m_focus; }
    MotionClock& motionClock() { return m_motionClock; }

    template <typename Kind>
    const Kind* selected() const
    {
        return std::get_if<Kind>(&m_selection);
    }

    void select(Selection selection);
    /// Selects it, or nothing if it was selected already.
    void toggle(const Selection& selection);

    template <typename Option>
    void set(Option ViewOptions::* option, std::type_identity_t<Option> value)
    {
        m_options.*option = std::move(value);
        emit optionsChanged();
    }

    void setFocus(const Focus& focus);
    /// The selected group, or that of the selected consumer or lag.
    std::optional<GroupId> selectedGroup(const World& world) const;
    std::vector<GroupId> shownGroups(const World& world) const;
    std::vector<TopicId> shownTopics(const World& world) const;
    void showOnly(const World& world, GroupId group);
    void showOnly(const World& world, TopicId topic);
    void showEverything();

    /// Going closer leaves a way back.
    void showView(StageView view);
    /// Shows one log of the map. Where every group would not fit, the others are hidden until the map is shown again.
    void openLog(const World& world, const SelectedLag& cell);
    /// To the view that it came closer from, if there is one.
    bool goBack();
    void showTab(DetailTab tab);

    /// Drops whatever refers to the present world by id.
    void forgetWorld();
    /// Drops whatever `world` does not have, as after going back to before it came.
    void keepWithin(const World& world);

signals:
    void selectionChanged();
    void optionsChanged();
    void focusChanged();
    void explanationWanted(offsetlab::GroupId group, offsetlab::PartitionOffset record, offsetlab::Mishap mishap);

private:
    Selection m_selection;
    ViewOptions m_options;
    Focus m_focus;
    /// Widest first.
    std::vector<StageView> m_cameFrom;
    std::optional<std::set<GroupId>> m_hiddenOnTheMap;
    MotionClock m_motionClock;
};

} // namespace offsetlab
