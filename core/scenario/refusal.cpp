#include "core/scenario/refusal.h"

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

namespace offsetlab {

std::optional<Refusal> rejectionOf(const std::vector<SettingChange>& changes, const ConsumerSettings& result)
{
    for (const std::string_view name : settingsRejectedFor(result)) {
        if (std::ranges::count(changes, name, &SettingChange::name) > 0) {
            if (result.isShare) {
                return Refusal{Refusal::Reason::NotForShareGroups, std::string(name)};
            }
            return Refusal{Refusal::Reason::RejectedByClient, std::string(name),
                           result.protocol == GroupProtocol::Classic ? "classic" : "consumer"};
        }
    }
    return std::nullopt;
}

} // namespace offsetlab
