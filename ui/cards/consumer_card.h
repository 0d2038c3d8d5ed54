#pragma once

#include "ui/kit/text_line.h"
#include "ui/kit/timer_ring.h"
#include "ui/session/ui_context.h"

#include <QMenu>
#include <QPushButton>

namespace offsetlab {

/// A consumer, with the buttons that crash, stop and restart it. A click elsewhere on it selects it.
class ConsumerCard : public QWidget {
    Q_OBJECT

public:
    /// A narrow one gives up its Stop button to keep its name.
    enum class Width : std::uint8_t { Full, Narrow };

    ConsumerCard(const UiContext& context, ConsumerId consumer, Width width, QWidget* parent = nullptr);

    /// Its partitions and what it is doing, with what only its colour says.
    QString status() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void addSteps();
    void fillMenu(QMenu& menu);
    void refresh();

    UiContext m_context;
    ConsumerId m_id;
    Width m_width;
    bool m_dead = false;
    /// It is dead, and its status says only what follows from that.
    bool m_crashGoesUnsaid = false;
    TimerRing* m_ring;
    TextLine* m_status;
    QPushButton* m_stop;
    QPushButton* m_power;
    QPushButton* m_process = nullptr;
    /// Made when they are first needed, since most scenes have many cards and no use for them.
    QWidget* m_steps = nullptr;
};

} // namespace offsetlab
