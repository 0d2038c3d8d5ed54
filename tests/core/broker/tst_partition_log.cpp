#include "core/broker/retention.h"
#include "tests/core/support/printing.h"
#include "tests/core/support/scene.h"
#include "tests/core/support/seeded.h"
#include "tests/runner/suite.h"

#include <QTest>

#include <malloc.h>

using namespace offsetlab;
using namespace offsetlab::test;
using namespace std::chrono_literals;

namespace {

/// Records of 100 bytes.
PartitionLog logWith(const std::vector<Millis>& timestamps, const TopicSettings& settings)
{
    PartitionLog log;
    for (const Millis timestamp : timestamps) {
        log.append({.timestamp = timestamp, .size = 100}, settings);
    }
    return log;
}

std::vector<OffsetRange> segmentsOf(const PartitionLog& log)
{
    std::vector<OffsetRange> ranges;
    std::ranges::transform(log.segments(), std::back_inserter(ranges), &Segment::offsets);
    return ranges;
}

OffsetRange offsetsIn(const Scene& scene)
{
    return scene.world().broker().log(orders()).offsets();
}

} // namespace

class PartitionLogTest : public QObject {
    Q_OBJECT

private slots:
    void rollsWhenARecordWouldNotFit()
    {
        const std::vector<Millis> five(5);
        QCOMPARE(segmentsOf(logWith(five, {.segmentBytes = 200})),
                 (std::vector{range(0, 2), range(2, 4), range(4, 5)}));
        QCOMPARE(std::ssize(logWith(five, {.segmentBytes = 1}).segments()), 5);
    }

    void rollsOnceMoreThanSegmentMsHasPassedSinceItsFirstRecord()
    {
        QCOMPARE(segmentsOf(logWith({5s, 9s, 15s, 15001ms, 25s}, {.segmentTime = 10s})),
                 (std::vector{range(0, 3), range(3, 5)}));
    }

    void whatASlowReaderHasLeftBehindIsPackedAgain()
    {
        constexpr std::int64_t run = PackedRun::longest;
        for (const std::int64_t runsInSegment : {2, 1000}) {
            PartitionLog log;
            for (int i = 0; i < 150 * run; ++i) {
                const Offset written = log.append({.size = 1}, {.segmentBytes = runsInSegment * run});
                const Offset read = std::max(written - 5 * run, Offset{0});
                QCOMPARE(log.find(read)->offset, read);
            }
            std::int64_t unpacked = 0;
            for (const Segment& segment : log.segments()) {
                unpacked += static_cast<std::int64_t>(segment.unpackedRuns());
            }
            QCOMPARE_GE(unpacked, 1);
            QCOMPARE_LE(unpacked, 5);
        }
    }

    void aCopyAndItsOriginalGoOnApart()
    {
        const auto grown = [](PartitionLog log, std::int32_t size) {
            for (int i = 0; i < 200; ++i) {
                log.append({.size = size}, {});
            }
            return log;
        };
        const PartitionLog original = grown({}, 1);
        const PartitionLog one = grown(original, 2);
        const PartitionLog other = grown(original, 3);
        QVERIFY(original == grown({}, 1));
        for (Offset offset{0}; offset < Offset{400}; offset = offset + 1) {
            QCOMPARE(one.find(offset)->size, offset < Offset{200} ? 1 : 2);
            QCOMPARE(other.find(offset)->size, offset < Offset{200} ? 1 : 3);
        }
    }

    void findsEveryRecordOfALongSegment()
    {
        const PartitionLog log = logWith(std::vector<Millis>(400), {});
        for (Offset each{0}; each < Offset{400}; each = each + 1) {
            QCOMPARE(log.find(each)->offset, each);
        }
        QCOMPARE(log.find(Offset{400}), nullptr);
        QCOMPARE(log.bytes(), 40'000);
    }

    void aSegmentGivesBackWhatWasAppended()
    {
        const auto property = [](std::int64_t seed) {
            Random dice(seed, "records");
            const std::array payloads{Payload(), Payload(""), Payload("a"), Payload("a"), Payload("b")};
            // Around the largest steps that a packed record can hold.
            const std::array<std::int64_t, 6> gaps{1, 254, 255, 65'535, 65'536, 5'000'000'000};
            const auto rarely = [&dice] { return dice.below(25) == 0; };
            const auto gap = [&] { return rarely() ? gaps.at(dice.below(gaps.size())) : 0; };
            std::vector<Record> records;
            Segment segment({}, 0ms);
            Record next;
            for (int count = 1 + dice.below(400); count > 0; --count) {
                next = {.offset = next.offset + 1 + gap(),
                        .timestamp = next.timestamp + Millis{gap()},
                        .key = payloads.at(dice.below(payloads.size())),
                        .value = payloads.at(rarely() ? 0 : 2),
                        .size = rarely() ? 7 : 100,
                        .producer = rarely() ? std::optional(ProducerId{1}) : std::nullopt,
                        .kind = rarely() ? RecordKind::AbortMarker : RecordKind::Data,
                        .poison = rarely()};
                segment.append(records.emplace_back(next));
            }
            if (seed % 2 == 0) {
                segment.roll();
            }
            const Segment copy = segment;
            require(copy == segment && copy.size() == records.size(), "the copy differs");
            for (std::size_t i = 0; i < records.size(); ++i) {
                const auto firstAtTime = std::ranges::find(records, records[i].timestamp, &Record::timestamp);
                require(copy.at(i) == records[i] && segment.at(i) == records[i], "a record changed");
                require(copy.indexFrom(records[i].offset) == i, "an offset is found in the wrong place");
                require(copy.indexFrom(records[i].timestamp, Offset{0}) == indexOf(firstAtTime - records.begin()),
                        "a time is found in the wrong place");
            }
            require(copy.indexFrom(next.timestamp + 1ms, Offset{0}) == records.size(), "a time past the end is found");
        };
        QCOMPARE(firstFailure(100, property), "");
    }

    void aLongLogOfLikeRecordsTakesLittleMemory()
    {
        const PartitionLog log = logWith(std::vector<Millis>(10'000), {});
        QCOMPARE_LT(log.segments().front().memory(), 10'000 * sizeof(Record) / 8);
    }

    void fetchesWithinOneSegmentAndAlwaysOneRecord()
    {
        PartitionLog log = logWith(std::vector<Millis>(8), {.segmentBytes = 400});
        QCOMPARE(std::ssize(log.fetch(Offset{1}, 10'000).records), 3);
        QCOMPARE(std::ssize(log.fetch(Offset{1}, 200).records), 2);
        QCOMPARE(std::ssize(log.fetch(Offset{1}, 0).records), 1);
        QCOMPARE(log.deleteOldest(1), range(0, 4));
        QCOMPARE(log.fetch(Offset{3}, 100).error, ErrorCode::OffsetOutOfRange);
        QCOMPARE(log.fetch(Offset{8}, 100).error, ErrorCode::None);
        QCOMPARE(log.fetch(Offset{9}, 100).error, ErrorCode::OffsetOutOfRange);
    }

    void findsTheFirstRecordAtOrAfterATime()
    {
        const PartitionLog log = logWith({1s, 2s, 2s, 5s}, {.segmentBytes = 200});
        QCOMPARE(log.firstAtOrAfter(0s), Offset{0});
        QCOMPARE(log.firstAtOrAfter(2s), Offset{1});
        QCOMPARE(log.firstAtOrAfter(2001ms), Offset{3});
        QVERIFY(!log.firstAtOrAfter(5001ms));
    }

    void aSegmentIsAsOldAsItsNewestRecord()
    {
        const TopicSettings settings{.retentionTime = 10s, .segmentBytes = 200};
        const PartitionLog log = logWith({0s, 4s, 6s}, settings);
        QCOMPARE(segmentsOverAge(log, settings, 14s), 0U);
        QCOMPARE(segmentsOverAge(log, settings, 14001ms), 1U);
        QCOMPARE(segmentsOverAge(log, settings, 16001ms), 2U);
        QCOMPARE(segmentsOverAge(log, {.retentionTime = unlimitedTime}, longestRun), 0U);
    }

    void sizeNeverTakesALogBelowItsLimit()
    {
        const PartitionLog log = logWith(std::vector<Millis>(5), {.segmentBytes = 200});
        QCOMPARE(segmentsOverSize(log, {.retentionBytes = 301}), 0U);
        QCOMPARE(segmentsOverSize(log, {.retentionBytes = 300}), 1U);
        QCOMPARE(segmentsOverSize(log, {.retentionBytes = 0}), 3U);
        QCOMPARE(segmentsOverSize(log, {.retentionBytes = unlimitedBytes}), 0U);
    }

    void theActiveSegmentExpiresAtACheckAndOffsetsGoOn()
    {
        Scene scene({.group = "running = false", .topic = "retention.ms = 2000"});
        scene.at(500ms).produce(3);
        QCOMPARE(offsetsIn(scene.at(2999ms)), range(0, 3));
        QCOMPARE(offsetsIn(scene.at(3s)), range(3, 3));
        QCOMPARE(scene.last<event::Expired>().limit, event::Expired::Limit::Time);
        QCOMPARE(offsetsIn(scene.produce(1)), range(3, 4));
    }

    void sizeIsEnforcedOnlyAtACheck()
    {
        Scene scene({.group = "running = false", .topic = "retention.bytes = 300\nsegment.bytes = 200"});
        QCOMPARE(offsetsIn(scene.produce(8).at(999ms)), range(0, 8));
        QCOMPARE(offsetsIn(scene.at(1s)), range(4, 8));
        QCOMPARE(scene.last<event::Expired>().limit, event::Expired::Limit::Size);
        QCOMPARE(scene.world().broker().topic(TopicId{0}).storedBytes(), 400);
        QCOMPARE(scene.world().broker().topic(TopicId{0}).storedRecords(), 4);
    }

    void segmentsGoExactlyWhenForecast()
    {
        std::int64_t deletions = 0;
        const auto property = [&](std::int64_t seed) {
            Random dice(seed, "forecast");
            Scene scene({.group = "running = false",
                         .topic = "segment.ms = 900\nretention.ms = " + std::to_string(dice.below(20) * 500 - 1)
                                  + (seed % 3 == 0 ? "\nretention.bytes = 600" : "")});
            for (int i = 0; i < 10; ++i) {
                scene.at(scene.world().now() + Millis{dice.below(1000)}).produce(2);
            }
            const Broker before = scene.world().broker();
            for (std::size_t i = 0; i < before.log(orders()).segments().size(); ++i) {
                const Offset last = before.log(orders()).segments()[i].offsets().end - 1;
                const Millis forecast = before.deletionTime(orders(), i);
                Scene future = scene;
                require(offsetsIn(future.at(std::min<Millis>(forecast - 1ms, 1min))).contains(last), "it went early");
                require(forecast == never || !offsetsIn(future.at(forecast)).contains(last), "it went late");
                deletions += forecast == never ? 0 : 1;
            }
        };
        QCOMPARE(firstFailure(100, property), "");
        QVERIFY(deletions > 100);
    }

    void aFetchSharesTheLogsMemory()
    {
        PartitionLog log;
        for (int index = 0; index < 1000; ++index) {
            log.append({.key = Payload(std::to_string(index)), .size = 1}, {});
        }
        const auto allocated = [] { return mallinfo2().uordblks; };
        const std::size_t before = allocated();
        const FetchResponse response = log.fetch(Offset{5}, 890);
        QVERIFY(allocated() - before < 890 * sizeof(Record) / 20);

        const std::vector<Record> records = test::recordsIn(response);
        QCOMPARE(records.size(), 890U);
        for (std::size_t index = 0; index < records.size(); ++index) {
            QVERIFY(records[index] == *log.find(idAt<Offset>(index + 5)));
        }
        QCOMPARE(test::recordsIn(log.fetch(Offset{800}, 1000)).back(), *log.find(Offset{999}));
    }
};

OFFSETLAB_SUITE("partition_log", PartitionLogTest)
#include "tst_partition_log.moc"
