#pragma once

#include <QPoint>
#include <QString>

class QMenu;

namespace offsetlab {

/// The way from a word in a panel to the glossary.
class HelpLinks {
public:
    virtual ~HelpLinks() = default;

    virtual void lookUp(const QString& term) = 0;
    /// Adds an entry for each term that `text` uses, and one for the whole glossary.
    virtual void addTerms(QMenu& menu, const QString& text) = 0;
    virtual void offerTerms(const QString& text, QPoint onScreen) = 0;
};

} // namespace offsetlab
