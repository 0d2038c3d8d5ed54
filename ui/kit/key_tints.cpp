#include "ui/kit/key_tints.h"

#include "core/protocol/key_hash.h"
#include "core/scenario/roster.h"

namespace offsetlab {

KeyTints::KeyTints(const Scenario& scenario)
{
    const auto deal = [this](const std::string& key) { m_turns.try_emplace(key, m_turns.size()); };
    const Roster roster(scenario);
    for (const ProducerSpec& producer : roster.producers()) {
        std::ranges::for_each(producer.settings.keys, deal);
    }
    for (const TimedAction& timed : scenario.actions) {
        // A typed key keeps the colour of its hash, which it has had since it was sent.
        if (const auto* produce = std::get_if<action::Produce>(&timed.action); produce != nullptr && !timed.after) {
            std::ranges::for_each(produce->key ? std::vector{*produce->key} : produce->keys, deal);
        }
    }
}

QColor KeyTints::of(const Payload& key, const Colours& colours) const
{
    if (key.isNull()) {
        return colours.grid;
    }
    const auto dealt = m_turns.find(key.bytes());
    return colours.keyTint(dealt != m_turns.end() ? dealt->second : static_cast<std::uint32_t>(murmur2(key.bytes())));
}

} // namespace offsetlab
