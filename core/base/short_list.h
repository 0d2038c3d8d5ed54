#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

namespace offsetlab {

/// A vector that holds a single item in place. A consumer that keeps up fetches, polls and processes one record at a
/// time, and would otherwise allocate at each of those steps. As with a short string, moving the list can move its
/// item.
template <typename Item>
class ShortList {
public:
    const Item* begin() const { return m_only ? &*m_only : m_several.data(); }
    const Item* end() const { return m_only ? &*m_only + 1 : m_several.data() + m_several.size(); }
    Item* begin() { return m_only ? &*m_only : m_several.data(); }
    Item* end() { return m_only ? &*m_only + 1 : m_several.data() + m_several.size(); }

    bool empty() const { return !m_only && m_several.empty(); }
    std::size_t size() const { return m_only ? 1 : m_several.size(); }
    const Item& operator[](std::size_t index) const { return m_only ? *m_only : m_several[index]; }
    const Item& front() const { return m_only ? *m_only : m_several.front(); }
    const Item& back() const { return m_only ? *m_only : m_several.back(); }
    Item& back() { return m_only ? *m_only : m_several.back(); }

    template <typename... Parts>
    Item& append(Parts&&... parts)
    {
        if (empty()) {
            return m_only.emplace(std::forward<Parts>(parts)...);
        }
        // Made first, since it may be a copy of the item that is about to move.
        Item item(std::forward<Parts>(parts)...);
        return spill().emplace_back(std::move(item));
    }

    void insert(const Item* before, Item item)
    {
        const auto index = before - begin();
        append(std::move(item));
        std::rotate(begin() + index, end() - 1, end());
    }

    void erase(const Item* first, const Item* last)
    {
        if (!m_only) {
            m_several.erase(m_several.begin() + (first - begin()), m_several.begin() + (last - begin()));
        } else if (first != last) {
            m_only.reset();
        }
    }

    bool operator==(const ShortList& other) const { return std::ranges::equal(*this, other); }

private:
    std::vector<Item>& spill()
    {
        if (m_only) {
            m_several.reserve(4);
            m_several.push_back(*std::move(m_only));
            m_only.reset();
        }
        return m_several;
    }

    /// At most one of the two holds anything.
    std::optional<Item> m_only;
    std::vector<Item> m_several;
};

} // namespace offsetlab
