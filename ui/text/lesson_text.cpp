#include "ui/text/lesson_text.h"

#include "ui/text/action_text.h"

namespace offsetlab {

std::vector<LessonText::Chore> LessonText::chores(const std::vector<Action>& tasks, bool nameTopics)
{
    std::vector<Chore> chores;
    for (std::size_t index = 0; index < tasks.size(); ++index) {
        if (index > 0 && tasks[index] == tasks[index - 1]) {
            ++chores.back().times;
        } else {
            chores.push_back({ActionText::task(tasks[index], nameTopics)});
        }
    }
    return chores;
}

} // namespace offsetlab
