#pragma once

#include "core/files/diagnostic.h"
#include "core/scenario/refusal.h"
#include "core/timeline/timeline.h"

namespace offsetlab {

/// Puts a refusal into words. The core makes no sentences about a run itself.
using RefusalWording = std::function<std::string(const Refusal&)>;

/// The state of a run as JSON.
std::string jsonReport(const Timeline& timeline, const RefusalWording& wording);

/// The fields of the report that an expectation can check at this kind of address.
std::vector<std::string_view> reportFields(const Expectation& address);

/// One field of the report now; null also where the address is not there.
ReportValue reportedValue(const Timeline& timeline, const Expectation& address, std::string_view field);
/// A value as a file has it.
std::string asInFile(const ReportValue& value);

/// What is not as expected now.
std::vector<Diagnostic> check(const Timeline& timeline, const Expectation& expected);

/// Plays a timeline up to `until`, or to a limit of the run, and returns the scenario's expectations that failed. Those
/// that lie later are checked on a copy, and one that a limit keeps out of reach fails. `progress` is told now and then
/// how far it has got, and how far it has to go.
std::vector<Diagnostic> playAndCheck(Timeline& timeline, Millis until,
                                     const std::function<void(Millis now, Millis last)>& progress = {});

} // namespace offsetlab
