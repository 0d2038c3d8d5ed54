#pragma once

#include <QCoreApplication>
#include <QVariantMap>

#include <tl/expected.hpp>

#include <functional>

namespace offsetlab {

/// Settings that several windows share, in the INI format of QSettings. That reads them but must not write them, since
/// on a full disk it puts a cut file in the place of the good one and reports no error.
class IniFile {
    Q_DECLARE_TR_FUNCTIONS(IniFile)

public:
    explicit IniFile(QString path);

    /// A file that is not there is empty.
    tl::expected<void, QString> load();
    /// Edits what the file holds now, and writes it if that changes anything or mends it. An edit that cannot be
    /// written stays in values(), and goes out with the next.
    tl::expected<void, QString> change(const std::function<void(QVariantMap&)>& edit);

    const QString& path() const { return m_path; }
    /// By "section/key". A value is text, a number, a truth value or a list of texts.
    const QVariantMap& values() const { return m_values; }
    /// Some lines could not be read. Writing drops them, so the file is copied first.
    bool isDamaged() const { return m_damaged; }
    const QString& damagedCopy() const { return m_damagedCopy; }

private:
    tl::expected<void, QString> store();

    QString m_path;
    /// The file as it was last read or written.
    QByteArray m_bytes;
    QVariantMap m_values;
    bool m_unwritten = false;
    bool m_damaged = false;
    QString m_damagedCopy;
};

} // namespace offsetlab
