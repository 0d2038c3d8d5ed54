#pragma once

#include "core/teaching/lesson.h"

#include <QString>

namespace offsetlab {

/// Words for what a step asks the student to do. They are plain text.
class LessonText {

public:
    struct Chore {
        QString words;
        std::size_t times = 1;
    };

    /// One for each run of equal tasks.
    static std::vector<Chore> chores(const std::vector<Action>& tasks, bool nameTopics);
    /// "A", "B" and so on.
    static QString letter(std::size_t answer) { return QChar(static_cast<char16_t>(u'A' + answer)); }
};

} // namespace offsetlab
