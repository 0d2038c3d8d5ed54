#pragma once

#include "ui/cards/consumer_status_line.h"
#include "ui/kit/spoken.h"
#include "ui/session/ui_context.h"

#include <QMenu>
#include <QPushButton>

namespace offsetlab {

class LoopSteps;

/// A consumer, with the buttons that crash, stop and restart it. A click elsewhere on it selects it.
class ConsumerCard : public QWidget, public Spoken {
    Q_OBJECT

public:
    /// A roomy one has a row for its memory. One that is side by side with others shows none.
    enum class Form : std::uint8_t { Roomy, Compact, SideBySide };

    ConsumerCard(const UiContext& context, ConsumerId consumer, Form form, QWidget* parent = nullptr);

    ConsumerId consumer() const { return m_id; }
    QString spoken() const override { return m_status->spoken(); }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void addSteps();
    void refresh();

    UiContext m_context;
    ConsumerId m_id;
    bool m_dead = false;
    ConsumerStatusLine* m_status;
    QPushButton* m_power;
    /// Made when they are first needed, since most scenes have many cards and no use for them.
    LoopSteps* m_steps = nullptr;
};

/// Stopping and freezing it, and the way to its code.
void addConsumerCommands(QMenu& menu, const UiContext& context, ConsumerId consumer);

} // namespace offsetlab
