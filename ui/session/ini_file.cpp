#include "ui/session/ini_file.h"

#include "ui/session/writing.h"

#include <QDateTime>
#include <QFileInfo>
#include <QLockFile>
#include <QRegularExpression>
#include <QSettings>

#include <filesystem>

namespace offsetlab {
namespace {

QString iniName(const QString& name)
{
    QString escaped;
    for (const QChar each : name) {
        const bool isPlain = each.unicode() < 0x80 && (each.isLetterOrNumber() || QStringView(u"-_.").contains(each));
        escaped += isPlain ? QString(each) : QString::asprintf("%%U%04X", unsigned{each.unicode()});
    }
    return escaped;
}

QString iniText(QString text)
{
    static const QRegularExpression plain(QStringLiteral(R"(\A[\w.:/-]*\z)"));
    if (plain.match(text).hasMatch()) {
        return text;
    }
    if (text.startsWith(u'@')) {
        text.prepend(u'@');
    }
    text.replace(u'\\', QLatin1String(R"(\\)")).replace(u'"', QLatin1String(R"(\")"));
    text.replace(u'\n', QLatin1String(R"(\n)")).replace(u'\r', QLatin1String(R"(\r)"));
    return u'"' + text + u'"';
}

QString iniValue(const QVariant& value)
{
    const bool isList = !value.isValid() || value.typeId() == QMetaType::QStringList;
    QStringList items = isList ? value.toStringList() : QStringList(value.toString());
    std::ranges::transform(items, items.begin(), iniText);
    return items.isEmpty() ? QStringLiteral("@Invalid()") : items.join(QLatin1String(", "));
}

QByteArray iniBytes(const QVariantMap& values)
{
    // That of the keys outside any section has no name, and so comes first.
    QMap<QString, QString> sections;
    for (auto each = values.begin(); each != values.end(); ++each) {
        const qsizetype slash = each.key().indexOf(u'/');
        sections[each.key().left(std::max<qsizetype>(slash, 0))] +=
            iniName(each.key().mid(slash + 1)) + u'=' + iniValue(each.value()) + u'\n';
    }
    QStringList parts;
    for (auto each = sections.cbegin(); each != sections.cend(); ++each) {
        parts << QStringLiteral("[%1]\n%2")
                     .arg(each.key().isEmpty() ? QStringLiteral("General") : iniName(each.key()), each.value());
    }
    return parts.join(u'\n').toUtf8();
}

} // namespace

IniFile::IniFile(QString path)
    : m_path(std::move(path))
{
}

tl::expected<void, QString> IniFile::load()
{
    // Unlike QFile::exists(), this tells a file that is not there from one that may not be looked at.
    std::error_code unknown;
    const std::filesystem::file_type type =
        std::filesystem::status(QFileInfo(m_path).filesystemFilePath(), unknown).type();
    QFile file(m_path);
    const bool isOpen = type != std::filesystem::file_type::not_found && file.open(QIODevice::ReadOnly);
    const QByteArray bytes = isOpen ? file.readAll() : QByteArray();
    if (file.error() != QFileDevice::NoError) {
        const bool isFolder = type == std::filesystem::file_type::directory;
        return fileFailure(m_path, isFolder ? tr("this is a folder, not a file") : file.errorString());
    }
    if (bytes == m_bytes) {
        return {};
    }
    const QSettings settings(m_path, QSettings::IniFormat);
    m_values.clear();
    for (const QString& key : settings.allKeys()) {
        m_values.insert(key, settings.value(key));
    }
    m_bytes = bytes;
    m_unwritten = false;
    m_damaged = settings.status() != QSettings::NoError;
    return {};
}

tl::expected<void, QString> IniFile::change(const std::function<void(QVariantMap&)>& edit)
{
    const auto folder = makeFolder(QFileInfo(m_path).path());
    // It only makes windows take turns. What keeps it from being made also stops the write, which says why.
    QLockFile lock(m_path + QLatin1String(".lock"));
    lock.tryLock(1000);
    const auto loaded = load();
    const QVariantMap before = m_values;
    edit(m_values);
    m_unwritten = m_unwritten || m_values != before;
    if (!folder || !loaded) {
        return folder ? loaded : folder;
    }
    return m_unwritten || m_damaged ? store() : tl::expected<void, QString>();
}

tl::expected<void, QString> IniFile::store()
{
    if (m_damaged) {
        m_damagedCopy = m_path + QDateTime::currentDateTime().toString(u".yyyyMMdd-hhmmss'.bak'");
        if (auto copied = copyFile(m_path, m_damagedCopy); !copied) {
            return copied;
        }
    }
    const QByteArray bytes = iniBytes(m_values);
    auto written = writeFile(m_path, writerOf(bytes));
    if (written) {
        m_bytes = bytes;
        m_unwritten = false;
        m_damaged = false;
    }
    return written;
}

} // namespace offsetlab
