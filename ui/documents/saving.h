#pragma once

#include "core/base/task.h"
#include "ui/session/writing.h"

#include <QStringList>

class QWidget;

namespace offsetlab {

/// A title as a file name, followed by `ending`.
QString fileNameFor(const QString& title, const QString& ending);

/// No export from this window, or from one that it opens, may replace a file that `inUse` gives at that time.
void protectFromExports(QWidget* window, const std::function<QStringList()>& inUse);
/// Asks where to write, and shows a message if that fails. Otherwise `then` is called.
void exportFile(QWidget* window, const QString& caption, const QString& name, const QString& filter,
                const Writer& write, const std::function<void(const QString& path)>& then = {});

/// Whether the contents could be made.
using LongWriter = std::function<Task<bool>(QIODevice&)>;
/// The same as a job, which shows `what` while it runs. If it is cancelled, the file stays as it was.
void exportAsJob(QWidget* window, const QString& caption, const QString& name, const QString& filter,
                 const QString& what, const LongWriter& write);

} // namespace offsetlab
