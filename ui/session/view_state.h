#pragma once

#include "core/events/importance.h"
#include "core/protocol/record.h"
#include "core/views/lag.h"

#include <QObject>

#include <optional>
#include <variant>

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

using Selection = std::variant<std::monostate, ConsumerId, SelectedRecord, SelectedLag>;

enum class DetailTab : std::uint8_t { Events, Offsets, Record, Outputs, Code, OffsetsTopic, Brokers };

struct ViewOptions {
    bool motion = true;
    /// The least important events that the list shows, and that "next event" stops at.
    Importance listed = Importance::Notable;
    /// The group that the chart shows by partition; none for one line a group.
    std::optional<GroupId> chartGroup;
    bool chartWholeRun = false;
    LagMeasure chartMeasure = LagMeasure::Commit;
    DetailTab tab = DetailTab::Events;
    /// The group that the view of __consumer_offsets follows; none for the first.
    std::optional<GroupId> bookmarksOf;
};

/// How the viewer is looking at the world. None of it affects the simulation.
class ViewState : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    const Selection& selection() const { return m_selection; }
    const ViewOptions& options() const { return m_options; }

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
        m_options.*option = value;
        emit optionsChanged();
    }

    /// Drops whatever refers to the present world by id.
    void forgetWorld();
    /// Drops whatever `world` does not have, as after going back to before it came.
    void keepWithin(const World& world);

signals:
    void selectionChanged();
    void optionsChanged();

private:
    Selection m_selection;
    ViewOptions m_options;
};

} // namespace offsetlab
