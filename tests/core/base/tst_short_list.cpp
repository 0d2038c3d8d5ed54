#include "core/base/random.h"
#include "core/base/short_list.h"
#include "tests/runner/suite.h"

#include <QTest>

#include <string>

using namespace offsetlab;

class ShortListTest : public QObject {
    Q_OBJECT

private slots:
    void behavesAsAVector()
    {
        Random dice(1, "short list");
        ShortList<std::string> list;
        std::vector<std::string> model;
        for (int step = 0; step < 5000; ++step) {
            const std::string item = "too long to be held in place " + std::to_string(step);
            const std::int64_t place = dice.below(std::ssize(model) + 1);
            if (const std::int64_t kind = dice.below(5); kind == 0) {
                QCOMPARE(list.append(item), model.emplace_back(item));
            } else if (kind == 1) {
                list.insert(list.begin() + place, item);
                model.insert(model.begin() + place, item);
            } else {
                const std::int64_t end = place + dice.below(std::ssize(model) - place + 1);
                list.erase(list.begin() + place, list.begin() + end);
                model.erase(model.begin() + place, model.begin() + end);
            }
            QCOMPARE(std::vector(list.begin(), list.end()), model);
            QCOMPARE(list.size(), model.size());
            QCOMPARE(list.empty(), model.empty());
            if (!model.empty()) {
                QCOMPARE(list.front(), model.front());
                QCOMPARE(list.back(), model.back());
                QCOMPARE(list[model.size() / 2], model[model.size() / 2]);
            }
        }
    }

    void itsOwnItemCanBeAppended()
    {
        ShortList<std::string> list;
        list.append("too long to be held in place");
        QCOMPARE(list.append(list.front()), "too long to be held in place");
    }

    void equalityIgnoresWhereAnItemIsHeld()
    {
        ShortList<int> one;
        one.append(7);
        ShortList<int> shrunk = one;
        shrunk.append(8);
        QVERIFY(shrunk != one);
        shrunk.erase(shrunk.begin() + 1, shrunk.end());
        QVERIFY(shrunk == one);
    }
};

OFFSETLAB_SUITE("short_list", ShortListTest)
#include "tst_short_list.moc"
