#pragma once

#include "core/base/task.h"
#include "core/course/hand_in.h"
#include "ui/session/scenario_file.h"
#include "ui/text/words.h"

namespace offsetlab {

/// An assignment with each of its items read, and so ready to be played or marked.
class Coursework {
    Q_DECLARE_TR_FUNCTIONS(Coursework)

public:
    /// Fails with the item that cannot be read, and why.
    static Task<tl::expected<Coursework, QString>> load(ClassAssignment assignment);
    /// The same however a name is spaced, capitalised or accented by the keyboard. A student's numbers go by it.
    static std::string studentKey(const QString& name);

    QString title() const { return asText(assignment.title).simplified(); }
    QString titleOf(std::size_t item) const;

    ClassAssignment assignment;
    /// One of each for each item.
    QList<ScenarioFile> files;
    Exercises exercises;

private:
    tl::expected<ScenarioFile, QString> read(std::size_t item) const;
};

} // namespace offsetlab
