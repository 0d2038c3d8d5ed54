#pragma once

#include <QFileDevice>

#include <tl/expected.hpp>

#include <functional>
#include <memory>
#include <optional>

// The one way by which the program writes. A failure reads "file: cause", in the system's words.

namespace offsetlab {

/// The file is to stay as it was, and there is nothing more to say.
struct GivenUp { };
/// Whether the contents could be made. A write that fails is noticed whatever this says.
using Written = tl::expected<bool, GivenUp>;
using Writer = std::function<Written(QIODevice&)>;

Writer writerOf(const QByteArray& bytes);

/// A file that is being written. If this is destroyed before finish(), what was there stays.
///
/// It remembers why its first write failed: a file forgets at its next write, and QPdfWriter never asks.
class OutputFile : public QIODevice {
public:
    /// Standard output.
    OutputFile();
    explicit OutputFile(const QString& path);

    bool isSequential() const override { return true; }
    bool hasFailed() const { return m_failure.has_value(); }
    tl::expected<void, QString> finish(Written written);

protected:
    qint64 readData(char* /*bytes*/, qint64 /*count*/) override { return -1; }
    qint64 writeData(const char* bytes, qint64 count) override;

private:
    void begin(std::unique_ptr<QFileDevice> file);

    QString m_name;
    std::unique_ptr<QFileDevice> m_file;
    std::optional<QString> m_failure;
};

/// Replaces a file in one step, with its permissions, or leaves it whole. A symbolic link is followed. A pipe or a
/// device is written into.
tl::expected<void, QString> writeFile(const QString& path, const Writer& write);
tl::expected<void, QString> writeStandardOutput(const Writer& write);
tl::expected<void, QString> copyFile(const QString& from, const QString& to);
void removeFile(const QString& path);
/// With whichever of its parents are missing.
tl::expected<void, QString> makeFolder(const QString& path);

/// By whatever links or spellings, and even if it is yet to be made. An empty path is no file.
bool isSameFile(const QString& one, const QString& other);

/// "file: cause"
tl::unexpected<QString> fileFailure(const QString& path, const QString& cause);

} // namespace offsetlab
