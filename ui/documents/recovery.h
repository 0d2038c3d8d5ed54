#pragma once

#include "ui/documents/document.h"

#include <QDateTime>
#include <QDir>
#include <QLockFile>

namespace offsetlab {

/// Keeps a copy of unsaved work on disk, for the next start after the program is killed.
/// Each window has a copy of its own, and holds a lock on it that lapses when its process is gone.
class Recovery : public QObject {
    Q_OBJECT

public:
    /// The copy of a window that is no longer there. While this lasts, no other window can claim it.
    struct Orphan {
        QString path;
        QDateTime writtenAt;
        tl::expected<ScenarioFile, QString> work;
        Document::Origin origin;
        std::shared_ptr<QLockFile> lock;
    };

    Recovery(const Session& session, Document& document, const QString& folder, QObject* parent = nullptr);

    /// The newest one, if there is any.
    std::optional<Orphan> claimOrphan() const;
    /// Opens its work, and deletes it once this window has its own copy.
    void restore(const Orphan& orphan);
    static void discard(const Orphan& orphan);
    /// Keeps a copy that cannot be read from being offered again, and returns where it now is.
    static QString setAside(const Orphan& orphan);
    /// Writes now what was to be written shortly. Returns whether the copy is up to date.
    bool flush();
    /// The window is closing, with its work saved or given up.
    void finish();

signals:
    /// Once for each spell in which the copy cannot be written.
    void failed(const QString& reason);

private:
    void schedule();
    bool write();

    const Session& m_session;
    Document& m_document;
    QDir m_folder;
    QString m_path;
    QLockFile m_lock;
    QTimer m_timer;
    bool m_failing = false;
};

} // namespace offsetlab
