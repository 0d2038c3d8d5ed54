#pragma once

#include <memory>
#include <utility>

namespace offsetlab {

/// An immutable value, or none, that copies share. It compares by content, as the value itself would.
template <typename Value>
class Shared {
public:
    Shared() = default;
    explicit Shared(Value value)
        : m_value(std::make_shared<const Value>(std::move(value)))
    {
    }

    explicit operator bool() const { return m_value != nullptr; }
    const Value& operator*() const { return *m_value; }
    const Value* operator->() const { return m_value.get(); }

    bool operator==(const Shared& other) const
    {
        return m_value == other.m_value || (m_value && other.m_value && *m_value == *other.m_value);
    }

private:
    std::shared_ptr<const Value> m_value;
};

} // namespace offsetlab
