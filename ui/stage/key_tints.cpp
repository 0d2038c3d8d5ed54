#include "ui/stage/key_tints.h"

#include "ui/theme/theme.h"

namespace offsetlab {

QColor tintOf(const World& world, const Payload& key)
{
    if (key.isNull()) {
        return Colours().grid;
    }
    // Beyond a few dozen keys the colours repeat anyway, and a hash is quicker.
    constexpr std::size_t mostDealt = 32;
    std::size_t turn = 0;
    for (const Producer& producer : world.producers()) {
        const std::vector<std::string>& keys = producer.settings().keys;
        const std::span dealt(keys.data(), std::min(keys.size(), mostDealt));
        if (const auto found = std::ranges::find(dealt, key.bytes()); found != dealt.end()) {
            return Colours::keyTint(turn + static_cast<std::size_t>(found - dealt.begin()));
        }
        turn += dealt.size();
    }
    return Colours::keyTint(static_cast<std::uint32_t>(murmur2(key.bytes())));
}

} // namespace offsetlab
