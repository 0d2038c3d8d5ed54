#include "ui/documents/recovery.h"

#include "ui/session/real_clients.h"
#include "ui/session/writing.h"

#include <QUuid>

namespace offsetlab {
namespace {

/// Long enough for the window to have shown the gesture.
constexpr Millis firstCopyDelay{250};
constexpr Millis longestUnwritten = std::chrono::seconds{2};
/// A copy is a scenario file, whose last line is a comment that says where the work belongs.
constexpr QByteArrayView originMark("\n# Unsaved work for: ");

QString lockPath(const QString& copy)
{
    return copy + QLatin1String(".lock");
}

} // namespace

Recovery::Recovery(const Session& session, Document& document, const QString& folder, QObject* parent)
    : QObject(parent)
    , m_session(session)
    , m_document(document)
    , m_folder(folder)
    , m_path(m_folder.filePath(QUuid::createUuid().toString(QUuid::WithoutBraces) + QLatin1String(".toml")))
    , m_lock(lockPath(m_path))
{
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &Recovery::write);
    connect(&session, &Session::changed, this, &Recovery::schedule);
    connect(&document, &Document::stateChanged, this, &Recovery::schedule);
}

std::optional<Recovery::Orphan> Recovery::claimOrphan() const
{
    for (const QFileInfo& copy : m_folder.entryInfoList({QStringLiteral("*.toml")}, QDir::Files, QDir::Time)) {
        auto lock = std::make_shared<QLockFile>(lockPath(copy.filePath()));
        // However old a lock is, it holds for as long as its process runs.
        lock->setStaleLockTime(0);
        if (!lock->tryLock() || !QFileInfo::exists(copy.filePath())) {
            continue;
        }
        Orphan orphan{copy.filePath(), copy.lastModified(), ScenarioFile::load(copy.filePath()), {}, lock};
        if (const qsizetype mark = orphan.work ? orphan.work->text.lastIndexOf(originMark) : -1; mark >= 0) {
            const QByteArrayList words = orphan.work->text.mid(mark + originMark.size()).trimmed().split(' ');
            orphan.origin = {QString::fromUtf8(QByteArray::fromPercentEncoding(words.value(1))), words.value(0)};
            orphan.work->text.truncate(mark);
        }
        return orphan;
    }
    return std::nullopt;
}

void Recovery::restore(const Orphan& orphan)
{
    m_document.openUnsaved(*orphan.work, orphan.origin);
    if (write()) {
        discard(orphan);
    }
}

void Recovery::discard(const Orphan& orphan)
{
    removeFile(orphan.path);
}

QString Recovery::setAside(const Orphan& orphan)
{
    QString aside = orphan.path + QLatin1String(".unreadable");
    if (!copyFile(orphan.path, aside)) {
        return orphan.path;
    }
    discard(orphan);
    return aside;
}

bool Recovery::flush()
{
    if (m_timer.isActive()) {
        m_timer.stop();
        write();
    }
    return !m_failing;
}

void Recovery::finish()
{
    m_timer.stop();
    removeFile(m_path);
    m_lock.unlock();
    m_failing = false;
}

void Recovery::schedule()
{
    // A long journal takes long to write: a second more for each megabyte, and never while its clients would wait.
    const std::chrono::seconds longer{m_session.timeline().scenario().journal.bytes() / 1'000'000};
    if (longer.count() > 0 && m_session.realClients().isLive()) {
        m_timer.stop();
    } else if (m_document.isModified() && !m_timer.isActive()) {
        m_timer.start(m_lock.isLocked() || m_failing ? longestUnwritten + longer : firstCopyDelay);
    } else if (!m_document.isModified() && (m_lock.isLocked() || m_timer.isActive() || m_failing)) {
        finish();
    }
}

bool Recovery::write()
{
    const Document::Origin& origin = m_document.origin();
    const QByteArray bytes = m_document.text() + originMark.toByteArray() + origin.digest + ' '
                             + origin.path.toUtf8().toPercentEncoding("/") + '\n';
    auto written = makeFolder(m_folder.path());
    // The lock comes first, or another window could take the new copy for an orphan. It gives no reason for failing,
    // so the copy is tried all the same.
    const bool locked = m_lock.isLocked() || m_lock.tryLock();
    if (written) {
        written = writeFile(m_path, writerOf(bytes));
    }
    if (written && !locked) {
        written = fileFailure(lockPath(m_path), tr("this lock cannot be made"));
    }
    if (!std::exchange(m_failing, !written) && !written) {
        emit failed(written.error());
    }
    return written.has_value();
}

} // namespace offsetlab
