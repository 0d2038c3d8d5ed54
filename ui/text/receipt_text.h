#pragma once

#include "core/views/receipts.h"
#include "ui/text/words.h"

namespace offsetlab {

/// The words on what a handler has left in the world.
class ReceiptText {
    Q_DECLARE_TR_FUNCTIONS(ReceiptText)

public:
    /// The key, or else the offset.
    static QString who(const Receipt& receipt);
    /// "charged ✓" or "again!", with its tone. `verb` is the group's effect.
    static Sentence outcome(Receipt::Kind kind, const QString& verb);
    /// The same in a word, and empty for an ordinary one.
    static QString exception(Receipt::Kind kind);
    /// Why a slot stays empty; nothing for a record that is only still to come.
    static QString missing(Fate fate, bool wasDeletedOnRequest);
};

} // namespace offsetlab
