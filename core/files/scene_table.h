#pragma once

#include "core/files/scenario_reader.h"
#include "core/files/table_reader.h"

namespace offsetlab {

/// A scenario that stands as a table within another file, whose `broker` it has unless it gives one. Faults are thrown
/// as a ScenarioError.
LoadedScenario readSceneTable(const toml::table& table, const BrokerSettings& broker);

/// Any of the program's TOML files, or what is wrong with its encoding or its syntax.
tl::expected<toml::table, Diagnostic> parseDocument(std::string_view text);
/// What `read` makes of that document, or the first fault that it throws.
template <typename Read>
auto readDocument(std::string_view text, const Read& read)
{
    using Result = tl::expected<std::invoke_result_t<Read, const toml::table&>, Diagnostic>;
    const tl::expected<toml::table, Diagnostic> document = parseDocument(text);
    try {
        return document ? Result(read(*document)) : Result(tl::unexpect, document.error());
    } catch (const ScenarioError& error) {
        return Result(tl::unexpect, Diagnostic{error.line, error.what()});
    }
}

/// Fails if `format` is newer than `newest`.
void checkFormat(TableReader& topLevel, std::int64_t newest);

} // namespace offsetlab
