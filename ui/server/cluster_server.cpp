#include "ui/server/cluster_server.h"

#include "core/settings/client_limits.h"
#include "core/timeline/timeline.h"
#include "core/views/copies.h"
#include "core/views/directory.h"
#include "ui/text/words.h"

#include <QDateTime>
#include <QDeadlineTimer>
#include <QRandomGenerator>

namespace offsetlab {

using namespace std::chrono_literals;

namespace {

constexpr Millis busyBeat = 10ms;
constexpr Millis idleBeat = 100ms;
/// For one turn of the event loop, so that the window can draw in between.
constexpr Millis servingBudget = 4ms;
/// A scene that is too heavy for real time falls no further behind.
constexpr Millis longestArrears = 2s;
/// A client that has left this much unread is not listened to until it has caught up.
constexpr qint64 mostUnread = 1'000'000;

} // namespace

tl::expected<std::unique_ptr<Listener>, QString> ClusterServer::start(Timeline& timeline, quint16 port)
{
    if (const std::int64_t brokers = brokerSettingsOf(timeline.world()).count; brokers > mostBrokersListening) {
        return tl::make_unexpected(
            phrase(tr("Each broker needs a port, and this scene has %1. Real clients can be served by %2 at most."),
                   brokers, mostBrokersListening));
    }
    auto server = std::make_unique<ClusterServer>(timeline, port);
    server->openDoor(BrokerId{1});
    if (const QTcpServer& first = server->m_doors.at(BrokerId{1}).ipv4; !first.isListening()) {
        return tl::make_unexpected(
            first.serverError() == QAbstractSocket::AddressInUseError
                ? phrase(tr("Port %1 is taken, perhaps by a Kafka broker or another Offset Lab."), port)
                : phrase(tr("Port %1 cannot be used: %2."), port, first.errorString()));
    }
    server->followBrokers();
    return server;
}

ClusterServer::ClusterServer(Timeline& timeline, quint16 port)
    : m_timeline(timeline)
    , m_firstPort(port)
    , m_gateway(std::in_place, timeline, QRandomGenerator::global()->generate64())
{
    m_soon.setSingleShot(true);
    m_beat.setTimerType(Qt::PreciseTimer);
    connect(&m_beat, &QTimer::timeout, this, &ClusterServer::beat);
    connect(&m_soon, &QTimer::timeout, this, &ClusterServer::beat);
    m_beat.start(idleBeat);
}

QString ClusterServer::address() const
{
    return phrase(QStringLiteral("127.0.0.1:%1"), m_doors.at(BrokerId{1}).port);
}

void ClusterServer::keepTime()
{
    m_keepsTime = true;
    setOccupied(true);
}

void ClusterServer::hangUp()
{
    for (Caller& each : m_callers) {
        each.isOver = true;
    }
    dropThoseThatAreOver();
}

void ClusterServer::startAfresh()
{
    m_gateway.emplace(m_timeline, QRandomGenerator::global()->generate64());
    m_gateway->setStartDate(m_startDate);
    for (const auto& [broker, door] : m_doors) {
        m_gateway->setPort(broker, door.port);
    }
}

// The others follow the first in turn. Where one is taken, any will do, since clients are told of them.
void ClusterServer::openDoor(BrokerId broker)
{
    const auto [place, isNew] = m_doors.try_emplace(broker);
    Door& door = place->second;
    if (isNew) {
        door.port = m_firstPort == 0 ? m_firstPort : static_cast<quint16>(m_firstPort + number(broker) - 1);
        for (QTcpServer* server : {&door.ipv4, &door.ipv6}) {
            connect(server, &QTcpServer::newConnection, this, [this, broker, server] { admit(broker, *server); });
        }
    }
    if (door.ipv4.listen(QHostAddress::LocalHost, door.port)
        || (broker != BrokerId{1} && door.ipv4.listen(QHostAddress::LocalHost))) {
        door.port = door.ipv4.serverPort();
        door.ipv6.listen(QHostAddress::LocalHostIPv6, door.port);
        m_gateway->setPort(broker, door.port);
    }
}

void ClusterServer::followBrokers()
{
    const World& world = m_timeline.world();
    const std::int64_t count = std::min(brokerSettingsOf(world).count, mostBrokersListening);
    const auto isUp = [&](BrokerId broker) { return number(broker) <= count && brokerStatus(world, broker).isUp(); };
    for (std::int64_t each = 1; each <= count; ++each) {
        if (const auto door = m_doors.find(BrokerId{each});
            door == m_doors.end() || (isUp(door->first) && !door->second.ipv4.isListening())) {
            openDoor(BrokerId{each});
        }
    }
    for (auto& [broker, door] : m_doors) {
        if (!isUp(broker)) {
            door.ipv4.close();
            door.ipv6.close();
        }
    }
    for (Caller& each : m_callers) {
        each.isOver = each.isOver || !isUp(each.broker);
    }
}

void ClusterServer::admit(BrokerId broker, QTcpServer& server)
{
    while (server.hasPendingConnections()) {
        std::unique_ptr<QTcpSocket> socket(server.nextPendingConnection());
        socket->setParent(nullptr);
        setOccupied(true);
        if (const std::optional<Gateway::Line> line = m_gateway->open(broker)) {
            socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
            socket->setReadBufferSize(largestRequest);
            connect(socket.get(), &QTcpSocket::readyRead, this, [this] { m_soon.start(); });
            m_callers.push_back({broker, *line, std::move(socket)});
        }
    }
    m_soon.start();
}

void ClusterServer::setOccupied(bool isOccupied)
{
    if (std::exchange(m_isOccupied, isOccupied) == isOccupied) {
        return;
    }
    emit occupied(isOccupied);
    m_beat.start(isOccupied ? busyBeat : idleBeat);
    m_wallClock.start();
    m_origin = m_timeline.now();
}

void ClusterServer::catchUp()
{
    const Millis elapsed{m_wallClock.elapsed()};
    m_origin = std::min(m_origin, m_timeline.now() + longestArrears - elapsed);
    const QDeadlineTimer budget(servingBudget, Qt::PreciseTimer);
    const Millis present = std::min(m_origin + elapsed, longestRun);
    while (m_timeline.now() < present && !budget.hasExpired()) {
        m_timeline.strideTowards(present);
    }
    // It changes only once the run's clock has been paused or hurried, so that a record keeps its date.
    const Millis startDate = Millis{QDateTime::currentMSecsSinceEpoch() - m_wallClock.elapsed()} - m_origin;
    if (std::chrono::abs(startDate - m_startDate) > 1s) {
        m_gateway->setStartDate(m_startDate = startDate);
    }
}

void ClusterServer::beat()
{
    if (!m_isOccupied) {
        followBrokers();
        return;
    }
    try {
        catchUp();
        followBrokers();
        serveAll();
        dropThoseThatAreOver();
    } catch (const std::bad_alloc&) {
        m_beat.stop();
        m_soon.stop();
        m_callers.clear();
        emit ranOutOfMemory();
        return;
    }
    for (const Complaint& each : m_gateway->takeComplaints()) {
        emit complained(each);
    }
    if (m_isOccupied) {
        emit served();
    }
}

// Each gets one request in its turn. One may be what another is waiting for, so it goes round until all is quiet.
void ClusterServer::serveAll()
{
    const QDeadlineTimer budget(servingBudget, Qt::PreciseTimer);
    for (std::size_t idle = 0; idle < m_callers.size();) {
        if (budget.hasExpired()) {
            m_soon.start();
            return;
        }
        idle = serve(m_callers.front()) ? 0 : idle + 1;
        m_callers.splice(m_callers.end(), m_callers, m_callers.begin());
    }
}

bool ClusterServer::serve(Caller& caller)
{
    QTcpSocket& socket = *caller.socket;
    const bool isOpen = socket.state() == QAbstractSocket::ConnectedState;
    if (caller.isOver || (isOpen && socket.bytesToWrite() > mostUnread)) {
        return false;
    }
    if (!caller.waits && !caller.length && socket.bytesAvailable() >= Gateway::lengthBytes) {
        caller.length = m_gateway->lengthOf(caller.line, socket.read(Gateway::lengthBytes).toStdString());
        caller.isOver = !caller.length;
    }
    // What a client sent before it closed is still served, as acks = 0 needs.
    if (caller.waits ? !isOpen : !caller.length || socket.bytesAvailable() < *caller.length) {
        caller.isOver = caller.isOver || !isOpen;
        return false;
    }
    const bool isNew = !caller.waits;
    const QByteArray request = isNew ? socket.read(*std::exchange(caller.length, std::nullopt)) : QByteArray();
    const Gateway::Turn turn = isNew ? m_gateway->serve(caller.line, {request.constData(), indexOf(request.size())})
                                     : m_gateway->resume(caller.line);
    caller.waits = turn.next == Gateway::Turn::Next::Wait;
    caller.isOver = turn.next == Gateway::Turn::Next::HangUp;
    if (isOpen && !turn.reply.empty()) {
        socket.write(turn.reply.data(), std::ssize(turn.reply));
        socket.flush();
    }
    return isNew || !caller.waits;
}

void ClusterServer::dropThoseThatAreOver()
{
    std::erase_if(m_callers, [this](const Caller& each) {
        if (each.isOver) {
            each.socket->abort();
            m_gateway->close(each.line);
        }
        return each.isOver;
    });
    setOccupied(m_keepsTime || !m_callers.empty());
}

} // namespace offsetlab
