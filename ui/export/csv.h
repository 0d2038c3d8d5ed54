#pragma once

#include <QDateTime>
#include <QStringList>

#include <variant>

namespace offsetlab {

/// Nothing, a number, a date, or somebody's text.
using CsvCell = std::variant<std::monostate, std::int64_t, QDateTime, QString>;

/// With the byte-order mark by which spreadsheets know UTF-8.
QByteArray csvHeader(const QStringList& columns);
/// Text that a spreadsheet would take for a formula, a number, a date or a truth value gets an apostrophe in front.
QByteArray csvRow(const QList<CsvCell>& cells);

} // namespace offsetlab
