#pragma once

#include "ui/session/ui_context.h"

#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QSpinBox>

namespace offsetlab {

/// kafka-delete-records for one partition. It starts from the selected record, and the clock holds meanwhile.
class DeleteRecordsDialog : public QDialog {
    Q_OBJECT

public:
    /// Deletes itself when it is closed.
    DeleteRecordsDialog(const UiContext& context, const std::string& topic, QWidget* parent);

    void done(int result) override;

private:
    action::DeleteRecords request() const;
    void showPartition();
    void preview();

    Session& m_session;
    std::optional<Player::Hold> m_hold;
    std::vector<TopicPartition> m_partitions;
    QComboBox* m_partition;
    QSpinBox* m_before;
    QLabel* m_preview;
    QPushButton* m_delete;
};

} // namespace offsetlab
