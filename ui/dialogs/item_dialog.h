#pragma once

#include "core/views/scene_plan.h"
#include "ui/kit/theme.h"
#include "ui/session/session.h"

#include <QCheckBox>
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
    // These add, and rename. Each deletes itself when it is closed.
    ItemDialog(Session& session, const AdditionOffer& offer, const Theme& theme, QWidget* parent);
    ItemDialog(Session& session, Subject subject, const Theme& theme, QWidget* parent);

    void done(int result) override;

private:
    ItemDialog(Session& session, Subject subject, const AdditionOffer* offer, const Theme& theme, QWidget* parent);

    void addChoices(QFormLayout& form, const AdditionOffer& offer, const Theme& theme);
    QString title() const;
    QString explanation() const;
    std::string name() const { return m_name->text().trimmed().toStdString(); }
    std::optional<Action> addition() const;
    /// Empty if all is well.
    QString fault() const;

    Session& m_session;
    std::optional<Player::Hold> m_hold;
    Subject m_subject;
    bool m_isRename;
    QLineEdit* m_name;
    QLabel* m_fault;
    QSpinBox* m_count = nullptr;
    QSpinBox* m_copies = nullptr;
    QCheckBox* m_isShare = nullptr;
    QComboBox* m_topic = nullptr;
    QListWidget* m_topics = nullptr;
};

} // namespace offsetlab
