#pragma once

#include <QString>

#include <tl/expected.hpp>

#include <functional>

class QIODevice;

// The one way by which the program writes. A failure reads "file: cause", in the system's words.

namespace offsetlab {

/// The file is to stay as it was, and there is nothing more to say.
struct GivenUp { };
/// Whether the contents could be made. A write that fails is noticed whatever this says.
using Written = tl::expected<bool, GivenUp>;
using Writer = std::function<Written(QIODevice&)>;

Writer writerOf(const QByteArray& bytes);

/// Replaces a file in one step, with its permissions, or leaves it whole. A symbolic link is followed. A pipe or a
/// device is written into.
tl::expected<void, QString> writeFile(const QString& path, const Writer& write);
tl::expected<void, QString> writeStandardOutput(const Writer& write);
tl::expected<void, QString> copyFile(const QString& from, const QString& to);
/// With whichever of its parents are missing.
tl::expected<void, QString> makeFolder(const QString& path);

/// By whatever links or spellings, and even if it is yet to be made. An empty path is no file.
bool isSameFile(const QString& one, const QString& other);

/// "file: cause"
tl::unexpected<QString> fileFailure(const QString& path, const QString& cause);

} // namespace offsetlab
