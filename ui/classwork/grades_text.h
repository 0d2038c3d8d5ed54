#pragma once

#include "core/course/marking.h"
#include "ui/kit/colours.h"

#include <QCoreApplication>

namespace offsetlab {

/// Words and colours for marked work. The words are plain text.
class GradesText {
    Q_DECLARE_TR_FUNCTIONS(GradesText)

public:
    /// "3 of 4", or "3 of 4, 2 left"
    static QString score(Credit score);
    /// "75% right", of what was answered.
    static QString share(Credit score);
    /// Invalid where nothing was answered.
    static QColor fillFor(Credit score, const Colours& colours);
    static QString status(const Grades::Item& item, bool isChallenge);
    /// The same, with the attempts and hints.
    static QString detail(const Grades::Item& item, bool isChallenge);

    static QString question(const Slip& slip);
    /// Of practice it is one student's, as an example.
    static QString answer(const CommonSlip& common);
    /// To that same student's question.
    static QString rightAnswer(const CommonSlip& common);
    static QString misconception(const Slip& slip);
};

} // namespace offsetlab
