#pragma once

#include "ui/stage/copy_axis.h"
#include "ui/text/sentence.h"

#include <QWidget>

#include <functional>

namespace offsetlab {

/// A word on each record, under the copies of a partition: what a producer was told, or what a group has done.
class ChipStrip : public QWidget {
    Q_OBJECT

public:
    struct Chip {
        Offset offset{};
        Payload key;
        QString word;
        Tone tone = Tone::Plain;
        /// Nothing has come of it yet.
        bool isOpen = false;
    };
    /// By offset. Of several at one offset, the first and the last are shown.
    using Source = std::function<std::vector<Chip>(OffsetRange window)>;

    /// It begins where the records of CopyRows do, and ends where that does.
    ChipStrip(const UiContext& context, TopicPartition partition, Source source, QWidget* parent = nullptr);

    std::vector<Chip> chips() const { return m_source(axis().window); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    CopyAxis axis() const { return CopyAxis::of(m_context, m_partition, 0, width()); }
    void paintChip(QPainter& painter, const Chip& chip, const QRectF& box) const;

    UiContext m_context;
    TopicPartition m_partition;
    Source m_source;
};

} // namespace offsetlab
