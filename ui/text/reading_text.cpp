#include "ui/text/reading_text.h"

#include "ui/text/words.h"

#include <map>

namespace offsetlab {

QString ReadingText::label(const Reading& reading, bool withPlace)
{
    const std::map<std::string_view, QString> names{{"committed", tr("Bookmark")},
                                                    {"position", tr("Position")},
                                                    {Reading::resumedAt, tr("First record processed")},
                                                    {"lag", tr("Lag")},
                                                    {"processed", tr("Processed")},
                                                    {"duplicates", tr("Processed twice")},
                                                    {"lost", tr("Lost")},
                                                    {"effects", tr("Effects")},
                                                    {"repeated_effects", tr("Took effect twice")},
                                                    {"wrong", tr("Wrong")},
                                                    {"members", tr("Members")},
                                                    {"records", tr("Records")},
                                                    {"log_start", tr("Earliest")},
                                                    {"log_end", tr("Latest")}};
    const auto known = names.find(reading.field);
    const QString name = known != names.end() ? known->second : asText(reading.field);
    return withPlace && !place(reading).isEmpty() ? phrase(tr("%1 (%2)"), name, place(reading)) : name;
}

QString ReadingText::bounds(const Condition& condition)
{
    if (condition.least && condition.most) {
        return condition.least == condition.most ? phrase(tr("exactly\u00a0%1"), condition.least)
                                                 : phrase(tr("%1\u00a0to\u00a0%2"), condition.least, condition.most);
    }
    return condition.least ? phrase(tr("at\u00a0least\u00a0%1"), condition.least)
                           : phrase(tr("at\u00a0most\u00a0%1"), condition.most);
}

QString ReadingText::question(const Reading& reading, Asking asking)
{
    const bool isPick = asking == Asking::Pick;
    const std::map<std::string_view, QString> patterns{
        {"committed", tr("Where will the bookmark of %1 on %2 be?")},
        {Reading::resumedAt, tr("Which record will %1 process first on %2?")},
        {"lag", tr("What will the lag of %1 be?%2")},
        {"members", tr("How many members will %1 have?%2")},
        {"processed", tr("How many more records will %1 process?%2")},
        {"duplicates", isPick ? tr("Which records will %1 process twice on %2?")
                              : tr("How many more records will %1 process a second time?%2")},
        {"lost", isPick ? tr("Which records will %1 lose on %2?") : tr("How many more records will %1 lose?%2")},
        {"log_start", tr("%1Where will earliest be on %2?")},
        {"records", tr("%1How many records will %2 hold?")}};
    const auto pattern = patterns.find(reading.field);
    const std::optional<PartitionId> partition = reading.address.partition;
    return pattern == patterns.end() ? QString()
                                     : phrase(pattern->second, reading.address.group.value_or(""),
                                              partition ? phrase(tr("P%1"), number(*partition)) : QString());
}

QString ReadingText::aim(const Condition& condition)
{
    const std::map<std::string_view, QString> patterns{{"committed", tr("Bring the bookmark of %1 to %2.")},
                                                       {"lag", tr("Bring the lag of %1 to %2.")},
                                                       {"members", tr("Bring the members of %1 to %2.")},
                                                       {"processed", tr("Get %1 to process %2 of the records.")},
                                                       {"duplicates", tr("Get %1 to process %2 of the records twice.")},
                                                       {"lost", tr("Get %1 to lose %2 of the records.")}};
    const auto pattern = patterns.find(condition.reading.field);
    return pattern == patterns.end() ? QString() : phrase(pattern->second, place(condition.reading), bounds(condition));
}

QString ReadingText::place(const Reading& reading)
{
    const Expectation& address = reading.address;
    const QString owner = asText(address.group.value_or(address.topic.value_or("")));
    return address.partition ? phrase(tr("%1 on P%2"), owner, number(*address.partition)) : owner;
}

} // namespace offsetlab
