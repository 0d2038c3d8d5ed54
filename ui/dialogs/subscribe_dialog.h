#pragma once

#include "ui/session/session.h"

#include <QDialog>

class QLabel;
class QLineEdit;
class QListWidget;
class QPushButton;

namespace offsetlab {

class Theme;

/// Changes what a group or one consumer subscribes to: some topics, or a pattern.
class SubscribeDialog : public QDialog {
    Q_OBJECT

public:
    /// Deletes itself when it is closed.
    SubscribeDialog(Session& session, Subject who, const Theme& theme, QWidget* parent);

private:
    Interest interest() const;
    void refresh();

    QListWidget* m_topics;
    QLineEdit* m_pattern;
    QLabel* m_note;
    QPushButton* m_subscribe;
};

} // namespace offsetlab
