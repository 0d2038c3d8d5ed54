// Serves whatever bytes it is given, among sensible requests that it also damages, and then replays the run.
#include "core/files/scenario_reader.h"
#include "core/gateway/apis.h"
#include "tests/core/support/visitors.h"

#include <cstdlib>

using namespace offsetlab;

namespace {

const Scenario& fuzzedScene()
{
    static const Scenario scene = readScenario(R"(
        broker.group.initial.rebalance.delay.ms = 0
        topic = [{name = "orders", partitions = 2, log_end = 3}]
        group = [{name = "g", processing = "1s", heartbeat.interval.ms = "500ms"}])")
                                      ->scenario;
    return scene;
}

void sendRaw(test::WireClient& client, std::uint8_t which, std::uint8_t version, std::string_view body)
{
    const gateway::Api& api = gateway::apis()[which % gateway::apis().size()];
    const int chosen = api.oldest + version % (api.newest - api.oldest + 2);
    client.send(client.request(api.key, {chosen, chosen >= api.firstFlexible}, [body](auto& out) { out.raw(body); }));
}

void perform(test::Visitors& visitors, ByteReader& in)
{
    const auto kind = in.fixed<std::uint8_t>();
    const auto version = in.fixed<std::uint8_t>();
    test::Dice dice(in.fixed<std::uint16_t>(), "fuzz");
    const auto size = in.fixed<std::uint8_t>();
    const std::string_view bytes = in.take(std::min<std::int64_t>(kind < 192 ? size : size % 8, std::ssize(in.rest())));
    if (kind < 192) {
        visitors.tamper = [](std::string&) { };
        sendRaw(visitors.anyone(dice), kind, version, bytes);
        return;
    }
    visitors.tamper = [bytes, skips = version % 3](std::string& target) mutable {
        for (std::size_t at = 1; skips == 0 && at < bytes.size(); at += 2) {
            target[static_cast<unsigned char>(bytes[at - 1]) % target.size()] = bytes[at];
        }
        --skips;
    };
    visitors.act(dice);
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    Timeline live(fuzzedScene(), Timeline::Keep::Nothing);
    {
        test::Visitors visitors(live);
        for (ByteReader in({reinterpret_cast<const char*>(data), size}); in.rest().size() >= 5;) {
            perform(visitors, in);
        }
    }
    Timeline again(live.scenario(), Timeline::Keep::Nothing);
    again.advanceTo(live.now());
    if (again.world() != live.world()) {
        std::abort();
    }
    return 0;
}
