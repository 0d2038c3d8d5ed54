#pragma once

#include "core/base/range_set.h"
#include "core/protocol/record.h"
#include "core/scenario/specs.h"
#include "ui/text/sentence.h"

#include <QCoreApplication>
#include <QStringList>

namespace offsetlab {

class World;

inline QString asText(const QString& text)
{
    return text;
}

inline QString asText(std::string_view utf8)
{
    return QString::fromUtf8(QByteArrayView(utf8));
}

inline QString asText(std::int64_t value)
{
    return QString::number(value);
}

inline QString asText(Offset offset)
{
    return QString::number(number(offset));
}

inline QString asText(BrokerId broker)
{
    return QString::number(number(broker));
}

/// A dash where there is no value, as Kafka's tools print it.
template <typename Value>
QString asText(const std::optional<Value>& value)
{
    return value ? asText(*value) : QStringLiteral("-");
}

/// Fills %1, %2 and so on in one pass, so that a "%1" in somebody's name stays as it is.
template <typename... Values>
QString phrase(const QString& pattern, const Values&... values)
{
    return pattern.arg(asText(values)...);
}

/// The phrases that sentences and labels are built from.
class Words {
    Q_DECLARE_TR_FUNCTIONS(Words)

public:
    /// "00:42.3"
    static QString clock(Millis time);
    static QString clockToTheSecond(Millis time);
    /// Reads "01:30.5" as clock() writes it, or a time with a unit. A bare number could mean either, and is none.
    static std::optional<Millis> readTime(const QString& text);
    /// "400 ms", "1.5 s", "2 min 30 s"
    static QString duration(Millis time);
    /// Like duration(), rounded up and of a steady width.
    static QString countdown(Millis time);
    /// In five characters at most: "99999", "954k", "14M".
    static QString count(std::int64_t value);
    /// As a tile or a flag has room for it: "…700" for one in the millions.
    static QString tile(Offset offset);
    static bool isAbridged(Offset offset) { return number(offset) >= 1'000'000; }
    static QString bytes(std::int64_t count);
    static QString rate(double recordsPerSecond);
    static QString records(std::int64_t count);
    /// "a, b and c", cut short if it is long.
    static QString list(QStringList items);
    static QString names(const std::vector<std::string>& names);
    /// "17, 18 and 19", "4–12"
    static QString offsets(const RangeSet& offsets);
    /// Short enough to sit in a sentence, on one line.
    static QString payload(const Payload& payload, qsizetype longest = 40);

    static QString resetPolicy(ResetPolicy policy, Millis duration);
    /// "topic", "group" and so on.
    static QString scope(Scope scope);

    /// "P2", or "orders-2" where there are several topics.
    static QString partition(const World& world, TopicPartition partition);
    static QString partitions(const World& world, const std::vector<TopicPartition>& partitions);
    /// "P0 → 4 and P1 → 9"
    static QString places(const World& world, const std::vector<PartitionOffset>& offsets);
    /// "4–6 on P0 and 9 on P1"
    static QString offsetsOn(const World& world, std::span<const PartitionRecords> records);
};

} // namespace offsetlab
