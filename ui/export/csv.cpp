#include "ui/export/csv.h"

#include "core/base/overloaded.h"

#include <QRegularExpression>

namespace offsetlab {

namespace {

QByteArray asCsvText(QString text)
{
    static const QRegularExpression plainWords(
        QStringLiteral(R"(^(?!(true|false)\s*$|(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|)"
                       R"(sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?)[\s./-]*\d[\d\s,./-]*$)[\p{L}_])"),
        QRegularExpression::CaseInsensitiveOption);
    if (!text.isEmpty() && !plainWords.match(text).hasMatch()) {
        text.prepend(u'\'');
    }
    return '"' + text.replace(u'"', QLatin1String("\"\"")).toUtf8() + '"';
}

} // namespace

QByteArray csvHeader(const QStringList& columns)
{
    return "\xEF\xBB\xBF" + columns.join(u',').toUtf8() + "\r\n";
}

QByteArray csvRow(const QList<CsvCell>& cells)
{
    const Overloaded write{
        [](std::monostate) { return QByteArray(); },
        [](std::int64_t whole) { return QByteArray::number(whole); },
        [](const QDateTime& time) { return time.toString(u"yyyy-MM-dd hh:mm:ss").toUtf8(); },
        [](const QString& text) { return asCsvText(text); },
    };
    QByteArrayList fields;
    for (const CsvCell& cell : cells) {
        fields << std::visit(write, cell);
    }
    return fields.join(',') + "\r\n";
}

} // namespace offsetlab
