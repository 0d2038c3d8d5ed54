#pragma once

#include <QStringList>

#include <cstdint>

namespace offsetlab {

enum class Tone : std::uint8_t { Plain, Caution, Harm };

/// Whole sentences, one after another. Empty ones are left out.
inline QString paragraph(QStringList sentences)
{
    sentences.removeAll(QString());
    return sentences.join(u' ');
}

/// Plain text: what happened, and then why or what follows.
struct Sentence {
    QString headline;
    QString detail;
    Tone tone = Tone::Plain;

    QString whole() const { return paragraph({headline, detail}); }
    bool operator==(const Sentence&) const = default;
};

} // namespace offsetlab
