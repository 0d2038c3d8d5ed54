#pragma once

#include "core/files/table_reader.h"
#include "core/scenario/roster.h"

namespace offsetlab {

/// Reads `group`, `topic` and `partition`: the place in the report that something is said of.
Expectation readAddress(TableReader& reader, const Roster& roster);
/// Reads `key` as a value that the report's `field` could have.
ReportValue readReportValue(TableReader& reader, std::string_view key, std::string_view field);
/// An address and its fields, without a time.
Expectation readExpectation(TableReader& reader, const Roster& roster, std::vector<Diagnostic>& unsupported);

} // namespace offsetlab
