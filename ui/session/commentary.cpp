#include "ui/session/commentary.h"

#include "core/timeline/timeline.h"
#include "core/views/directory.h"
#include "core/views/status.h"
#include "ui/text/time_text.h"

#include <algorithm>
#include <utility>

using namespace std::chrono_literals;

namespace offsetlab {

namespace {

constexpr Millis timeToRead = 4500ms;

} // namespace

Commentary::Commentary(const Timeline& timeline)
    : m_timeline(timeline)
    , m_storyteller(timeline)
{
}

Sentence Commentary::banner(bool couldPlay) const
{
    const World& world = m_timeline.world();
    if (const std::optional<RunLimit> limit = limitReached(world)) {
        return Narrator::halted(*limit);
    }
    Sentence sentence = m_storyteller.sentence();
    if (!m_gestureTime) {
        return sentence;
    }
    const Millis age = m_timeline.now() - *m_gestureTime;
    const auto waits = [&world](GroupId group) { return isUnsettled(world, group); };
    if (!m_forkNote.isEmpty() && age < timeToRead) {
        sentence.detail += u' ' + m_forkNote;
    } else if (couldPlay && age == 0ms && std::ranges::any_of(groupIds(world), waits)) {
        sentence.detail += u' ' + tr("Press Play to let time pass.");
    }
    return sentence;
}

void Commentary::setFocus(const Storyteller::Focus& focus)
{
    m_focus = focus;
    m_storyteller = Storyteller(m_timeline, m_focus);
}

void Commentary::startOver()
{
    m_storyteller = Storyteller(m_timeline, m_focus);
    m_gestureTime.reset();
    m_awaited.reset();
}

void Commentary::follow(double pace)
{
    m_storyteller.follow(m_timeline, std::chrono::duration_cast<Millis>(timeToRead * pace));
    if (m_awaited && m_timeline.now() >= m_awaited->at) {
        spotlight(*std::exchange(m_awaited, std::nullopt));
    }
}

void Commentary::announce(Sentence sentence)
{
    m_storyteller.announce(std::move(sentence), m_timeline.now());
    m_gestureTime.reset();
}

void Commentary::noteGesture(const QString& forkNote)
{
    m_gestureTime = m_timeline.now();
    m_forkNote = forkNote;
    if (m_focus) {
        spotlight(Importance::Notable);
    }
}

void Commentary::await(std::optional<Cue> cue)
{
    if (cue) {
        announce(TimeText::aboutTo(*cue));
    }
    m_awaited = std::move(cue);
}

} // namespace offsetlab
