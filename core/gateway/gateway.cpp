#include "core/gateway/gateway.h"

#include "core/gateway/apis.h"

namespace offsetlab {

using namespace gateway;

struct Gateway::Caller {
    Peer peer;
    int key = 0;
    Dialect dialect;
    std::int32_t correlationId = 0;
    Answer answer;

    void begin(Desk& desk, std::string_view request)
    {
        constexpr std::size_t longestClientId = 100;
        FieldReader header(request);
        key = header.int16();
        dialect = {header.int16()};
        correlationId = header.int32();
        peer.clientId = legible(header.text().substr(0, longestClientId));

        const auto api = std::ranges::find(apis(), key, &Api::key);
        const bool isKnown = api != apis().end() && dialect.version >= api->oldest && dialect.version <= api->newest;
        // A client begins with the newest ApiVersions that it has, and every one can read the oldest reply.
        if (!isKnown && key == Api::versionsKey) {
            dialect = {};
            answer = atOnce([](FieldWriter& out) { writeApiVersions(out, Error::UnsupportedVersion); });
            return;
        }
        objectUnless(isKnown, Complaint::Reason::UnknownRequest);
        dialect.isFlexible = dialect.version >= api->firstFlexible;
        FieldReader in(header.rest(), dialect);
        in.skipTags();
        desk.beginRequest();
        answer = api->handle(desk, peer, in);
    }

    Turn reply()
    {
        if (!answer) {
            return {peer.mustReconnect ? Turn::Next::HangUp : Turn::Next::Read};
        }
        FieldWriter out(dialect);
        out.int32(correlationId);
        if (key != Api::versionsKey) {
            out.noTags();
        }
        if (!answer(out)) {
            return {Turn::Next::Wait};
        }
        answer = nullptr;
        out.noTags();
        FieldWriter frame;
        frame.blob(out.written());
        return {Turn::Next::Read, frame.release()};
    }
};

Gateway::Gateway(Timeline& timeline, std::uint64_t salt)
    : m_desk(std::make_unique<Desk>(timeline, salt))
{
}

Gateway::~Gateway() = default;

void Gateway::setStartDate(Millis date)
{
    m_desk->setStartDate(date);
}

void Gateway::setPort(BrokerId broker, std::uint16_t port)
{
    m_desk->ports[broker] = port;
}

std::optional<Gateway::Line> Gateway::open(BrokerId broker)
{
    if (std::ssize(m_callers) >= mostConnections) {
        m_desk->complain({.reason = Complaint::Reason::TooManyConnections});
        return std::nullopt;
    }
    return m_callers.emplace(Line{++m_opened}, std::make_unique<Caller>(Caller{{broker}})).first->first;
}

void Gateway::close(Line line)
{
    const Peer peer = m_callers.extract(line).mapped()->peer;
    const auto isTheSameMember = [&peer](const auto& other) {
        return other.second->peer.member && other.second->peer.member->member == peer.member->member;
    };
    // A broker that goes takes its connections with it, which says nothing of the client.
    if (peer.member && m_desk->cluster().controller().node(peer.broker).isUp()
        && std::ranges::none_of(m_callers, isTheSameMember)) {
        m_desk->note(*peer.member);
    }
}

std::optional<std::int64_t> Gateway::lengthOf(Line line, std::string_view prefix)
{
    // Kafka's own limit. What claims more is not Kafka at all, but HTTP or TLS.
    constexpr std::int64_t largestEverSent = 104'857'600;
    const std::int64_t length = FieldReader(prefix).int32();
    if (length > 0 && length <= largestRequest) {
        return length;
    }
    m_desk->complain({m_callers.at(line)->peer.clientId, length > 0 && length <= largestEverSent
                                                             ? Complaint::Reason::RequestTooLarge
                                                             : Complaint::Reason::Garbage});
    return std::nullopt;
}

template <typename Work>
Gateway::Turn Gateway::guarded(Caller& caller, const Work& work)
{
    Complaint::Reason reason{};
    try {
        return work();
    } catch (const MalformedBytes&) {
        reason = Complaint::Reason::Garbage;
    } catch (const Objection& objection) {
        reason = objection.reason;
    }
    m_desk->complain({caller.peer.clientId, reason, caller.key, caller.dialect.version});
    return {Turn::Next::HangUp};
}

Gateway::Turn Gateway::serve(Line line, std::string_view request)
{
    Caller& caller = *m_callers.at(line);
    return guarded(caller, [&] {
        caller.begin(*m_desk, request);
        return caller.reply();
    });
}

Gateway::Turn Gateway::resume(Line line)
{
    Caller& caller = *m_callers.at(line);
    return guarded(caller, [&caller] { return caller.reply(); });
}

std::vector<Complaint> Gateway::takeComplaints()
{
    return std::exchange(m_desk->complaints, {});
}

} // namespace offsetlab
