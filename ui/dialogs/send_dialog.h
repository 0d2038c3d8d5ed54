#pragma once

#include "ui/kit/text_line.h"
#include "ui/session/ui_context.h"

#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>

namespace offsetlab {

/// Sends records with a typed key and value, and works the partitioner's sum as the key is typed.
class SendDialog : public QDialog {
    Q_OBJECT

public:
    /// Stays open for the next record, and deletes itself when it is closed.
    SendDialog(const UiContext& context, const std::string& topic, QWidget* parent);

private:
    enum Kind : std::uint8_t { Ordinary, Poison, Tombstone, FailsOnce };

    std::optional<TopicId> topic() const;
    void listTopics();
    std::optional<ProducerId> producer() const;
    void listSenders();
    void showSum();
    void send();

    UiContext m_context;
    QComboBox* m_topic;
    QComboBox* m_producer;
    QLineEdit* m_key;
    QLineEdit* m_value;
    QComboBox* m_kind;
    QComboBox* m_transaction;
    QComboBox* m_stamp;
    TextLine* m_sum;
    QLabel* m_rule;
    QPushButton* m_send = nullptr;
};

} // namespace offsetlab
