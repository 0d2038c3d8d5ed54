#include "core/tools/catalogue.h"

#include <fmt/format.h>

namespace offsetlab::tools {
namespace {

using enum Option::Effect;

std::vector<Option> withCommonOptions(std::vector<Option> options)
{
    options.insert(options.begin(),
                   {"bootstrap-server", "ADDRESS", "Required. Any address reaches the scene's cluster"});
    options.insert(options.end(), {{"command-config", "FILE", "", NamesFile},
                                   {"help", "", "Show this"},
                                   {"version", "", "Show which Kafka is simulated"}});
    return options;
}

Tool consumerGroupsTool()
{
    return {"kafka-consumer-groups", "List, describe and delete groups, and move or delete their bookmarks",
            "\nError: Executing consumer group command failed due to ", "Exception in thread \"main\" joptsimple.{}: ",
            withCommonOptions({
                {"list", "", "Name every group"},
                {"describe", "", "Show a group's offsets, members or state"},
                {"reset-offsets", "", "Move the bookmarks of a group that has no members"},
                {"delete-offsets", "", "Delete a group's bookmarks on a topic that it does not subscribe to"},
                {"delete", "", "Delete a group that has no members"},
                {"group", "GROUP", "The group to act on. It can be given several times"},
                {"all-groups", "", "Every group"},
                {"topic", "TOPIC", "As orders, or orders:0,2 for some of its partitions"},
                {"all-topics", "", "Wherever the group has a bookmark"},
                {"offsets", "", "Describe the offsets and the lag, as is done anyway"},
                {"members", "", "Describe the members"},
                {"state", "[STATES]", "Describe or list the state, or list only groups in these states"},
                {"type", "[TYPES]", "List the protocol, or only groups of these: classic, consumer"},
                {"verbose", "", "Describe with more columns"},
                {"to-earliest", "", "Reset to the log start"},
                {"to-latest", "", "Reset to the log end"},
                {"to-offset", "N", "Reset to this offset"},
                {"shift-by", "N", "Reset this many offsets on, or back if it is negative"},
                {"to-datetime", "DATE", "Reset to a time such as 2030-01-31T09:30:00.000"},
                {"by-duration", "DURATION", "Reset to a time this long ago, such as PT30S"},
                {"to-current", "", "Leave each bookmark where it is, and put a missing one at the log end"},
                {"dry-run", "", "Only show what the reset would do"},
                {"execute", "", "Carry the reset out"},
                {"export", "", "Show the reset as CSV"},
                {"timeout", "MS", "", None},
                {"from-file", "FILE", "", NotSimulated},
                {"validate-regex", "PATTERN", "", NotSimulated},
            })};
}

Tool topicsTool()
{
    return {"kafka-topics", "List, describe, create and delete topics, and add partitions",
            "Error while executing topic command : ", "",
            withCommonOptions({
                {"list", "", "Name every topic"},
                {"describe", "", "Show partitions, leaders and the settings that differ from Kafka's defaults"},
                {"create", "", "Make a topic"},
                {"alter", "", "Give a topic more partitions"},
                {"delete", "", "Delete a topic, with its records and every bookmark on it"},
                {"topic", "TOPIC", "A name, or for all but --create a regular expression"},
                {"partitions", "N", "How many it is to have"},
                {"replication-factor", "N", "How many copies of each partition"},
                {"config", "KEY=VALUE", "A setting of the new topic, such as retention.ms=60000"},
                {"if-exists", "", "Say nothing if there is no such topic"},
                {"if-not-exists", "", "Say nothing if the topic is there already"},
                {"exclude-internal", "", "Leave out __consumer_offsets"},
                {"topics-with-overrides", "", "Describe only the settings"},
                {"partition-size-limit-per-response", "N", "", None},
                {"delete-config", "KEY", "", NotSimulated},
                {"replica-assignment", "BROKERS", "", NotSimulated},
                {"topic-id", "ID", "", NotSimulated},
                {"at-min-isr-partitions", "", "", NotSimulated},
                {"under-min-isr-partitions", "", "", NotSimulated},
                {"under-replicated-partitions", "", "", NotSimulated},
                {"unavailable-partitions", "", "", NotSimulated},
            })};
}

Tool getOffsetsTool()
{
    return {"kafka-get-offsets", "Show where each log ends, starts or reaches a time",
            "Error occurred: ", "Error occurred: ",
            withCommonOptions({
                {"topic", "TOPIC", "A name or a regular expression"},
                {"partitions", "LIST", "Such as 0,2"},
                {"topic-partitions", "LIST", "Such as orders:0-2,refunds, where a range leaves out its end"},
                {"time", "WHEN", "latest, earliest, max-timestamp, or milliseconds since 1970"},
                {"exclude-internal-topics", "", "", None},
            })};
}

Tool consoleProducerTool()
{
    return {"kafka-console-producer", "Send each line that you type as a record", "", "",
            withCommonOptions({
                {"topic", "TOPIC", "Where to send"},
                {"reader-property", "KEY=VALUE", "parse.key, key.separator, null.marker or ignore.error"},
                {"property", "KEY=VALUE", "The older name of --reader-property"},
                {"command-property", "KEY=VALUE", "", NotSimulated},
                {"producer-property", "KEY=VALUE", "", NotSimulated},
                {"line-reader", "CLASS", "", NotSimulated},
                {"reader-config", "FILE", "", NamesFile},
                {"producer.config", "FILE", "", NamesFile},
                {"compression-codec", "[CODEC]", "", None},
                {"sync", "", "", None},
                {"batch-size", "N", "", None},
                {"max-block-ms", "MS", "", None},
                {"max-memory-bytes", "N", "", None},
                {"max-partition-memory-bytes", "N", "", None},
                {"message-send-max-retries", "N", "", None},
                {"metadata-expiry-ms", "MS", "", None},
                {"request-required-acks", "N", "", None},
                {"request-timeout-ms", "MS", "", None},
                {"retry-backoff-ms", "MS", "", None},
                {"socket-buffer-size", "N", "", None},
                {"timeout", "MS", "", None},
            })};
}

Tool consoleConsumerTool()
{
    return {"kafka-console-consumer", "Print records as they arrive", "", "",
            withCommonOptions({
                {"topic", "TOPIC", "What to read"},
                {"include", "PATTERN", "Read every topic that matches"},
                {"from-beginning", "", "Start at the log start where there is no bookmark"},
                {"group", "GROUP", "Start at this group's bookmarks, and move them"},
                {"partition", "N", "Read this partition alone, in no group"},
                {"offset", "N", "With --partition: an offset, earliest or latest"},
                {"max-messages", "N", "Stop after this many records"},
                {"timeout-ms", "MS", "Stop once nothing has come for this long on the scene's clock"},
                {"isolation-level", "LEVEL", "read_uncommitted or read_committed"},
                {"formatter-property", "KEY=VALUE",
                 "print.key, print.offset, print.partition, print.timestamp and the like"},
                {"property", "KEY=VALUE", "The older name of --formatter-property"},
                {"command-property", "KEY=VALUE", "group.id, auto.offset.reset, enable.auto.commit or isolation.level"},
                {"consumer-property", "KEY=VALUE", "The older name of --command-property"},
                {"consumer.config", "FILE", "", NamesFile},
                {"formatter-config", "FILE", "", NamesFile},
                {"formatter", "CLASS", "", NotSimulated},
                {"enable-systest-events", "", "", NotSimulated},
                {"key-deserializer", "CLASS", "", None},
                {"value-deserializer", "CLASS", "", None},
                {"skip-message-on-error", "", "", None},
            })};
}

} // namespace

std::string Tool::help() const
{
    std::string text = fmt::format("{}.", summary);
    for (const Option& option : options) {
        if (option.effect == Simulated) {
            text += fmt::format("\n  {:<32} {}", fmt::format("--{} {}", option.name, option.argument), option.help);
        }
    }
    return text;
}

const std::vector<Tool>& catalogue()
{
    static const std::vector<Tool> tools{consumerGroupsTool(), topicsTool(), getOffsetsTool(), consoleProducerTool(),
                                         consoleConsumerTool()};
    return tools;
}

std::optional<ToolId> toolNamed(std::string_view word)
{
    word.remove_prefix(word.rfind('/') + 1);
    if (word.ends_with(".sh") || word.ends_with(".bat")) {
        word = word.substr(0, word.rfind('.'));
    }
    const auto found = std::ranges::find(catalogue(), word, &Tool::name);
    return found == catalogue().end() ? std::nullopt : std::optional(static_cast<ToolId>(found - catalogue().begin()));
}

} // namespace offsetlab::tools
