#include "ui/session/writing.h"

#include "ui/host/host.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QSaveFile>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <tuple>

#ifdef Q_OS_UNIX
#include <unistd.h>
#endif

namespace offsetlab {
namespace {

/// Qt 6.4 loses the error of a buffer that it flushes on closing, and QSaveFile then commits the cut file.
constexpr QIODevice::OpenMode writeThrough = QIODevice::WriteOnly | QIODevice::Unbuffered;

std::filesystem::path systemPath(const QString& path)
{
    return QFileInfo(path).filesystemFilePath();
}

tl::expected<void, QString> pourInto(OutputFile& out, const Writer& write)
{
    return out.finish(out.hasFailed() ? Written(false) : write(out));
}

} // namespace

OutputFile::OutputFile()
    : m_name(QCoreApplication::translate("Saving", "standard output"))
{
    auto stream = std::make_unique<QFile>();
    std::ignore = stream->open(fileno(stdout), writeThrough);
    begin(std::move(stream));
}

OutputFile::OutputFile(const QString& path)
    : m_name(path)
{
    if (std::error_code unknown; std::filesystem::is_other(systemPath(path), unknown)) {
        auto stream = std::make_unique<QFile>(path);
        std::ignore = stream->open(writeThrough | QIODevice::ExistingOnly);
        begin(std::move(stream));
        return;
    }
    // QSaveFile follows a link by its text, which goes astray where that has ".." and the folder is a link too.
    const QString real = QFileInfo(path).canonicalFilePath();
    auto file = std::make_unique<QSaveFile>(real.isEmpty() ? path : real);
    std::ignore = file->open(writeThrough);
    begin(std::move(file));
}

tl::expected<void, QString> OutputFile::finish(Written written)
{
    if (m_failure) {
        return fileFailure(m_name, *m_failure);
    }
    if (written.has_value() && !*written) {
        return fileFailure(m_name, QCoreApplication::translate("Saving", "its contents could not be made"));
    }
    auto* replacement = qobject_cast<QSaveFile*>(m_file.get());
    if (!written.has_value() || replacement == nullptr) {
        return {};
    }
#ifdef Q_OS_UNIX
    // A network disk tells of a full quota only now, and commit() ignores it. EINVAL is a disk that cannot sync.
    if (fsync(replacement->handle()) != 0 && errno != EINVAL) {
        return fileFailure(m_name, qt_error_string(errno));
    }
#endif
    if (!replacement->commit()) {
        return fileFailure(m_name, replacement->errorString());
    }
    return Host::current().keep(m_name);
}

qint64 OutputFile::writeData(const char* bytes, qint64 count)
{
    // A write that falls short has no error. The one after it has.
    for (qint64 done = 0; done < count && !m_failure;) {
        const qint64 taken = m_file->write(bytes + done, count - done);
        if (taken <= 0) {
            m_failure = m_file->errorString();
        }
        done += taken;
    }
    return m_failure ? -1 : count;
}

void OutputFile::begin(std::unique_ptr<QFileDevice> file)
{
    m_file = std::move(file);
    if (!m_file->isOpen()) {
        m_failure = m_file->errorString();
    }
    QIODevice::open(writeThrough);
}

Writer writerOf(const QByteArray& bytes)
{
    return [bytes](QIODevice& out) { return out.write(bytes) == bytes.size(); };
}

tl::expected<void, QString> writeFile(const QString& path, const Writer& write)
{
    OutputFile out(path);
    return pourInto(out, write);
}

tl::expected<void, QString> writeStandardOutput(const Writer& write)
{
    OutputFile out;
    return pourInto(out, write);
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

void removeFile(const QString& path)
{
    if (QFile::remove(path)) {
        // A copy that outlives this is offered again, which loses nothing.
        std::ignore = Host::current().keep(path);
    }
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
    return tl::make_unexpected(QStringLiteral("%1: %2").arg(Host::current().shown(path), cause));
}

} // namespace offsetlab
