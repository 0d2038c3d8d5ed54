#pragma once

#include "tests/ui/classroom.h"
#include "ui/course/course.h"
#include "ui/course/course_commands.h"

namespace offsetlab {

/// A classroom with a lesson or a challenge under way.
class Student : public Classroom {
public:
    /// With a path, progress is kept there.
    explicit Student(const ScenarioFile& file, const QString& progress = {});
    /// A built-in one.
    explicit Student(const QString& name, const QString& progress = {});

    template <typename Player>
    Player& player() const
    {
        return *qobject_cast<Player*>(window.course().guide());
    }

    /// Does it with the mouse, on the control that the window has for it.
    void perform(const Action& action);
    /// Clicks the first button whose label has this in it, such as "↓ Poll".
    void pressStep(const QString& label);
    // These use the mouse alone.
    void reply(const Reply& reply);
    /// Does a step, with its question or its goal, until it has played.
    void answerAndPlay(bool rightly);
    /// From the present step until the lesson has been left.
    void takeLesson(bool rightly);
    /// Clicks a button of the guide's panel, by its object name.
    void clickGuide(const QString& name);
    /// The words of a part of the guide's panel; empty if it is not there.
    QString said(const char* name) const;
    /// Whether the whole page of the guide's panel is in view.
    bool pageFits() const;
};

/// A test's data: the column `name`, with a row for each.
void addEveryLesson();
/// Lets what is queued happen, and what that queues.
void settleEvents();

} // namespace offsetlab
