#pragma once

#include <tuple>
#include <variant>

namespace offsetlab {

/// Related kinds of action or event. One file handles each family, and fails to compile if it leaves a kind out.
template <typename... Kinds>
struct Family {
    using Variant = std::variant<Kinds...>;

    /// Calls `handle` if `value` is of this family, and returns whether it is.
    template <typename AnyVariant, typename Handle>
    static bool visit(AnyVariant& value, const Handle& handle)
    {
        const auto offer = [&handle](auto* held) {
            if (held != nullptr) {
                handle(*held);
            }
            return held != nullptr;
        };
        return (offer(std::get_if<Kinds>(&value)) || ...);
    }

    template <typename... Others>
    Family<Kinds..., Others...> operator+(Family<Others...>) const;
};

template <typename... Families>
using VariantOf = decltype((Families{} + ...))::Variant;

template <typename... Families>
VariantOf<Families...> variantOf(std::tuple<Families...>);

} // namespace offsetlab
