#pragma once

#include "core/views/copies.h"
#include "ui/stage/copy_axis.h"
#include "ui/stage/lane_metrics.h"

#include <QWidget>

namespace offsetlab {

class Marks;
class TextLine;

/// A partition as each of its brokers has it, with the high watermark and the bookmarks under them.
class CopyRows : public QWidget {
    Q_OBJECT

public:
    CopyRows(const UiContext& context, TopicPartition partition, QWidget* parent = nullptr);

    /// Where the records begin, in these rows and in those that line up with them.
    static int sideWidth(const UiContext& context);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Row {
        QWidget* side = nullptr;
        TextLine* role = nullptr;
    };
    struct Canvas {
        QPainter& painter;
        const Marks& marks;
        CopyAxis axis;
    };

    Row makeRow(BrokerId broker);
    void refresh();
    QRectF boundsOf(const Row& row) const;
    void paintCopy(const Canvas& canvas, const Copy& copy, const QRectF& row) const;
    void paintRecord(const Canvas& canvas, const Copy& copy, const Record& record, const QRectF& cell) const;
    void paintNote(const Canvas& canvas, const Copy& copy, const QRectF& row) const;
    void paintFooter(const Canvas& canvas) const;

    UiContext m_context;
    TopicPartition m_partition;
    LaneMetrics m_metrics;
    Copies m_copies;
    std::vector<Row> m_rows;
};

} // namespace offsetlab
