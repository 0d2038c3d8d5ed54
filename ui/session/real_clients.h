#pragma once

#include "core/base/types.h"
#include "ui/session/listener.h"

namespace offsetlab {

class Session;

/// Lends a session's run to a Listener, and shows what happens to it.
class RealClients : public QObject {
    Q_OBJECT

public:
    explicit RealClients(Session& session);

    void setFactory(Listener::Factory factory) { m_factory = std::move(factory); }
    tl::expected<void, QString> listen(quint16 port);
    void stop();

    bool canListen() const { return m_factory != nullptr; }
    bool isListening() const { return m_listener != nullptr; }
    /// Someone is connected, so the clock keeps to real time.
    bool isLive() const { return m_isLive; }
    QString address() const { return m_listener ? m_listener->address() : QString(); }
    /// Returns whether the clock is theirs, and if so has the banner say that.
    bool holdTheClock();
    /// For before the run is replaced. It goes on listening.
    void hangUp();

signals:
    void stateChanged();

private:
    void setLive(bool isLive);
    void showTraffic();

    Session& m_session;
    Listener::Factory m_factory;
    std::unique_ptr<Listener> m_listener;
    bool m_isLive = false;
    // As of the last time that the run was shown.
    Millis m_shownAt{0};
    std::int64_t m_notableEvents = 0;
    std::size_t m_actions = 0;
};

} // namespace offsetlab
