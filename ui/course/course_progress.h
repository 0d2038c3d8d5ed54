#pragma once

#include "core/practice/tutor.h"
#include "ui/session/ini_file.h"
#include "ui/session/scenario_file.h"

#include <QDateTime>
#include <QMap>
#include <QSet>

namespace offsetlab {

/// What has been done of each lesson and challenge, kept in an INI file.
///
/// A built-in one is known by its name, and so is one that came in a link. A teacher's is known by where its file is,
/// so that it can be edited; and once nothing is there any more, by its text, so that it can be moved or renamed.
class CourseProgress : public QObject {
    Q_OBJECT

public:
    struct Entry {
        /// Of a lesson: the furthest step reached, from 1, and whether the first answer to each step's question was
        /// right.
        int step = 0;
        QMap<int, bool> answers;
        /// The steps whose goal has been reached, or whose practice question has been got right at any try.
        QSet<int> mastered;
        /// How many of its practice questions have been settled, so that the next is a new one.
        int casesSeen = 0;
        /// A lesson played to its end, or a challenge solved.
        bool done = false;

        // Of a challenge.
        int attempts = 0;
        int hints = 0;
        bool atPar = false;
        /// The par's figure in the best attempt that solved it.
        std::optional<std::int64_t> best;

        QDateTime lastUsed;

        Standing standing(const ScenarioFile& file) const;
        bool operator==(const Entry&) const = default;
    };

    using QObject::QObject;

    static QString usualPath();
    /// Until this is called, nothing is remembered.
    void keepIn(const QString& path);
    /// For a reader that wants all of the record or none. The file is left as it is.
    tl::expected<void, QString> readFrom(const QString& path);
    QString path() const { return m_store ? m_store->path() : QString(); }

    Entry of(const ScenarioFile& file) const;
    void update(const ScenarioFile& file, const std::function<void(Entry&)>& change);
    void forgetAll();

    Tutor tutor() const;
    void recordPractice(const DrillKind& kind, bool isRight);
    /// A text that is kept and forgotten with the progress, such as the work on an assignment. Empty if there is none.
    QString kept(const QString& name) const { return value(QStringLiteral("kept"), qPrintable(name)).toString(); }
    /// `change` is given what is kept now, since another window may have got further.
    void keep(const QString& name, const std::function<QString(const QString&)>& change);

    /// A row for each of `files`, and for anything else that has been worked on.
    QByteArray csv(const QList<ScenarioFile>& files) const;

signals:
    void changed();
    void forgotten();
    /// Once for each spell of trouble with the file.
    void failed(const QString& reason);

private:
    QVariant value(const QString& key, const char* field) const;
    QStringList keys() const;
    /// Empty if nothing is recorded of it.
    QString keyOf(const ScenarioFile& file) const;
    /// Where its progress is to be written.
    QString claimKey(const ScenarioFile& file) const;
    QByteArray csvRowOf(const QString& key, const QString& title, const QString& standing) const;
    Entry read(const QString& key) const;
    void store(const std::function<void(QVariantMap&)>& edit);

    std::optional<IniFile> m_store;
    bool m_failing = false;
};

} // namespace offsetlab
