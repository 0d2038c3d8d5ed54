#pragma once

#include "core/views/commit_log.h"
#include "ui/kit/rows_model.h"
#include "ui/kit/text_line.h"
#include "ui/session/ui_context.h"

namespace offsetlab {

/// The fifty partitions of __consumer_offsets, and the log of the one that holds a group's commits.
class OffsetsTopicView : public QWidget {
    Q_OBJECT

public:
    explicit OffsetsTopicView(const UiContext& context, QWidget* parent = nullptr);

    void setTheme(const Theme& theme);
    void refresh();

private:
    RowsModel::Row rowOf(const CommitRow& row) const;

    UiContext m_context;
    QWidget* m_strip;
    TextLine* m_sum;
    RowsModel* m_model;
    QTableView* m_table;
    /// What the rows were made from.
    std::optional<CommitLog> m_shown;
};

} // namespace offsetlab
