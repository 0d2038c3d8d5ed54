#pragma once

#include "core/base/task.h"
#include "ui/session/ui_context.h"

#include <QDialog>
#include <QLabel>
#include <QLineEdit>

namespace offsetlab {

struct TimeSpan {
    Millis from{};
    Millis to{};
};

/// A GIF of the stage and the banner over a span of the run in `like`, which it leaves where it is. Up to half a minute
/// plays at the true speed, and a longer span is hurried to fit that.
Task<bool> writeAnimation(UiContext like, TimeSpan span, QIODevice& out);

/// Asks for a span of what has been played.
class SpanDialog : public QDialog {
    Q_OBJECT

public:
    SpanDialog(const Timeline& timeline, QWidget* parent);

    void accept() override;

signals:
    void chosen(offsetlab::TimeSpan span);

private:
    Millis m_reached;
    QLineEdit* m_from;
    QLineEdit* m_to;
    QLabel* m_fault;
};

} // namespace offsetlab
