#pragma once

#include "core/events/cue.h"
#include "core/events/event.h"
#include "ui/text/narrator.h"

#include <deque>

namespace offsetlab {

class Timeline;

/// Chooses what the banner says: the last thing that mattered, left up long enough to be read.
/// An action's story outranks background events until its consequence has played out.
class Storyteller {
public:
    /// Keeps the story to one group.
    struct Focus {
        std::string group;
        /// In place of the scenario's title and description.
        Sentence opening;
    };

    /// Begins with what mattered last, at whatever moment the timeline stands.
    explicit Storyteller(const Timeline& timeline, std::optional<Focus> focus = {});

    /// Takes in the events since the last call. `readingTime` is the simulated time that a sentence takes to read.
    void follow(const Timeline& timeline, Millis readingTime);
    /// Tells the weightiest event of the present tick, whatever was being told.
    void spotlight(const Timeline& timeline, Importance least);
    /// Tells the event behind a cue that has passed, if this run had one.
    void spotlight(const Timeline& timeline, const Cue& cue);
    void spotlight(const Timeline& timeline, const Event& event);
    /// Says something that is not an event.
    void announce(Sentence sentence, Millis now);

    const Sentence& sentence() const { return m_sentence; }

private:
    void recall(const Timeline& timeline);
    bool isInFocus(const Event& event, const World& world) const;
    bool admits(const Event& event, const World& world) const;
    void enqueue(const Event& event, const World& world);
    void show(const Event& event, const Timeline& timeline);
    void moveOnIfStale(const Timeline& timeline);
    void withdrawSupposition(const World& world);
    void endStoryIfOver(const World& world, Millis readingTime);

    std::optional<Focus> m_focus;
    std::int64_t m_nextEvent = 0;
    Sentence m_sentence;
    Weight m_weight = Weight::Matter;
    Millis m_shownAt{0};
    /// The event behind the sentence, if there is one.
    std::optional<Event> m_shown;
    std::optional<Event> m_queued;
    /// Turning points of the same moment as the queued or shown one, which each get their turn after it.
    std::deque<Event> m_later;
    /// The group whose action is still playing out.
    std::optional<GroupId> m_storyOf;
};

} // namespace offsetlab
