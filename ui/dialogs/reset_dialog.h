#pragma once

#include "core/views/tool_plans.h"
#include "ui/kit/rows_model.h"
#include "ui/session/session.h"

#include <QComboBox>
#include <QDateTime>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTimer>

namespace offsetlab {

/// kafka-consumer-groups --reset-offsets, with its dry run. The clock runs on, since a group may take time to empty.
class ResetDialog : public QDialog {
    Q_OBJECT

public:
    /// Deletes itself when it is closed.
    ResetDialog(Session& session, const std::string& group, const Theme& theme, QWidget* parent);

private:
    enum Mode : std::uint8_t { Earliest, Latest, ToOffset, Shift, Time, Duration };

    QLayout* makeForm();
    QLayout* makeButtons();
    std::optional<GroupId> group() const;
    void listGroups(const QString& chosen);
    void listScopes();
    void suggestValue();
    /// What is being asked for, or what is wrong with the form.
    tl::expected<action::ResetOffsets, QString> request() const;
    tl::expected<action::ResetOffsets::Target, QString> target() const;
    tl::expected<QList<RowsModel::Row>, QString> dryRun(const action::ResetOffsets& reset) const;
    QString whyActive() const;
    GroupSwitch groupSwitch() const;
    void showCommand();
    /// Makes the dry run.
    void refresh();

    Session& m_session;
    Theme m_theme;
    QComboBox* m_group;
    QComboBox* m_scope;
    /// One for each entry of m_scope.
    std::vector<std::pair<std::string, std::optional<PartitionId>>> m_scopes;
    QComboBox* m_mode;
    QLineEdit* m_value;
    RowsModel* m_dryRun;
    QLabel* m_command;
    QLabel* m_dateNote;
    /// The real date of time 0, if the scene's present is now.
    QDateTime m_sceneStart;
    QLabel* m_fault;
    QPushButton* m_copy;
    QPushButton* m_stop;
    QPushButton* m_start;
    QPushButton* m_execute;
    QTimer m_cooldown;
};

} // namespace offsetlab
