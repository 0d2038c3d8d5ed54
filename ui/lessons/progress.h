#pragma once

#include "ui/session/scenario_file.h"

#include <QDateTime>
#include <QMap>
#include <QSettings>

namespace offsetlab {

/// What has been done of each lesson and challenge, kept in an INI file.
class Progress : public QObject {
    Q_OBJECT

public:
    struct Entry {
        /// Of a lesson: the furthest step reached, from 1, and whether the first answer to each step's question was
        /// right.
        int step = 0;
        QMap<int, bool> answers;
        /// A lesson played to its end, or a challenge solved.
        bool done = false;

        // Of a challenge.
        int attempts = 0;
        int hints = 0;
        bool atPar = false;
        /// The par's figure in the best attempt that solved it.
        std::optional<std::int64_t> best;

        QDateTime lastUsed;

        bool operator==(const Entry&) const = default;
    };

    using QObject::QObject;

    static QString usualPath();
    /// Until this is called, nothing is remembered.
    void keepIn(const QString& path);

    Entry of(const ScenarioFile& file) const;
    void update(const ScenarioFile& file, const std::function<void(Entry&)>& change);
    void forgetAll();

    /// A row for each of `files`, and for anything else that has been worked on.
    QByteArray csv(const QList<ScenarioFile>& files) const;

signals:
    void changed();
    /// Once for each spell of trouble with the file.
    void failed(const QString& reason);

private:
    Entry read(const QString& key) const;
    void flush();

    std::unique_ptr<QSettings> m_store;
    bool m_failing = false;
};

} // namespace offsetlab
