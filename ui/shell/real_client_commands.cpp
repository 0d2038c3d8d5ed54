#include "ui/shell/real_client_commands.h"

#include "ui/kit/controls.h"
#include "ui/session/real_clients.h"
#include "ui/session/session.h"
#include "ui/text/real_client_text.h"

namespace offsetlab {

RealClientCommands::RealClientCommands(Session& session, QWidget* window)
    : QObject(window)
    , m_session(session)
    , m_window(window)
    , m_switch(new QAction(tr("&Accept real clients"), this))
    , m_sign(new QAction(this))
{
    m_switch->setCheckable(true);
    connect(m_switch, &QAction::triggered, this, [this](bool on) { on ? listen() : m_session.realClients().stop(); });
    connect(m_sign, &QAction::triggered, this, [this] {
        if (!m_session.realClients().holdTheClock()) {
            m_session.announce(RealClientText::listening(m_session.realClients().address()));
        }
    });
    connect(&session.realClients(), &RealClients::stateChanged, this, &RealClientCommands::refresh);
    refresh();
}

void RealClientCommands::listen(quint16 port)
{
    m_port = port;
    if (const auto listening = m_session.realClients().listen(port); !listening) {
        showMessage(m_window, tr("Real clients cannot connect."), listening.error());
    }
    refresh();
}

void RealClientCommands::refresh()
{
    const RealClients& clients = m_session.realClients();
    const QString port = clients.address().section(u':', -1);
    m_switch->setChecked(clients.isListening());
    m_sign->setVisible(clients.isListening());
    m_sign->setText(phrase(clients.isLive() ? tr("● live :%1") : tr("○ open :%1"), port));
    m_sign->setToolTip(plainToolTip(clients.isLive() ? RealClientText::clockIsTheirs().whole()
                                                     : RealClientText::listening(clients.address()).whole()));
}

} // namespace offsetlab
