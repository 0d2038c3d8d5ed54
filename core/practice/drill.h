#pragma once

#include "core/base/random.h"
#include "core/practice/misconception.h"
#include "core/teaching/lesson.h"

#include <fmt/format.h>

namespace offsetlab {

/// Builds one practice question: a scene of its own, what then happens in it, and the answers.
class Drill {
public:
    explicit Drill(Random& dice);

    /// Both ends included.
    std::int64_t between(std::int64_t least, std::int64_t most) { return least + m_dice.below(most - least + 1); }
    bool toss() { return between(0, 1) == 1; }

    // The scene. It begins with an empty log, and a group whose one consumer takes a second over each record.
    GroupSpec& group() { return m_scene.groups.front(); }
    BrokerSettings& broker() { return m_scene.broker; }
    TopicSettings& topic() { return m_scene.topics.front().settings; }
    ProducerSpec& producer() { return m_scene.producers.front(); }
    const std::string& topicName() const { return m_scene.topics.front().name; }
    const std::vector<std::string>& keys() const { return m_scene.producers.front().settings.keys; }
    std::string name() const { return m_scene.groups.front().name; }
    std::string consumer() const { return consumerName(name(), 1); }
    /// One like the first, under another name. It is to come before any reference to group() is kept.
    GroupSpec& addGroup();
    action::Produce send(std::int64_t count, std::optional<std::int64_t> partition = {}) const;
    void at(Millis time, Action action);
    /// At time 0, before the consumer starts.
    void setBookmark(std::int64_t offset, std::int64_t partition = 0);
    void startAt(Millis time) { m_scene.clock = {time, time}; }
    /// How many records with that key, or with any if it is empty, each partition has when the question is asked.
    std::vector<std::int64_t> countsOf(const std::string& key) const;

    // What happens once it has been answered.
    void then(Action action, Millis delay = {});
    /// It plays for long enough that the new process gets through any of these logs.
    void crashAndRestart(Millis delay = {});
    void play(Millis time);

    void showLogs(std::set<Control> controls = {});
    void withhold(Spoiler mark) { m_step.withheld.insert(mark); }
    template <typename... Values>
    void tell(fmt::format_string<Values...> text, Values&&... values)
    {
        m_step.text = fmt::format(text, std::forward<Values>(values)...);
    }
    /// Of the group on the first partition.
    void ask(Asking asking, std::string_view field, std::string question);
    void ask(Asking asking, Reading reading, std::string question);
    /// What the question is meant to show. The simulation has the last word.
    void right(Reply value, std::string why);
    /// It is left out if an answer that was given before has that value.
    void wrong(Reply value, belief::Misconception misconception, std::string why);

    Step finish() &&;

private:
    Random& m_dice;
    std::size_t m_cast;
    Scenario m_scene;
    Step m_step;
};

/// From `begin` up to, but without, `end`.
inline RangeSet records(std::int64_t begin, std::int64_t end)
{
    RangeSet set;
    set.add({Offset{begin}, Offset{end}});
    return set;
}

} // namespace offsetlab
