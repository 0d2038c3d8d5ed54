#include "tests/conformance/transcript.h"

#include "core/timeline/timeline.h"
#include "core/tools/terminal.h"

#include <QRegularExpression>

namespace offsetlab::conformance {

QStringList transcriptOf(const Case& played)
{
    using namespace std::chrono_literals;
    using Doing = tools::Terminal::Doing;
    Timeline timeline(played.scenario);
    timeline.advanceTo(played.scenario.run.duration);
    tools::Terminal terminal;
    const auto cluster = [&timeline] { return tools::Cluster{timeline.world(), std::chrono::years{56}}; };
    QStringList transcript;
    const auto take = [&](const tools::Response& response) {
        transcript.last() += QString::fromStdString(response.text + response.remark);
        if (!response.actions.empty()) {
            timeline.performAll(response.actions);
        }
        timeline.advanceTo(timeline.now() + 500ms);
    };
    for (const TypedCommand& command : played.commands) {
        transcript.emplace_back();
        take(terminal.enter(command.line, cluster()));
        for (const std::string& line : command.input) {
            take(terminal.enter(line, cluster()));
        }
        for (int round = 0; round < 20 && terminal.doing() == Doing::Consuming; ++round) {
            take(terminal.follow(cluster()));
        }
        take(terminal.interrupt(cluster()));
    }
    return transcript;
}

QString comparable(QString printed)
{
    static const std::array<std::pair<QRegularExpression, QString>, 6> masks{{
        {QRegularExpression("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"), "UUID"},
        {QRegularExpression(R"((?<= )[\w-]{22}(?= +([\w-]+ +)?/127|\tPartitionCount))"), "UUID"},
        {QRegularExpression(R"((localhost|127\.0\.0\.1):\d+  \(1\) +)"), "BROKER "},
        {QRegularExpression(R"(Time:\d{13})"), "Time:NOW"},
        {QRegularExpression(R"(^\[\d{4}-.*$)", QRegularExpression::MultilineOption), ""},
        {QRegularExpression(" +$", QRegularExpression::MultilineOption), ""},
    }};
    for (const auto& [pattern, mask] : masks) {
        printed.replace(pattern, mask);
    }
    static const QRegularExpression exception(R"(^([a-z]+\.)+\w+Exception(: .*)?$)");
    static const QRegularExpression list(
        R"((?<=Configs: |scenarios: \[|are: |groups \()(.*?)(\]|\) was successful\.)?$)");
    QStringList lines = printed.split(u'\n', Qt::SkipEmptyParts);
    if (lines.size() > 1) {
        lines.removeIf([](const QString& line) { return exception.match(line).hasMatch(); });
    }
    // Java lists options in the order of their identity hashes.
    static const QRegularExpression twoOptions(R"((\[[\w-]+\]), (\[[\w-]+\]))");
    for (QString& line : lines) {
        if (const QRegularExpressionMatch two = twoOptions.match(line); two.captured(2) < two.captured(1)) {
            line.replace(two.captured(), two.captured(2) + ", " + two.captured(1));
        }
        if (const QRegularExpressionMatch match = list.match(line); match.hasMatch()) {
            QStringList items = match.captured(1).remove(u' ').remove(u']').split(u',');
            items.sort();
            line.replace(match.capturedStart(1), match.capturedLength(1), items.join(u','));
        }
    }
    lines.sort();
    return lines.join(u'\n');
}

} // namespace offsetlab::conformance
