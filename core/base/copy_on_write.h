#pragma once

#include <memory>

namespace offsetlab {

/// A value that copies share until one of them changes it. It starts as Value().
template <typename Value>
class CopyOnWrite {
public:
    const Value& operator*() const { return m_value ? *m_value : blank; }
    const Value* operator->() const { return &**this; }

    Value& edit()
    {
        if (m_value.use_count() != 1) {
            m_value = std::make_shared<Value>(**this);
        }
        return *m_value;
    }

    bool operator==(const CopyOnWrite& other) const { return m_value == other.m_value || **this == *other; }

private:
    static inline const Value blank{};

    std::shared_ptr<Value> m_value;
};

} // namespace offsetlab
