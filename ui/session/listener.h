#pragma once

#include "core/protocol/complaint.h"

#include <QObject>

#include <tl/expected.hpp>

namespace offsetlab {

class Timeline;

inline constexpr quint16 kafkaPort = 9092;

/// Takes connections from real Kafka clients, and serves them from a run. For as long as it has any, it is what moves
/// that run on, at the pace of the wall clock. Not every build has one.
class Listener : public QObject {
    Q_OBJECT

public:
    /// Listens for as long as it lasts, or says why it cannot. With port 0 it takes any that is free.
    using Factory = std::function<tl::expected<std::unique_ptr<Listener>, QString>(Timeline&, quint16 port)>;

    /// What a client has for bootstrap.servers.
    virtual QString address() const = 0;

    /// From now on it moves the run even while nobody is connected.
    virtual void keepTime() = 0;
    virtual void hangUp() = 0;
    /// The run is no longer the one that clients knew. Nobody must be connected.
    virtual void startAfresh() = 0;

signals:
    /// Before the run is touched for the first connection, and after it has been for the last.
    void occupied(bool isOccupied);
    /// The run has moved on.
    void served();
    void complained(const offsetlab::Complaint& complaint);
    /// The run is no longer whole.
    void ranOutOfMemory();
};

} // namespace offsetlab
