#pragma once

#include <QHash>
#include <QRegularExpression>
#include <QStringList>

#include <vector>

namespace offsetlab {

/// The terms of the course, and where a text uses them.
class Glossary {
public:
    struct Entry {
        QString term;
        /// Its other names and forms.
        QStringList also;
        /// Markdown.
        QString meaning;
    };

    struct Mention {
        const Entry* entry = nullptr;
        int start = 0;
        int length = 0;
    };

    static const Glossary& builtIn();

    const std::vector<Entry>& entries() const { return m_entries; }
    /// By any of its forms, in any letter case; or null.
    const Entry* find(const QString& form) const;
    /// The first of each term.
    std::vector<Mention> mentionsIn(const QString& text) const;

private:
    /// Each entry is "## term", then "Also: form, form" if it has others, and then its meaning.
    explicit Glossary(const QString& markdown);

    std::vector<Entry> m_entries;
    QHash<QString, std::size_t> m_byForm;
    QRegularExpression m_anyForm;
};

} // namespace offsetlab
