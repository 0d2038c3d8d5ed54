#pragma once

#include <cstddef>
#include <utility>

namespace offsetlab {

namespace detail {

template <std::size_t>
struct AnyField {
    template <typename Type>
    operator Type() const;
};

template <typename Struct, std::size_t... Index>
constexpr bool takes(std::index_sequence<Index...> /*fields*/)
{
    return requires { Struct{AnyField<Index>{}...}; };
}

} // namespace detail

/// Whether a struct has exactly this many fields. With it, a table that must list them all can insist that it does.
template <typename Struct, std::size_t Count>
inline constexpr bool hasFields = detail::takes<Struct>(std::make_index_sequence<Count>{})
                                  && !detail::takes<Struct>(std::make_index_sequence<Count + 1>{});

} // namespace offsetlab
