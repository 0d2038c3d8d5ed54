#include "ui/text/glossary.h"

#include <QFile>

namespace offsetlab {

const Glossary& Glossary::builtIn()
{
    static const Glossary glossary([] {
        QFile file(QStringLiteral(":/glossary.md"));
        return file.open(QIODevice::ReadOnly | QIODevice::Text) ? QString::fromUtf8(file.readAll()) : QString();
    }());
    return glossary;
}

Glossary::Glossary(const QString& markdown)
{
    const QLatin1String alsoMark("Also: ");
    for (const QString& section : markdown.split(QLatin1String("\n## ")).mid(1)) {
        QStringList lines = section.split(u'\n');
        Entry entry{lines.takeFirst()};
        if (lines.value(0).startsWith(alsoMark)) {
            entry.also = lines.takeFirst().mid(alsoMark.size()).split(QLatin1String(", "));
        }
        entry.meaning = lines.join(u'\n').trimmed();
        for (const QString& form : entry.also + QStringList(entry.term)) {
            m_byForm.insert(form.toLower(), m_entries.size());
        }
        m_entries.push_back(entry);
    }

    QStringList forms = m_byForm.keys();
    std::ranges::sort(forms, std::greater{}, &QString::size);
    std::ranges::transform(forms, forms.begin(), [](const QString& form) { return QRegularExpression::escape(form); });
    // Not within a longer name, such as that of a setting or a consumer.
    m_anyForm =
        QRegularExpression(QStringLiteral(R"((?<![\w.-])(%1)s?(?![\w-]|\.\w))").arg(forms.join(u'|')),
                           QRegularExpression::CaseInsensitiveOption | QRegularExpression::UseUnicodePropertiesOption);
}

const Glossary::Entry* Glossary::find(const QString& form) const
{
    const auto found = m_byForm.find(form.toLower());
    return found == m_byForm.end() ? nullptr : &m_entries.at(*found);
}

std::vector<Glossary::Mention> Glossary::mentionsIn(const QString& text) const
{
    std::vector<Mention> mentions;
    for (const QRegularExpressionMatch& match : m_anyForm.globalMatch(text)) {
        const Entry* entry = find(match.captured(1));
        if (entry != nullptr && std::ranges::count(mentions, entry, &Mention::entry) == 0) {
            mentions.push_back(
                {entry, static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength())});
        }
    }
    return mentions;
}

} // namespace offsetlab
