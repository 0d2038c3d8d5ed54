#include "ui/text/words.h"

#include "core/files/quantities.h"
#include "core/views/directory.h"

#include <QLocale>
#include <QRegularExpression>

#include <array>

namespace offsetlab {

// A number and its unit are joined by a no-break space.

QString Words::clock(Millis time)
{
    const QString tenths = u'.' + QString::number(time.count() % 1000 / 100);
    return clockToTheSecond(time) + (time < std::chrono::hours{1} ? tenths : QString());
}

QString Words::clockToTheSecond(Millis time)
{
    const auto twoDigits = [](std::int64_t value) { return QString::number(value).rightJustified(2, u'0'); };
    const std::chrono::hh_mm_ss parts(time % std::chrono::days{1});
    QString minutesAndSeconds = twoDigits(parts.minutes().count()) + u':' + twoDigits(parts.seconds().count());
    if (time < std::chrono::hours{1}) {
        return minutesAndSeconds;
    }
    const QString ofDay = twoDigits(parts.hours().count()) + u':' + minutesAndSeconds;
    return time < std::chrono::days{1} ? ofDay : phrase(tr("%1 d %2"), time / std::chrono::days{1}, ofDay);
}

std::optional<Millis> Words::readTime(const QString& text)
{
    static const QRegularExpression onTheClock(QStringLiteral(R"(^(?:(\d{1,4}):)?(\d{1,4}):(\d\d(?:\.\d{1,3})?)$)"));
    const QRegularExpressionMatch parts = onTheClock.match(text);
    if (parts.hasMatch()) {
        return std::chrono::hours{parts.captured(1).toInt()} + std::chrono::minutes{parts.captured(2).toInt()}
               + Millis{qRound(1000 * parts.captured(3).toDouble())};
    }
    const std::optional<Millis> time = parseTime(text.toStdString());
    return time <= longestRun && parseInteger(text.toStdString()).value_or(0) == 0 ? time : std::nullopt;
}

QString Words::duration(Millis time)
{
    if (time < std::chrono::seconds{1} && time != Millis{0}) {
        return phrase(tr("%1\u00a0ms"), time.count());
    }
    if (time < std::chrono::minutes{1}) {
        return tr("%1\u00a0s").arg(static_cast<double>(time.count()) / 1000);
    }
    const std::array<std::pair<Millis, QString>, 4> units{{{std::chrono::days{1}, tr("%1\u00a0d")},
                                                           {std::chrono::hours{1}, tr("%1\u00a0h")},
                                                           {std::chrono::minutes{1}, tr("%1\u00a0min")},
                                                           {std::chrono::seconds{1}, tr("%1\u00a0s")}}};
    const auto* major = std::ranges::find_if(units, [time](const auto& unit) { return time >= unit.first; });
    const auto* minor = std::next(major);
    const QString whole = phrase(major->second, time / major->first);
    const std::int64_t rest = time % major->first / minor->first;
    return rest == 0 ? whole : whole + u' ' + phrase(minor->second, rest);
}

QString Words::countdown(Millis time)
{
    const Millis tenths = roundUp(time, Millis{100});
    if (tenths < std::chrono::seconds{10}) {
        return tr("%1\u00a0s").arg(static_cast<double>(tenths.count()) / 1000, 0, 'f', 1);
    }
    return duration(roundUp(time, std::chrono::seconds{1}));
}

QString Words::count(std::int64_t value)
{
    if (value < 100'000) {
        return asText(value);
    }
    return value < 10'000'000 ? phrase(tr("%1k"), value / 1000) : phrase(tr("%1M"), value / 1'000'000);
}

QString Words::tile(Offset offset)
{
    return isAbridged(offset) ? u'…' + asText(offset).right(3) : asText(offset);
}

QString Words::bytes(std::int64_t count)
{
    return count < 1000 ? phrase(tr("%1\u00a0B"), count)
                        : QLocale::c().formattedDataSize(count, 1, QLocale::DataSizeSIFormat);
}

QString Words::rate(double recordsPerSecond)
{
    if (recordsPerSecond > 0 && recordsPerSecond < 0.01) {
        const std::chrono::duration<double> gap(std::min(1 / recordsPerSecond, 1e9));
        return phrase(tr("1 per %1"), duration(std::chrono::round<std::chrono::minutes>(gap)));
    }
    return recordsPerSecond == 1 ? tr("1 record/s") : tr("%1 records/s").arg(recordsPerSecond);
}

QString Words::records(std::int64_t count)
{
    return count == 1 ? tr("1 record") : phrase(tr("%1 records"), count);
}

QString Words::list(QStringList items)
{
    constexpr qsizetype longest = 4;
    if (items.size() > longest) {
        const QString rest = phrase(tr("%1 more"), items.size() - longest + 1);
        items = items.first(longest - 1) << rest;
    }
    if (items.size() < 2) {
        return items.value(0);
    }
    const QString last = items.takeLast();
    return phrase(tr("%1 and %2"), items.join(tr(", ")), last);
}

QString Words::names(const std::vector<std::string>& names)
{
    QStringList items;
    for (const std::string& name : names) {
        items << asText(name);
    }
    return list(items);
}

QString Words::offsets(const RangeSet& offsets)
{
    QStringList items;
    const bool areMany = offsets.count() > 3;
    for (const OffsetRange range : offsets.ranges()) {
        if (areMany && range.size() > 1) {
            items << phrase(tr("%1–%2"), range.begin, range.end - 1);
            continue;
        }
        for (Offset offset = range.begin; offset < range.end; offset = offset + 1) {
            items << asText(offset);
        }
    }
    return list(items);
}

QString Words::payload(const Payload& payload, qsizetype longest)
{
    // A real client's may be megabytes of anything. No character takes more than four bytes.
    QString text = asText(payload.bytes().substr(0, indexOf(8 * longest))).simplified();
    for (QChar& letter : text) {
        const bool reorders = letter.category() == QChar::Other_Format && letter.direction() != QChar::DirBN;
        letter = letter.category() == QChar::Other_Control || reorders ? QChar::ReplacementCharacter : letter;
    }
    return text.size() > longest ? text.first(longest - 1) + u'…' : text;
}

QString Words::resetPolicy(ResetPolicy policy, Millis duration)
{
    return asText(std::get<std::string>(findSetting(consumerSettings(), "auto.offset.reset")
                                            ->get({.autoOffsetReset = policy, .resetDuration = duration})));
}

QString Words::scope(Scope scope)
{
    switch (scope) {
    case Scope::Topic: return tr("topic");
    case Scope::Producer: return tr("producer");
    case Scope::Group: return tr("group");
    case Scope::Consumer: return tr("consumer");
    case Scope::Broker: return tr("broker");
    case Scope::Run: break;
    }
    return tr("scene");
}

QString Words::partition(const World& world, TopicPartition partition)
{
    const std::int64_t index = number(partition.partition);
    return topicIds(world) == std::vector{partition.topic}
               ? phrase(tr("P%1"), index)
               : phrase(QStringLiteral("%1-%2"), nameOf(world, partition.topic), index);
}

QString Words::partitions(const World& world, const std::vector<TopicPartition>& partitions)
{
    const bool namesTopics = topicIds(world).size() != 1;
    QStringList parts;
    for (auto first = partitions.begin(); first != partitions.end();) {
        const auto end =
            std::find_if(first, partitions.end(), [first](TopicPartition each) { return each.topic != first->topic; });
        QStringList names{partition(world, *first)};
        std::transform(std::next(first), end, std::back_inserter(names), [&](TopicPartition each) {
            return namesTopics ? asText(number(each.partition)) : partition(world, each);
        });
        // A long run reads better by its ends.
        const bool isRun =
            names.size() > 3 && number(std::prev(end)->partition) - number(first->partition) + 1 == names.size();
        parts << (isRun ? phrase(tr("%1–%2"), names.first(), names.last()) : names.join(namesTopics ? u',' : u' '));
        first = end;
    }
    return parts.join(u' ');
}

QString Words::places(const World& world, const std::vector<PartitionOffset>& offsets)
{
    QStringList items;
    for (const PartitionOffset& each : offsets) {
        items << phrase(tr("%1 → %2"), partition(world, each.partition), each.offset);
    }
    return list(items);
}

QString Words::offsetsOn(const World& world, std::span<const PartitionRecords> records)
{
    QStringList items;
    for (const PartitionRecords& each : records) {
        // Lists within a list would be a thicket of "and".
        const std::span<const OffsetRange> ranges = each.offsets.ranges();
        const bool asSpan = records.size() > 1 && ranges.size() == 1 && ranges.front().size() > 1;
        const QString which =
            asSpan ? phrase(tr("%1–%2"), ranges.front().begin, ranges.front().end - 1) : offsets(each.offsets);
        items << phrase(tr("%1 on %2"), which, partition(world, each.partition));
    }
    return list(items);
}

} // namespace offsetlab
