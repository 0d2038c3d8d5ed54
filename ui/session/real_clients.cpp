#include "ui/session/real_clients.h"

#include "core/views/directory.h"
#include "core/views/history.h"
#include "ui/session/forecaster.h"
#include "ui/session/session.h"
#include "ui/text/real_client_text.h"

namespace offsetlab {

using namespace std::chrono_literals;

RealClients::RealClients(Session& session)
    : m_session(session)
{
    connect(&session, &Session::jumped, this, [this] {
        if (m_listener && !m_isLive) {
            m_listener->startAfresh();
        }
    });
}

tl::expected<void, QString> RealClients::listen(quint16 port)
{
    if (!m_factory) {
        return tl::make_unexpected(RealClientText::notInThisBuild());
    }
    stop();
    auto made = m_factory(m_session.m_timeline, port);
    if (!made) {
        return tl::make_unexpected(made.error());
    }
    m_listener = *std::move(made);
    connect(m_listener.get(), &Listener::occupied, this, &RealClients::setLive);
    connect(m_listener.get(), &Listener::served, this, &RealClients::showTraffic);
    connect(m_listener.get(), &Listener::ranOutOfMemory, this, [this] {
        m_isLive = false;
        m_listener.release()->deleteLater();
        m_session.abandonRuns();
        emit stateChanged();
    });
    m_session.announce(RealClientText::listening(address()));
    emit stateChanged();
    return {};
}

void RealClients::stop()
{
    if (m_listener) {
        m_listener->hangUp();
        m_listener.reset();
        emit stateChanged();
    }
}

bool RealClients::holdTheClock()
{
    if (m_isLive) {
        m_session.announce(RealClientText::clockIsTheirs());
    }
    return m_isLive;
}

void RealClients::hangUp()
{
    if (m_listener) {
        m_listener->hangUp();
    }
}

void RealClients::setLive(bool isLive)
{
    Timeline& timeline = m_session.m_timeline;
    Player& player = m_session.player();
    if (isLive) {
        m_session.stayHere();
        if (timeline.now() < timeline.reached()) {
            timeline.advanceTo(timeline.reached());
            m_session.publish(Session::Move::Jumped);
            m_session.announce(RealClientText::backToThePresent());
        }
        player.setSpeed(1);
        m_actions = timeline.actions().size();
    }
    m_isLive = isLive;
    player.setPlaying(true);
    if (!isLive) {
        m_session.publish(Session::Move::Played);
        emit m_session.edited();
    }
    emit stateChanged();
}

// The window takes the world to be as it last heard, except that logs may have grown and bookmarks moved.
void RealClients::showTraffic()
{
    const Timeline& timeline = m_session.m_timeline;
    const Millis period = std::clamp(timeline.scenario().run.tick, 20ms, 100ms);
    const bool isDue = timeline.now() / period != m_shownAt / period;
    const std::int64_t notable = timeline.history().events(Importance::Notable).nextNumber();
    const bool hasActed = std::exchange(m_actions, timeline.actions().size()) != timeline.actions().size();
    if (hasActed) {
        m_session.m_forecaster->forget();
    }
    if (std::exchange(m_notableEvents, notable) != notable || isDue || hasActed) {
        m_shownAt = timeline.now();
        m_session.publish(Session::Move::Played);
    }
    if (hasActed) {
        emit m_session.edited();
    }
    if (limitReached(timeline.world())) {
        QMetaObject::invokeMethod(this, &RealClients::stop, Qt::QueuedConnection);
    }
}

} // namespace offsetlab
