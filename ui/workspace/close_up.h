#pragma once

#include "ui/session/widget_list.h"

#include <optional>

namespace offsetlab {

class FlightLayer;
class LoopSteps;
class Traffic;
struct Trip;

/// One partition and one group as three rows, lined up by offset: Kafka, the consumer's memory and the world.
class CloseUp : public QWidget {
    Q_OBJECT

public:
    CloseUp(const UiContext& context, GroupId group, TopicPartition partition, QWidget* parent = nullptr);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    /// The selected one if it is of the group, or else whoever has the partition.
    std::optional<ConsumerId> consumer() const;
    bool isOnStage(const Trip& trip) const;
    QWidget* makeRow(QWidget* side, QWidget* strip) const;
    QWidget* makeConsumerColumn();
    QLayout* makeGap(const QWidgetList& left, const QWidgetList& right) const;
    void followConsumer();
    void followTraffic();

    UiContext m_context;
    GroupId m_group;
    TopicPartition m_partition;
    Traffic* m_traffic;
    LoopSteps* m_steps = nullptr;
    std::optional<WidgetList> m_consumerSide;
    FlightLayer* m_flights = nullptr;
};

} // namespace offsetlab
