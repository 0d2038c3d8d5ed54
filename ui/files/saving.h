#pragma once

#include <QString>

#include <tl/expected.hpp>

#include <functional>

class QIODevice;
class QWidget;

namespace offsetlab {

/// A title as a file name, followed by `ending`.
QString fileNameFor(const QString& title, const QString& ending);

/// A name typed without a suffix gets that of `suggestion`.
void askWhereToSave(QWidget* window, const QString& caption, const QString& suggestion, const QString& filter,
                    const std::function<void(const QString&)>& then);

/// The file is to stay as it was, and there is nothing more to say.
struct GivenUp { };
/// Whether it succeeded.
using Written = tl::expected<bool, GivenUp>;
using Writer = std::function<Written(QIODevice&)>;
/// Replaces a file in one step, or says why not as "file: cause".
tl::expected<void, QString> writeFile(const QString& path, const Writer& write);
/// Both of the above, with a message if it fails.
void exportFile(QWidget* window, const QString& caption, const QString& name, const QString& filter,
                const Writer& write);

} // namespace offsetlab
