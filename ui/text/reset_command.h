#pragma once

#include "core/scenario/action.h"

#include <QDateTime>

namespace offsetlab {

/// The kafka-consumer-groups command, for a POSIX shell, that does the same on a real cluster.
/// `start` is the real date that time 0 stands for. `gap` comes between its two halves.
QString resetCommand(const action::ResetOffsets& reset, const QDateTime& start, const QString& gap = " ");

} // namespace offsetlab
