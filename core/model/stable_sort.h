#pragma once

#include <functional>
#include <map>
#include <type_traits>
#include <utility>

namespace offsetlab {

/// Sorts by a key, and keeps equals in their order.
/// libstdc++ 12's std::stable_sort calls a deprecated function, which Clang 19 reports at every use.
template <typename Items, typename KeyOf>
void stableSortBy(Items& items, KeyOf keyOf)
{
    using Item = typename Items::value_type;
    std::multimap<std::decay_t<std::invoke_result_t<KeyOf, const Item&>>, Item> sorted;
    for (Item& item : items) {
        auto key = std::invoke(keyOf, item);
        sorted.emplace(std::move(key), std::move(item));
    }
    items.clear();
    for (auto& [key, item] : sorted) {
        items.push_back(std::move(item));
    }
}

} // namespace offsetlab
