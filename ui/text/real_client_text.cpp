#include "ui/text/real_client_text.h"

#include "core/settings/client_limits.h"
#include "core/views/real_clients.h"
#include "ui/text/status_text.h"
#include "ui/text/words.h"

namespace offsetlab {

QString RealClientText::notInThisBuild()
{
    return tr("That needs the desktop program, built for real clients. A page in a browser cannot take connections.");
}

Sentence RealClientText::listening(const QString& address)
{
    return {phrase(tr("Real clients can connect to %1."), address),
            tr("Give that to any Kafka client on this computer as its bootstrap.servers.")};
}

Sentence RealClientText::clockIsTheirs()
{
    return {tr("Real clients are connected, so the clock keeps to real time."),
            tr("They cannot be paused with it. To pause, hurry or go back, end them, or switch off Simulation > Accept "
               "real clients."),
            Tone::Caution};
}

Sentence RealClientText::backToThePresent()
{
    return {tr("A real client has connected, so this is the present again."), tr("It cannot visit the past.")};
}

Sentence RealClientText::of(const Complaint& complaint)
{
    using enum Complaint::Reason;
    const QString client = complaint.clientId.empty() ? tr("a client") : asText(complaint.clientId);
    QString why;
    switch (complaint.reason) {
    case Transactions:
        return {phrase(tr("Refused a transaction of %1."), client),
                tr("Real clients cannot use transactions here. Remove its transactional.id."), Tone::Caution};
    case Garbage:
        why = tr("What it sent is not Kafka's protocol. Clients must use PLAINTEXT, without TLS or SASL.");
        break;
    case RequestTooLarge: why = phrase(tr("A request can be %1 at most."), Words::bytes(largestRequest)); break;
    case ExpandsTooFar:
        why = phrase(tr("The records of a request can be %1 at most, decompressed."), Words::bytes(largestExpansion));
        break;
    case AsksTooMuch: why = tr("One request had too many records, or named or asked for too much."); break;
    case TooManyConnections: why = phrase(tr("There can be %1 connections at most."), mostConnections); break;
    case StoreFull:
        why = phrase(tr("A run keeps %1 from real clients, and %2 in its logs. Restart the scene."),
                     Words::bytes(mostJournalBytes), Words::records(mostRecordsForClients));
        break;
    case UnknownRequest:
        why = phrase(tr("It sent version %2 of request %1, which was not offered."), complaint.apiKey,
                     complaint.apiVersion);
        break;
    }
    return {phrase(tr("Dropped a connection of %1."), client), why, Tone::Caution};
}

QStringList RealClientText::status(const World& world, ConsumerId consumer, const ConsumerStatus& status)
{
    using enum RealStatus::Standing;
    const QString session = status.timer ? StatusText::timer(*status.timer) : QString();
    const QString owned = Words::partitions(world, status.partitions);
    const auto both = [](const QString& first, const QString& second) {
        return second.isEmpty() ? QStringList{first} : QStringList{phrase(tr("%1 · %2"), first, second), second, first};
    };
    switch (realStatusOf(world, consumer).value().standing) {
    case Joining: return {tr("joining · waits for the rebalance"), tr("joining")};
    case Member:
        return both(owned.isEmpty() ? tr("owns nothing") : owned,
                    status.timer
                        ? phrase(tr("heard %1 ago"), Words::countdown(status.timer->period - status.timer->remaining))
                        : QString());
    case Silent: return both(tr("connection closed"), session);
    case Left: return {tr("left the group")};
    case Expired: break;
    }
    return {tr("gone: its session ended"), tr("gone")};
}

QStringList RealClientText::memory(const World& world, ConsumerId consumer)
{
    const std::vector<PartitionOffset> fetched = realStatusOf(world, consumer).value().fetched;
    const QStringList unknown{tr("real client · memory unknown"), tr("memory unknown"), tr("real")};
    return fetched.empty()
               ? unknown
               : QStringList{phrase(tr("memory unknown · fetches at %1"), Words::places(world, fetched))} + unknown;
}

} // namespace offsetlab
