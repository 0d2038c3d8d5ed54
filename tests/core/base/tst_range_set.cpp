#include "core/base/range_set.h"
#include "tests/core/support/scene.h"
#include "tests/core/support/seeded.h"
#include "tests/runner/suite.h"

#include <QTest>

#include <set>

using namespace offsetlab;
using namespace offsetlab::test;

namespace {

std::set<Offset> membersOf(const RangeSet& set)
{
    std::set<Offset> members;
    for (const OffsetRange each : set.ranges()) {
        require(!each.empty() && !members.contains(each.begin - 1), "a range is empty or touches another");
        require(members.empty() || *members.rbegin() < each.begin, "the ranges are out of order");
        for (Offset offset = each.begin; offset < each.end; offset = offset + 1) {
            members.insert(offset);
        }
    }
    return members;
}

/// Sometimes empty or backwards.
OffsetRange anyRange(Random& dice)
{
    const std::int64_t begin = dice.below(40);
    return range(begin, begin + dice.below(10) - 2);
}

void requireSameAnswers(const RangeSet& set, const std::set<Offset>& model, Random& dice)
{
    require(membersOf(set) == model, "the members differ");
    require(set.count() == std::ssize(model) && set.empty() == model.empty(), "the count differs");
    const Offset probe{dice.below(50)};
    require(set.contains(probe) == model.contains(probe), "contains differs");

    const OffsetRange window = anyRange(dice);
    std::set<Offset> inside = model;
    std::erase_if(inside, [window](Offset each) { return !window.contains(each); });
    require(membersOf(set.within(window)) == inside, "within differs");

    RangeSet other(window);
    other.add(anyRange(dice));
    std::set<Offset> outside = model;
    std::erase_if(outside, [&other](Offset each) { return other.contains(each); });
    require(membersOf(set.without(other)) == outside, "without differs");

    std::set<Offset> both = membersOf(other);
    both.insert(model.begin(), model.end());
    other.add(set);
    require(membersOf(other) == both, "the union differs");
}

} // namespace

class RangeSetTest : public QObject {
    Q_OBJECT

private slots:
    void behavesLikeASetOfOffsets()
    {
        const auto property = [](std::int64_t seed) {
            Random dice(seed, "ranges");
            RangeSet set;
            std::set<Offset> model;
            for (int step = 0; step < 60; ++step) {
                const OffsetRange changed = anyRange(dice);
                if (dice.below(2) == 0) {
                    set.add(changed);
                    model.merge(membersOf(RangeSet(changed)));
                } else {
                    set.remove(changed);
                    std::erase_if(model, [changed](Offset each) { return changed.contains(each); });
                }
                if (const Offset one = changed.end; dice.below(2) == 0) {
                    set.add(one);
                    model.insert(one);
                } else {
                    set.remove(one);
                    model.erase(one);
                }
                requireSameAnswers(set, model, dice);
            }
        };
        QCOMPARE(firstFailure(300, property), "");
    }

    void neighboursMergeHoweverLongTheyAre()
    {
        RangeSet set(range(0, 1'000'000'000'000));
        set.add(Offset{1'000'000'000'000});
        QCOMPARE(set.ranges().size(), 1U);
        QCOMPARE(set.ranges().front(), range(0, 1'000'000'000'001));
    }
};

OFFSETLAB_SUITE("range_set", RangeSetTest)
#include "tst_range_set.moc"
