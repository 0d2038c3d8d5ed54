#pragma once

#include "core/model/roster.h"
#include "core/scenario/table_reader.h"

namespace offsetlab {

/// Reads `group`, `topic` and `partition`: the place in the report that something is said of.
Expectation readAddress(TableReader& reader, const Roster& roster);
/// Reads `key` as a value that the report's `field` could have.
ReportValue readReportValue(TableReader& reader, std::string_view key, std::string_view field);
/// An address and its fields, without a time.
Expectation readExpectation(TableReader& reader, const Roster& roster, std::vector<Diagnostic>& unsupported);

} // namespace offsetlab
