#include "core/base/fields.h"
#include "core/base/task.h"
#include "tests/runner/suite.h"

#include <QTest>

#include <stdexcept>
#include <string>

using namespace offsetlab;

namespace {

struct Three {
    int number = 0;
    std::optional<std::string> text;
    std::vector<std::string> texts;
};

static_assert(!hasFields<Three, 1> && !hasFields<Three, 2> && hasFields<Three, 3> && !hasFields<Three, 4>);

Task<int> countTo(int last, std::shared_ptr<int> count)
{
    while (++*count < last) {
        co_yield Progress{1, static_cast<double>(*count) / last};
    }
    if (last < 0) {
        throw std::invalid_argument("negative");
    }
    co_return *count;
}

} // namespace

class TaskTest : public QObject {
    Q_OBJECT

private slots:
    void itRunsOnlyWhenAdvanced()
    {
        const auto count = std::make_shared<int>(0);
        Task<int> task = countTo(4, count);
        QCOMPARE(*count, 0);
        QVERIFY(task.advance());
        QCOMPARE(*count, 1);
        QCOMPARE(task.progress().done, 0.25);
        QCOMPARE(task.finish(), 4);
    }

    void droppingItGivesBackWhatItHeld()
    {
        const auto count = std::make_shared<int>(0);
        QVERIFY(countTo(4, count).advance());
        QCOMPARE(count.use_count(), 1);
    }

    void whatItThrowsReachesItsCaller()
    {
        QVERIFY_THROWS_EXCEPTION(std::invalid_argument, countTo(-1, std::make_shared<int>(0)).finish());
    }
};

OFFSETLAB_SUITE("task", TaskTest)
#include "tst_task.moc"
