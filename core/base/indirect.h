#pragma once

#include <memory>

namespace offsetlab {

/// A value that lives on the heap, so that a header need only name its type. C++26 has it as std::indirect.
template <typename Value>
class Indirect {
public:
    explicit Indirect(Value value)
        : m_value(std::make_unique<Value>(std::move(value)))
    {
    }
    Indirect(const Indirect& other)
        : m_value(std::make_unique<Value>(*other.m_value))
    {
    }
    Indirect(Indirect&&) = default;
    Indirect& operator=(const Indirect& other)
    {
        if (this != &other) {
            *this = Indirect(other);
        }
        return *this;
    }
    Indirect& operator=(Indirect&&) = default;
    ~Indirect() = default;

    Value* operator->() { return m_value.get(); }
    const Value* operator->() const { return m_value.get(); }

private:
    std::unique_ptr<Value> m_value;
};

} // namespace offsetlab
