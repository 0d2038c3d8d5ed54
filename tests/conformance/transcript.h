#pragma once

#include "tests/conformance/cases.h"

#include <QStringList>

namespace offsetlab::conformance {

/// What the simulator's terminal prints for each of a case's commands.
QStringList transcriptOf(const Case& played);
/// What a tool has printed, without what differs from run to run: ids, ports, times, the order of rows and of
/// settings, and its log. Of a stack trace's first line, only one that stands alone is kept.
QString comparable(QString printed);

} // namespace offsetlab::conformance
