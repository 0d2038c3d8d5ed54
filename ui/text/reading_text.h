#pragma once

#include "core/teaching/question.h"

#include <QCoreApplication>

namespace offsetlab {

/// Words for what a question or a goal is about. They are plain text.
class ReadingText {
    Q_DECLARE_TR_FUNCTIONS(ReadingText)

public:
    /// "Duplicates"; or with its place, "Duplicates (billing, P0)".
    static QString label(const Reading& reading, bool withPlace);
    /// "exactly 3", "at least 1"
    static QString bounds(const Condition& condition);
    /// For an author to start from.
    static QString question(const Reading& reading, Asking asking);
    static QString aim(const Condition& condition);

private:
    static QString place(const Reading& reading);
};

} // namespace offsetlab
