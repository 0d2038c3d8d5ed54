#pragma once

#include "core/views/receipts.h"
#include "ui/kit/text_line.h"
#include "ui/session/ui_context.h"

#include <QBoxLayout>
#include <QPushButton>

namespace offsetlab {

/// What a group has really done, with a "Why?" beside what went wrong.
class Counters : public QWidget {
    Q_OBJECT

public:
    /// Across, each figure stands over its word. With a partition, it counts only that one.
    Counters(const UiContext& context, GroupId group, Qt::Orientation orientation,
             std::optional<TopicPartition> partition = {}, QWidget* parent = nullptr);

private:
    struct Counter {
        QWidget* whole = nullptr;
        TextLine* figure = nullptr;
        TextLine* word = nullptr;
        QPushButton* why = nullptr;
    };

    Counter add(QBoxLayout& layout, const char* name, const QString& meaning, std::optional<Mishap> mishap = {});
    /// The selected record if it is such a one, or else the latest.
    std::optional<PartitionOffset> toExplain(Mishap mishap) const;
    void refresh();

    UiContext m_context;
    GroupId m_group;
    bool m_isAcross;
    std::optional<TopicPartition> m_partition;
    Counter m_processed;
    Counter m_effects;
    Counter m_duplicates;
    Counter m_lost;
    Counter m_wrong;
    Counter m_unknown;
    QPushButton* m_fix;
    QPushButton* m_guard;
};

} // namespace offsetlab
