#pragma once

#include "ui/documents/writing.h"

#include <QStringList>

class QWidget;

namespace offsetlab {

/// A title as a file name, followed by `ending`.
QString fileNameFor(const QString& title, const QString& ending);

/// A name typed without a suffix gets that of `suggestion`.
void askWhereToSave(QWidget* window, const QString& caption, const QString& suggestion, const QString& filter,
                    const std::function<void(const QString&)>& then);

/// No export from this window, or from one that it opens, may replace a file that `inUse` gives at that time.
void protectFromExports(QWidget* window, const std::function<QStringList()>& inUse);
/// Asks where to write, and shows a message if that fails.
void exportFile(QWidget* window, const QString& caption, const QString& name, const QString& filter,
                const Writer& write);

} // namespace offsetlab
