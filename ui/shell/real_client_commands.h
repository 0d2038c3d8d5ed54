#pragma once

#include "ui/session/listener.h"

#include <QAction>

namespace offsetlab {

class Session;

/// The switch that lets real clients in, and the sign that shows where.
class RealClientCommands : public QObject {
    Q_OBJECT

public:
    RealClientCommands(Session& session, QWidget* window);

    QAction* switchCommand() const { return m_switch; }
    /// It is there only while they are let in.
    QAction* sign() const { return m_sign; }
    /// Says why if it cannot. The switch goes on using this port.
    void listen(quint16 port);
    void listen() { listen(m_port); }

private:
    void refresh();

    Session& m_session;
    QWidget* m_window;
    quint16 m_port = kafkaPort;
    QAction* m_switch;
    QAction* m_sign;
};

} // namespace offsetlab
