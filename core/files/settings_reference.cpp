#include "core/files/settings_reference.h"

#include "core/files/quantities.h"
#include "core/files/topic_defaults.h"

#include <fmt/format.h>

namespace offsetlab {
namespace {

std::string_view describe(Change change)
{
    switch (change) {
    case Change::AtOnce: return "at once";
    case Change::ByRestart: return "by a restart";
    case Change::Never: break;
    }
    return "no";
}

std::string heading(std::string_view title)
{
    return fmt::format("\n## {}\n\n| Key | Default | Values | `set` | Meaning |\n| --- | --- | --- | --- | --- |\n",
                       title);
}

std::string topicDefaultRows()
{
    std::string text = "\nThese give the topics of a file their defaults. Of several for one setting, the first listed "
                       "wins.\n\n| Key | Default for |\n| --- | --- |\n";
    for (const TopicDefault& key : topicDefaults()) {
        text += fmt::format("| `{}` | `{}` |\n", key.name, key.topicSetting);
    }
    return text;
}

template <typename Owner>
std::string rows(const SettingsTable<Owner>& table)
{
    std::string text;
    for (const Setting<Owner>& setting : table) {
        text += fmt::format("| `{}` | `{}` | {} | {} | {} |\n", setting.name, formatValue(setting, setting.get({})),
                            describeValues(setting), describe(setting.change), setting.help);
    }
    return text;
}

} // namespace

std::string settingsReference()
{
    return "# Settings\n\n"
           "A setting that Kafka has goes by Kafka's name and has Kafka's default, which for a client is that of\n"
           "the Java one. The `set` column says whether, and how, the `set` action can change it during a run.\n"
           "`offsetlab settings` prints this page.\n"
           + heading("Top level") + rows(runSettings()) + heading("`[broker]`") + rows(brokerSettings())
           + topicDefaultRows() + heading("`[[topic]]`") + rows(topicSettings()) + heading("`[[producer]]`")
           + rows(producerSettings()) + heading("`[[group]]`") + rows(groupSettings()) + rows(consumerSettings());
}

} // namespace offsetlab
