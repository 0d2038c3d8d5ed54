#include "ui/documents/writing.h"

#include <QCoreApplication>
#include <QDir>
#include <QSaveFile>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <optional>

#ifdef Q_OS_UNIX
#include <unistd.h>
#endif

namespace offsetlab {
namespace {

/// Qt 6.4 loses the error of a buffer that it flushes on closing, and QSaveFile then commits the cut file.
constexpr QIODevice::OpenMode writeThrough = QIODevice::WriteOnly | QIODevice::Unbuffered;

/// Passes writes on, and remembers why the first one failed: a file forgets at its next write, and QPdfWriter never
/// asks.
class WatchedOutput : public QIODevice {
public:
    explicit WatchedOutput(QFileDevice& file)
        : m_file(file)
    {
        QIODevice::open(writeThrough);
    }

    bool isSequential() const override { return true; }
    const std::optional<QString>& failure() const { return m_failure; }

protected:
    qint64 readData(char* /*bytes*/, qint64 /*count*/) override { return -1; }

    qint64 writeData(const char* bytes, qint64 count) override
    {
        // A write that falls short has no error. The one after it has.
        for (qint64 done = 0; done < count && !m_failure;) {
            const qint64 taken = m_file.write(bytes + done, count - done);
            if (taken <= 0) {
                m_failure = m_file.errorString();
            }
            done += taken;
        }
        return m_failure ? -1 : count;
    }

private:
    QFileDevice& m_file;
    std::optional<QString> m_failure;
};

/// Whether all of it is written, which it is not if the writer gave up.
tl::expected<bool, QString> pourInto(QFileDevice& file, const QString& name, const Writer& write)
{
    WatchedOutput out(file);
    const Written written = write(out);
    if (out.failure()) {
        return fileFailure(name, *out.failure());
    }
    if (written.has_value() && !*written) {
        return fileFailure(name, QCoreApplication::translate("Saving", "its contents could not be made"));
    }
    return written.has_value();
}

tl::expected<void, QString> streamInto(QFile& stream, const QString& name, const Writer& write)
{
    if (!stream.isOpen()) {
        return fileFailure(name, stream.errorString());
    }
    if (const auto whole = pourInto(stream, name, write); !whole) {
        return tl::make_unexpected(whole.error());
    }
    return {};
}

tl::expected<void, QString> replaceFile(const QString& path, const Writer& write)
{
    // QSaveFile follows a link by its text, which goes astray where that has ".." and the folder is a link too.
    const QString real = QFileInfo(path).canonicalFilePath();
    QSaveFile file(real.isEmpty() ? path : real);
    if (!file.open(writeThrough)) {
        return fileFailure(path, file.errorString());
    }
    const auto whole = pourInto(file, path, write);
    if (!whole) {
        return tl::make_unexpected(whole.error());
    }
    if (!*whole) {
        return {};
    }
#ifdef Q_OS_UNIX
    // A network disk tells of a full quota only now, and commit() ignores it. EINVAL is a disk that cannot sync.
    if (fsync(file.handle()) != 0 && errno != EINVAL) {
        return fileFailure(path, qt_error_string(errno));
    }
#endif
    if (!file.commit()) {
        return fileFailure(path, file.errorString());
    }
    return {};
}

std::filesystem::path systemPath(const QString& path)
{
    return QFileInfo(path).filesystemFilePath();
}

} // namespace

Writer writerOf(const QByteArray& bytes)
{
    return [bytes](QIODevice& out) { return out.write(bytes) == bytes.size(); };
}

tl::expected<void, QString> writeFile(const QString& path, const Writer& write)
{
    if (std::error_code unknown; !std::filesystem::is_other(systemPath(path), unknown)) {
        return replaceFile(path, write);
    }
    QFile stream(path);
    stream.open(writeThrough | QIODevice::ExistingOnly);
    return streamInto(stream, path, write);
}

tl::expected<void, QString> writeStandardOutput(const Writer& write)
{
    QFile stream;
    stream.open(fileno(stdout), writeThrough);
    return streamInto(stream, QCoreApplication::translate("Saving", "standard output"), write);
}

tl::expected<void, QString> copyFile(const QString& from, const QString& to)
{
    QFile source(from);
    const QByteArray bytes = source.open(QIODevice::ReadOnly) ? source.readAll() : QByteArray();
    if (source.error() != QFileDevice::NoError) {
        return fileFailure(from, source.errorString());
    }
    auto written = writeFile(to, writerOf(bytes));
    if (written) {
        QFile::setPermissions(to, source.permissions());
    }
    return written;
}

tl::expected<void, QString> makeFolder(const QString& path)
{
    std::error_code error;
    std::filesystem::create_directories(systemPath(path), error);
    if (error) {
        return fileFailure(path, QString::fromLocal8Bit(error.message().c_str()));
    }
    return {};
}

bool isSameFile(const QString& one, const QString& other)
{
    if (one.isEmpty() || other.isEmpty()) {
        return false;
    }
    std::error_code unknown;
    const auto resolved = [&unknown](const QString& path) {
        return std::filesystem::weakly_canonical(std::filesystem::absolute(systemPath(path), unknown), unknown);
    };
    const std::filesystem::path first = resolved(one);
    return std::filesystem::equivalent(systemPath(one), systemPath(other), unknown)
           || (!first.empty() && first == resolved(other));
}

tl::unexpected<QString> fileFailure(const QString& path, const QString& cause)
{
    return tl::make_unexpected(QStringLiteral("%1: %2").arg(QDir::toNativeSeparators(path), cause));
}

} // namespace offsetlab
