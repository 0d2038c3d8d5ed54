#pragma once

#include "core/gateway/gateway.h"
#include "ui/session/listener.h"

#include <QElapsedTimer>
#include <QTcpServer>
#include <QTcpSocket>
#include <QTimer>

#include <list>

namespace offsetlab {

/// Gives each broker that is up a port on this computer, and carries bytes between its sockets and a Gateway.
class ClusterServer : public Listener {
    Q_OBJECT

public:
    static tl::expected<std::unique_ptr<Listener>, QString> start(Timeline& timeline, quint16 port);

    ClusterServer(Timeline& timeline, quint16 port);

    QString address() const override;

    void keepTime() override;
    void hangUp() override;
    void startAfresh() override;

private:
    /// Clients are told the IPv4 address, but "localhost" may bring them to the other first.
    struct Door {
        quint16 port = 0;
        QTcpServer ipv4;
        QTcpServer ipv6;
    };

    struct Caller {
        BrokerId broker{};
        Gateway::Line line{};
        std::unique_ptr<QTcpSocket> socket;
        /// Of the request that is arriving.
        std::optional<std::int64_t> length;
        bool waits = false;
        bool isOver = false;
    };

    void openDoor(BrokerId broker);
    void followBrokers();
    void admit(BrokerId broker, QTcpServer& server);
    void setOccupied(bool isOccupied);
    void catchUp();
    void beat();
    void serveAll();
    /// Returns whether there was anything to do.
    bool serve(Caller& caller);
    void dropThoseThatAreOver();

    Timeline& m_timeline;
    quint16 m_firstPort;
    std::optional<Gateway> m_gateway;
    std::map<BrokerId, Door> m_doors;
    std::list<Caller> m_callers;
    QTimer m_beat;
    QTimer m_soon;
    bool m_keepsTime = false;
    bool m_isOccupied = false;
    QElapsedTimer m_wallClock;
    /// The run's time when that started, less what it has since had to let go.
    Millis m_origin{0};
    Millis m_startDate{0};
};

} // namespace offsetlab
