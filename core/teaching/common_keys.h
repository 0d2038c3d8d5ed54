#pragma once

#include "core/files/table_reader.h"
#include "core/teaching/control.h"

namespace offsetlab {

std::set<Control> readControls(TableReader& reader, std::string_view key);
/// `windowParts`, as `show`, `hide` and `panel` change it.
WindowParts readWindowParts(TableReader& reader, WindowParts windowParts);
/// Text that must be there, and say something.
std::string readProse(TableReader& reader, std::string_view key);

/// Fails on a text that is too long to lay out at once.
std::string brief(const TableReader& reader, std::string_view key, std::string text);

/// The one of `names` that is given for `key`.
template <typename Enum, std::size_t Count>
std::optional<Enum> readNamed(TableReader& reader, std::string_view key,
                              const std::array<std::string_view, Count>& names)
{
    const std::optional<std::size_t> index = reader.choice(key, {names.begin(), names.end()});
    return index ? std::optional(idAt<Enum>(*index)) : std::nullopt;
}

} // namespace offsetlab
