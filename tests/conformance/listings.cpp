#include "tests/conformance/listings.h"

#include "core/settings/settings_table.h"
#include "core/world/world.h"
#include "tests/core/support/scene.h"
#include "ui/text/java_source.h"

namespace offsetlab::conformance {
namespace {

using Variation = std::pair<std::string_view, std::vector<SettingValue>>;

/// Every combination of these values, and of each choice that the settings have.
std::vector<ConsumerSettings> combinations(const ConsumerSettings& base, std::vector<Variation> variations)
{
    std::vector<ConsumerSettings> all{base};
    for (auto& [name, values] : variations) {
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
    }
    return all;
}

std::vector<ConsumerSettings> everyLoop()
{
    return combinations({}, {{"commit", {}},
                             {"on_error", {}},
                             {"workers", {0, 2}},
                             {"output", {"", "invoices"}},
                             {"idempotent", {false, true}},
                             {"commit_on_revoke", {false, true}}});
}

/// What an application does beyond its loop, with each way of committing.
std::vector<ConsumerSettings> everyApplication()
{
    const ConsumerSettings retrying{.onClose = MembershipOperation::RemainInGroup,
                                    .retryTopics = {"payments"},
                                    .retryDelay = Millis{5000},
                                    .deadLetterTopic = "dead"};
    std::vector<ConsumerSettings> all =
        combinations(retrying, {{"commit", {}}, {"workers", {0, 2}}, {"offsets_in_database", {false, true}}});
    std::ranges::copy(
        combinations({}, {{"client", {}}, {"assign", {"0,2"}}, {"commit", {}}, {"offsets_in_database", {false, true}}}),
        std::back_inserter(all));
    return all;
}

/// Nothing is at its default, and a running group keeps the settings of the protocol that it has left.
std::vector<ConsumerSettings> everyConfiguration()
{
    ConsumerSettings changed;
    for (const Setting<ConsumerSettings>& setting : consumerSettings()) {
        const SettingValue value = setting.get(changed);
        if (const auto* count = std::get_if<std::int64_t>(&value)) {
            setting.set(changed, *count + 1);
        }
    }
    changed.isolation = IsolationLevel::ReadCommitted;
    changed.remoteAssignor = RemoteAssignor::Range;
    changed.idempotent = true;
    changed.isStatic = true;
    std::vector<ConsumerSettings> all =
        combinations(changed, {{"group.protocol", {}}, {"partition.assignment.strategy", {"sticky,round-robin"}}});
    changed.instanceId = "till-7";
    std::ranges::copy(combinations(changed, {{"auto.offset.reset", {"by_duration:PT30S"}}}), std::back_inserter(all));
    return all;
}

} // namespace

std::set<std::string> allListings()
{
    std::set<std::string> listings;
    const auto list = [&listings](const std::string& group, const std::vector<ConsumerSettings>& variants) {
        const World world(
            test::scenarioFrom("topic = [{name = 'orders'}, {name = 'payments'}]\n[[group]]\nname = " + group));
        for (const ConsumerSettings& settings : variants) {
            listings.insert(JavaSource::fileOf(JavaSource(world, ConsumerId{0}, settings).lines()).toStdString());
        }
    };
    list("'billing'", everyLoop());
    list("'billing'", everyApplication());
    list("'billing'\npattern = 'orders-\\d+'", combinations({}, {{"assign", {}}}));
    list("'jobs'\ntype = 'share'\nshare.auto.offset.reset = 'earliest'",
         combinations({.isShare = true},
                      {{"share.acknowledgement.mode", {}}, {"share.acquire.mode", {}}, {"on_error", {}}}));
    list(R"("\"night\"\n\\u000a é %1 giveBack( {")", everyConfiguration());
    return listings;
}

} // namespace offsetlab::conformance
