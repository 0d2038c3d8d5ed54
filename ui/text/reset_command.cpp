#include "ui/text/reset_command.h"

#include "core/base/overloaded.h"
#include "core/settings/kafka_spelling.h"
#include "core/tools/shell_words.h"
#include "ui/text/words.h"

namespace offsetlab {
QString resetCommand(const action::ResetOffsets& reset, const QDateTime& start, const QString& gap)
{
    using Reset = action::ResetOffsets;
    const QString mode = std::visit(
        Overloaded{
            [](Reset::ToEarliest) { return QStringLiteral("--to-earliest"); },
            [](Reset::ToLatest) { return QStringLiteral("--to-latest"); },
            [](Offset offset) { return phrase(QStringLiteral("--to-offset %1"), offset); },
            [](Reset::ShiftBy shift) { return phrase(QStringLiteral("--shift-by %1"), shift.records); },
            [&start](Millis time) {
                return phrase(QStringLiteral("--to-datetime %1"),
                              start.toUTC().addMSecs(time.count()).toString(u"yyyy-MM-dd'T'HH:mm:ss.zzz'Z'"));
            },
            [](Reset::ByDuration back) {
                return phrase(QStringLiteral("--by-duration %1"), formatIsoDuration(back.duration));
            },
        },
        reset.target);
    const QString partition = reset.partition ? u':' + asText(number(*reset.partition)) : QString();
    return phrase(QStringLiteral("kafka-consumer-groups.sh --bootstrap-server localhost:9092 --group %1%2--topic %3%4 "
                                 "--reset-offsets %5 --execute"),
                  tools::shellWord(reset.group), gap, reset.topic, partition, mode);
}

} // namespace offsetlab
