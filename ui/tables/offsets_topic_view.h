#pragma once

#include "ui/kit/rows_model.h"
#include "ui/session/ui_context.h"
#include "ui/kit/text_line.h"

namespace offsetlab {

/// The fifty partitions of __consumer_offsets, and the log of the one that holds a group's commits.
class OffsetsTopicView : public QWidget {
    Q_OBJECT

public:
    explicit OffsetsTopicView(const UiContext& context, QWidget* parent = nullptr);

    void refresh();

private:
    QList<RowsModel::Row> rowsOf(const PartitionLog& log) const;

    UiContext m_context;
    QWidget* m_strip;
    TextLine* m_sum;
    RowsModel* m_model;
    /// What the rows were made from.
    std::optional<std::tuple<PartitionId, Offset, std::int64_t>> m_shown;
};

} // namespace offsetlab
