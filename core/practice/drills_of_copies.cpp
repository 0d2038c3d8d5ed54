// The questions on records that are kept, written or delivered more than once.

#include "core/practice/drill.h"
#include "core/practice/drills.h"

namespace offsetlab::drill {

using namespace std::chrono_literals;

namespace {

/// Some records are on all three brokers, and the rest on the leader alone.
struct Stalled {
    std::int64_t safe;
    std::int64_t exposed;
};

Stalled withStalledFollowers(Drill& it, Acks acks)
{
    const Stalled log{it.between(2, 4), it.between(2, 3)};
    it.topic().replicationFactor = 3;
    it.producer().settings.acks = acks;
    it.group().settings.running = false;
    it.at(0ms, it.send(log.safe));
    for (const std::int64_t follower : {2, 3}) {
        it.at(1s, action::FreezeBroker{BrokerId{follower}, 8s});
    }
    return log;
}

Reading ofLog(const Drill& it, const char* field)
{
    return {{.topic = it.topicName(), .partition = PartitionId{0}}, field};
}

} // namespace

void highWatermark(Drill& it)
{
    const auto [safe, exposed] = withStalledFollowers(it, Acks::Leader);
    // A commitSync would wait for the stalled followers too.
    it.group().consumer.commit = CommitMode::Auto;
    it.group().consumer.processing = 200ms;
    it.startAt(2s);
    it.then(it.send(exposed));
    it.then(action::Start{it.consumer()});
    it.play(6s);
    it.tell("Both followers have stopped fetching, and still count as in sync. shop is about to write {} more records "
            "with `acks = 1`, and {} to start.",
            exposed, it.consumer());
    it.ask(Asking::Number, "processed", "How many records can it process while they stall?");
    it.right(safe, "Consumers read up to the high watermark, which waits for every copy in sync.");
    it.wrong(safe + exposed, belief::leaderIsEnough,
             "The leader has that many, but hands out only what its followers have too.");
    it.wrong(0, belief::stallHidesAll, "What all three brokers have can still be read.");
}

void leaderCrash(Drill& it)
{
    const bool waits = it.toss();
    const auto [safe, exposed] = withStalledFollowers(it, waits ? Acks::All : Acks::Leader);
    it.at(2s, it.send(exposed));
    it.startAt(3s);
    it.then(action::CrashBroker{BrokerId{1}});
    it.play(12s);
    it.tell("shop writes with `acks = {}`. Its last {} records are on broker 1 alone, which is about to crash.",
            waits ? "all" : "1", exposed);
    it.ask(Asking::Number, ofLog(it, "records"), "How many records will the new leader end up with?");
    if (waits) {
        it.right(safe + exposed, "shop was never told that those were safe, so it sends them again.");
        it.wrong(safe, belief::acksChangeNothing,
                 "They are cut from the log, but shop is still waiting for its answer, and retries.");
    } else {
        it.right(safe, "shop was told that the others were written, so it never sends them again.");
        it.wrong(safe + exposed, belief::copiesMeanSafe, "A copy protects only what it has fetched.");
    }
    it.wrong(0, belief::crashLosesLog, "A follower takes over, with all that it has fetched.");
}

void lostAck(Drill& it)
{
    const bool isIdempotent = it.toss();
    const std::int64_t before = it.between(1, 4);
    const std::int64_t batch = it.between(2, 3);
    it.topic().replicationFactor = 2;
    it.producer().settings.wantsIdempotence = isIdempotent;
    it.producer().settings.retryBackoff = 1s;
    it.group().settings.running = false;
    it.at(0ms, it.send(before));
    it.startAt(1s);
    it.then(action::LoseAck{it.producer().name});
    it.then(it.send(batch));
    it.play(3s);
    it.tell("shop has idempotence {}. It is about to send a batch of {} records, whose acknowledgement will be lost.",
            isIdempotent ? "on" : "off", batch);
    it.ask(Asking::Number, ofLog(it, "records"), "How many records will the log hold after its retry?");
    if (isIdempotent) {
        it.right(before + batch, "The leader knows the retry by its sequence number, and only answers it.");
        it.wrong(before + 2 * batch, belief::retriesAlwaysRepeat, "That is what happens without idempotence.");
    } else {
        it.right(before + 2 * batch, "The whole batch is written again, at new offsets.");
        it.wrong(before + batch, belief::brokerKnowsRetries,
                 "Without idempotence, nothing tells a retry from a new batch.");
    }
    it.wrong(before, belief::noAckNoWrite, "Only the answer is lost. The leader has written the batch.");
}

void shareCrash(Drill& it)
{
    const bool isExplicit = it.toss();
    const std::int64_t batch = it.between(4, 7);
    const std::int64_t done = it.between(1, batch - 2);
    GroupSpec& group = it.group();
    group.settings = {.type = GroupType::Share, .shareReset = ResetPolicy::Earliest, .shareHeartbeatInterval = 1s};
    group.consumer = {.processing = 1s,
                      .effect = group.consumer.effect,
                      .acknowledgement = isExplicit ? Acknowledgement::Explicit : Acknowledgement::Implicit};
    it.at(0ms, it.send(batch));
    it.startAt(std::chrono::seconds{done} + 1500ms);
    it.crashAndRestart();
    it.showLogs({Control::Groups});
    it.tell("{} is a share consumer that {}. It has processed {} of the {} records that it holds, and is about to "
            "crash and restart.",
            it.consumer(),
            isExplicit ? "accepts each record once that is done" : "leaves it to its next poll to accept a batch", done,
            batch);
    it.ask(Asking::Number, "duplicates", "How many records will be processed twice?");
    if (isExplicit) {
        it.right(0, "What it has accepted is finished. Only the rest is delivered again.");
        it.wrong(done, belief::wholeBatch, "That would hold if it had not yet accepted them.");
    } else {
        it.right(done, "None of the batch was accepted, so all of it is delivered again.");
        it.wrong(0, belief::kafkaRemembers,
                 "The broker has a state for each record, but hears only of acknowledgements.");
    }
    it.wrong(batch, belief::pollIsDone, "The rest had been polled, but not processed.");
}

} // namespace offsetlab::drill
