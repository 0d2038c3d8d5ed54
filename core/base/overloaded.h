#pragma once

namespace offsetlab {

/// Lets std::visit take one lambda for each alternative.
template <typename... Handlers>
struct Overloaded : Handlers... {
    using Handlers::operator()...;
};

template <typename... Handlers>
Overloaded(Handlers...) -> Overloaded<Handlers...>;

} // namespace offsetlab
