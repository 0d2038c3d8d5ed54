#pragma once

#include "core/teaching/lesson.h"

#include <QCoreApplication>

namespace offsetlab {

class World;

/// Words for what a step asks the student to do, and for how that went. They are plain text.
class LessonText {
    Q_DECLARE_TR_FUNCTIONS(LessonText)

public:
    struct Chore {
        QString words;
        std::size_t times = 1;
    };

    /// One for each run of equal tasks.
    static std::vector<Chore> chores(const std::vector<Action>& tasks, bool nameTopics);
    /// All that a step does, in the scene that it starts from, as sentences.
    static QString way(const Step& step, const Scenario& scene);
    /// "A", "B" and so on.
    static QString letter(std::size_t answer) { return QChar(static_cast<char16_t>(u'A' + answer)); }

    /// How to answer in the window; empty for a choice.
    /// What a step says, and what it suggests for free play, which is told when that begins.
    static std::pair<QString, QString> partsOf(const Step& step);
    /// Markdown that asks for it, in lines short enough for the panel, continued as a shell would have them.
    static QString command(const QString& line);
    static QString howToAnswer(Asking asking);
    /// "6", "4 and 5", "4 to 7" or "none", in any usual spelling. None for anything else.
    static std::optional<Reply> readReply(const QString& typed, Asking asking);
    /// How a wrong reply differs from what happened.
    static QString gap(const Reply& given, const Reply& outcome, Asking asking);

    static QString spot(const Spot& spot);
    static QString skill(Skill skill);
    static QString standing(Standing standing);
    /// What the stage shows, for someone who cannot see its picture.
    static QString scene(const World& world);

private:
    static QString describeLog(const World& world, TopicPartition partition);
};

} // namespace offsetlab
