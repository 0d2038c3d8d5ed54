#pragma once

#include <cstddef>
#include <utility>

namespace offsetlab {

namespace detail {

template <std::size_t>
struct AnyField {
    /// An optional takes its value's conversion, so offering it both would be ambiguous.
    template <typename Type>
        requires(!requires(Type optional) { optional.has_value(); })
    operator Type() const;
};

template <typename Struct, std::size_t... Index>
constexpr bool takes(std::index_sequence<Index...> /*fields*/)
{
    return requires { Struct{AnyField<Index>{}...}; };
}

} // namespace detail

/// Whether a struct has a field beyond its first `Count`. A table that must list every field asserts that it has not.
template <typename Struct, std::size_t Count>
inline constexpr bool hasMoreFieldsThan = detail::takes<Struct>(std::make_index_sequence<Count + 1>{});

} // namespace offsetlab
