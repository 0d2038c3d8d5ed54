#pragma once

#include "core/scenario/editing.h"
#include "ui/session/session.h"
#include "ui/kit/theme.h"

#include <QComboBox>
#include <QDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QSpinBox>

namespace offsetlab {

/// Asks for a name, and for the little else that a new topic, producer or group needs. The clock holds meanwhile.
class ItemDialog : public QDialog {
    Q_OBJECT

public:
    /// Renames `subject`, or adds one of its kind if it has no name. Deletes itself when it is closed.
    ItemDialog(Session& session, Subject subject, const Theme& theme, QWidget* parent);

    void done(int result) override;

private:
    bool isRename() const { return !m_subject.name.empty(); }
    void addChoices(QFormLayout& form, const Theme& theme);
    QString explanation() const;
    QString freeName() const;
    std::string name() const { return m_name->text().trimmed().toStdString(); }
    std::vector<std::string> tickedTopics() const;
    Action addition() const;
    /// Empty if all is well.
    QString fault() const;

    Session& m_session;
    std::optional<Player::Hold> m_hold;
    Subject m_subject;
    QLineEdit* m_name;
    QLabel* m_fault;
    QSpinBox* m_count = nullptr;
    QComboBox* m_topic = nullptr;
    QListWidget* m_topics = nullptr;
};

} // namespace offsetlab
