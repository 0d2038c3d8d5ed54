#pragma once

#include "core/views/status.h"

#include <QTest>

// QCOMPARE finds these by argument-dependent lookup.

namespace offsetlab {

inline char* toString(Offset offset)
{
    return QTest::toString(number(offset));
}

inline char* toString(GroupState state)
{
    return QTest::toString(QByteArray::fromStdString(std::string(nameOf(state))));
}

inline char* toString(const OffsetRange& range)
{
    return QTest::toString(QStringLiteral("[%1, %2)").arg(number(range.begin)).arg(number(range.end)));
}

inline char* toString(const Outcome& outcome)
{
    return QTest::toString(
        QStringLiteral("processed %1, duplicates %2, replays %3, lost %4, effects %5 (%6 repeated, %7 wrong)")
            .arg(outcome.processed)
            .arg(outcome.duplicates)
            .arg(outcome.replays)
            .arg(outcome.lost)
            .arg(outcome.effects)
            .arg(outcome.repeatedEffects)
            .arg(outcome.wrong));
}

} // namespace offsetlab
