#pragma once

#include "core/base/types.h"
#include "core/protocol/complaint.h"

#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace offsetlab {

class Timeline;

namespace gateway {
class Desk;
}

/// Speaks Kafka's wire protocol for a run. It has no sockets and no clock: its owner brings it the bytes, and keeps
/// the run at its present.
class Gateway {
public:
    enum class Line : std::int64_t { };

    /// What is to be done on a connection.
    struct Turn {
        enum class Next : std::uint8_t { Read, Wait, HangUp };

        /// While it waits, resume() is to be called and no further request brought.
        Next next = Next::Read;
        /// With its length before it. It may be empty.
        std::string reply;
    };

    /// A request begins with its length, in so many bytes.
    static constexpr std::int64_t lengthBytes = 4;

    /// `salt` makes the ids of topics and members unlike those of any other run.
    Gateway(Timeline& timeline, std::uint64_t salt);
    ~Gateway();
    Gateway(const Gateway&) = delete;
    Gateway& operator=(const Gateway&) = delete;

    /// The date that time 0 stands for, counted from 1970.
    void setStartDate(Millis date);
    void setPort(BrokerId broker, std::uint16_t port);

    /// None if there are too many.
    std::optional<Line> open(BrokerId broker);
    void close(Line line);
    /// From a request's first bytes. None if the connection is to be dropped for that.
    std::optional<std::int64_t> lengthOf(Line line, std::string_view prefix);
    /// `request` is without its length.
    Turn serve(Line line, std::string_view request);
    Turn resume(Line line);

    /// Those since the last call. The run has an event for each as well.
    std::vector<Complaint> takeComplaints();

private:
    struct Caller;

    template <typename Work>
    Turn guarded(Caller& caller, const Work& work);

    std::unique_ptr<gateway::Desk> m_desk;
    std::map<Line, std::unique_ptr<Caller>> m_callers;
    std::int64_t m_opened = 0;
};

} // namespace offsetlab
