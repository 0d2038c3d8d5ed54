#include "tests/conformance/listings.h"

#include "core/model/settings_table.h"
#include "tests/core/support/scene.h"
#include "ui/code/java_source.h"

namespace offsetlab::conformance {
namespace {

/// Each setting that is a choice or a flag takes every value, in every combination that gives different code.
std::vector<ConsumerSettings> settingsToShow()
{
    std::vector<ConsumerSettings> all{{}};
    const auto vary = [&all](std::string_view name, std::vector<SettingValue> values) {
        const Setting<ConsumerSettings>& setting = *findSetting(consumerSettings(), name);
        for (const std::string_view choice : setting.choices) {
            values.emplace_back(std::string(choice));
        }
        for (ConsumerSettings settings : std::exchange(all, {})) {
            for (const SettingValue& value : values) {
                setting.set(settings, value);
                all.push_back(settings);
            }
        }
    };
    vary("commit", {});
    vary("on_error", {});
    vary("workers", {0, 2});
    vary("output", {"", "invoices"});
    vary("idempotent", {false, true});
    vary("commit_on_revoke", {false, true});
    return all;
}

} // namespace

std::set<std::string> allListings()
{
    const World world(
        test::scenarioFrom("topic = [{name = 'orders'}, {name = 'payments'}]\ngroup = [{name = 'billing'}]"));
    Consumer consumer = world.consumers().front();
    std::set<std::string> listings;
    for (const ConsumerSettings& settings : settingsToShow()) {
        consumer.settings = settings;
        for (const bool meetsPoison : {false, true}) {
            const JavaSource source(world, consumer, meetsPoison);
            QString code;
            for (const JavaSource::Line& line : source.lines()) {
                code += line.code + u'\n';
            }
            listings.insert(code.toStdString());
        }
    }
    return listings;
}

} // namespace offsetlab::conformance
