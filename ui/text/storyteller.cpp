#include "ui/text/storyteller.h"

#include "core/timeline/timeline.h"
#include "core/views/directory.h"
#include "core/views/history.h"
#include "core/views/status.h"
#include "core/views/track.h"

namespace offsetlab {
namespace {

/// Among events of one moment, a refused commit comes before what follows from it.
std::pair<Weight, bool> rankOf(const Event& event)
{
    return {Narrator::weightOf(event), std::holds_alternative<event::CommitRefused>(event.body)};
}

bool isBehind(const Event& event, const Cue& cue, const Narrator& narrator)
{
    using enum Cue::Kind;
    const auto* committed = std::get_if<event::Committed>(&event.body);
    const auto* processed = std::get_if<event::Processed>(&event.body);
    switch (cue.kind) {
    case Commit: return committed != nullptr && !committed->moved.empty();
    case Duplicate: return processed != nullptr && processed->delivery != Delivery::First;
    case Rebalance: return std::holds_alternative<event::RebalanceFinished>(event.body);
    case Expiry: return std::holds_alternative<event::Expired>(event.body);
    case Crash:
        return std::holds_alternative<event::Crashed>(event.body)
               || std::holds_alternative<event::BrokerChanged>(event.body);
    case BookmarkMove: return std::holds_alternative<event::BookmarkMoved>(event.body);
    case Loss:
        return narrator.tell(event).tone == Tone::Harm || std::holds_alternative<event::BookmarkMoved>(event.body);
    case ActionTaken: break;
    }
    return event.fromAction;
}

} // namespace

// What sets the scene at time 0 is not news, so the description stays up unless a consumer fails at once.
Storyteller::Storyteller(const Timeline& timeline, std::optional<Focus> focus)
    : m_focus(std::move(focus))
    , m_nextEvent(timeline.history().events(Importance::Notable).nextNumber())
    , m_sentence{asText(timeline.scenario().run.title), asText(timeline.scenario().run.description)}
    , m_shownAt(std::chrono::seconds{4})
{
    if (m_sentence.headline.isEmpty()) {
        m_sentence.headline = Narrator::tr("The scene is set.");
    } else if (m_sentence.headline.back().isLetterOrNumber()) {
        m_sentence.headline += u'.';
    }
    if (m_sentence.detail.isEmpty() && hasExisted(timeline.world(), ConsumerId{0})) {
        m_sentence.detail = Narrator::tr("Crash a consumer, or drag a flag back to replay.");
    } else if (m_sentence.detail.isEmpty() && topicIds(timeline.world()).empty()) {
        m_sentence.detail = Narrator::tr("Add a topic, then a producer to write to it and a group to read it.");
    }
    if (m_focus) {
        m_sentence = m_focus->opening;
    }
    recall(timeline);
    moveOnIfStale(timeline);
}

void Storyteller::recall(const Timeline& timeline)
{
    // Among recent events weight decides, though the present tick's come first. Before that, the latest will do.
    static constexpr Millis recent = std::chrono::seconds{9};
    const auto rank = [&timeline](const Event& event) {
        const Millis age = timeline.now() - event.at;
        const Weight weight = Narrator::weightOf(event);
        return std::pair(age < timeline.scenario().run.tick && weight >= Weight::Matter,
                         age < recent ? weight : Weight::Unsaid);
    };
    const Event* best = nullptr;
    for (const Event& event : timeline.history().events(Importance::Notable).events()) {
        const bool isNews = event.at > Millis{0} || std::holds_alternative<event::Failed>(event.body)
                            || std::holds_alternative<event::RecordRejected>(event.body);
        if (!isNews || Narrator::weightOf(event) == Weight::Unsaid || !isInFocus(event, timeline.world())) {
            continue;
        }
        if (best != nullptr && best->at == event.at && rankOf(event) < rankOf(*best)) {
            continue;
        }
        // An action took the banner from whatever had it.
        if (best == nullptr || rank(event) >= rank(*best) || (event.fromAction && event.at > best->at)) {
            best = &event;
        }
    }
    if (best != nullptr) {
        spotlight(timeline, *best);
    }
}

void Storyteller::follow(const Timeline& timeline, Millis readingTime)
{
    const World& world = timeline.world();
    const EventLog& log = timeline.history().events(Importance::Notable);
    const Event* action = nullptr;
    for (m_nextEvent = std::max(m_nextEvent, log.firstNumber()); m_nextEvent < log.nextNumber(); ++m_nextEvent) {
        const Event& event = log.at(m_nextEvent);
        if (!isInFocus(event, world)) {
            continue;
        }
        if (event.fromAction) {
            // One action raises several events. The weightiest speaks for it, and the last of those that tie.
            if (action == nullptr || action->at != event.at
                || Narrator::weightOf(event) >= Narrator::weightOf(*action)) {
                action = &event;
                show(event, timeline);
                m_storyOf = Narrator(world).groupOf(event);
            }
        } else if (admits(event, world)) {
            enqueue(event, world);
        }
        if (std::holds_alternative<event::Expired>(event.body)
            || std::holds_alternative<event::Compacted>(event.body)) {
            withdrawSupposition(world);
        }
    }
    if (m_queued) {
        const bool isRead = timeOf(world) - m_shownAt >= readingTime;
        const Weight weight = Narrator::weightOf(*m_queued);
        const bool cutsIn =
            weight > m_weight && (m_storyOf || weight == Weight::Turning || m_weight == Weight::Background);
        if (isRead || cutsIn) {
            std::deque<Event> later = std::move(m_later);
            show(Event(*m_queued), timeline);
            if (!later.empty()) {
                m_queued = later.front();
                m_later.assign(std::next(later.begin()), later.end());
            }
        }
    }
    endStoryIfOver(world, readingTime);
    moveOnIfStale(timeline);
}

// At speed, the time to read a sentence is days of the run, by when whatever it foretold is long past.
void Storyteller::moveOnIfStale(const Timeline& timeline)
{
    constexpr Millis staleAfter = std::chrono::minutes{15};
    if (!m_shown || timeline.now() - m_shown->at < staleAfter) {
        return;
    }
    const Sentence told = Narrator(timeline.world()).tell(*m_shown);
    m_sentence = {told.headline, phrase(Narrator::tr("That was at %1."), Words::clock(m_shown->at)), told.tone};
}

void Storyteller::spotlight(const Timeline& timeline, Importance least)
{
    const auto& events = timeline.history().events(least).events();
    const Millis tickStart = timeline.now() - timeline.scenario().run.tick;
    const Event* best = nullptr;
    for (auto event = std::rbegin(events); event != std::rend(events) && event->at > tickStart; ++event) {
        if (best == nullptr || rankOf(*event) > rankOf(*best)) {
            best = &*event;
        }
    }
    if (best != nullptr) {
        show(*best, timeline);
    }
}

void Storyteller::spotlight(const Timeline& timeline, const Cue& cue)
{
    const Narrator narrator(timeline.world());
    const Millis tick = timeline.scenario().run.tick;
    const Event* best = nullptr;
    for (const Event& event : timeline.history().events(Importance::Routine).events()) {
        if (roundUp(event.at, tick) == roundUp(cue.at, tick) && isBehind(event, cue, narrator)
            && (best == nullptr || Narrator::weightOf(event) > Narrator::weightOf(*best))) {
            best = &event;
        }
    }
    if (best != nullptr) {
        spotlight(timeline, *best);
    }
}

void Storyteller::spotlight(const Timeline& timeline, const Event& event)
{
    show(event, timeline);
    m_storyOf = event.fromAction ? Narrator(timeline.world()).groupOf(event) : std::nullopt;
}

void Storyteller::announce(Sentence sentence, Millis now)
{
    m_sentence = std::move(sentence);
    m_weight = Weight::Matter;
    m_shownAt = now;
    m_shown.reset();
    m_queued.reset();
    m_later.clear();
}

bool Storyteller::isInFocus(const Event& event, const World& world) const
{
    const std::optional<GroupId> group = m_focus ? Narrator(world).groupOf(event) : std::nullopt;
    return !group || nameOf(world, *group) == m_focus->group;
}

bool Storyteller::admits(const Event& event, const World& world) const
{
    const Weight weight = Narrator::weightOf(event);
    // At speed, a weightier event would otherwise be told long after the numbers in it had left the screen.
    constexpr Millis staleAfter = std::chrono::seconds{10};
    const bool outranked =
        m_queued && weight < Narrator::weightOf(*m_queued)
        && (Narrator::weightOf(*m_queued) == Weight::Turning || event.at - m_queued->at < staleAfter);
    if (weight == Weight::Unsaid || outranked) {
        return false;
    }
    const auto* expired = std::get_if<event::Expired>(&event.body);
    const bool costsTheStory = expired != nullptr && m_storyOf
                               && std::ranges::count(expired->unread, *m_storyOf, &event::Expired::Unread::group) > 0;
    return !m_storyOf || costsTheStory || (weight >= Weight::Matter && Narrator(world).groupOf(event) == m_storyOf);
}

void Storyteller::enqueue(const Event& event, const World& world)
{
    constexpr std::size_t mostLater = 2;
    const Narrator narrator(world);
    const auto isAlike = [&](const Event& other) {
        return other.body.index() == event.body.index() && narrator.groupOf(other) == narrator.groupOf(event);
    };
    const bool joinsIn =
        m_queued && m_queued->at == event.at && Narrator::weightOf(*m_queued) == Weight::Turning && !isAlike(*m_queued);
    if (!joinsIn) {
        m_queued = event;
        m_later.clear();
    } else if (m_later.size() < mostLater && std::ranges::none_of(m_later, isAlike)) {
        m_later.push_back(event);
    }
}

void Storyteller::show(const Event& event, const Timeline& timeline)
{
    announce(Narrator(timeline.world()).tellAsNews(event, timeline.actionsAhead()), timeline.now());
    m_weight = Narrator::weightOf(event);
    m_shown = event;
}

// What a group would do "if started now" no longer holds once records have been deleted.
void Storyteller::withdrawSupposition(const World& world)
{
    const Narrator narrator(world);
    const std::optional<GroupId> group = m_shown ? narrator.groupOf(*m_shown) : std::nullopt;
    const auto runs = [&world](ConsumerId id) { return isRunning(world, id); };
    if (group && std::ranges::none_of(consumersOf(world, *group), runs)) {
        m_sentence = narrator.tell(*m_shown);
    }
}

void Storyteller::endStoryIfOver(const World& world, Millis readingTime)
{
    const Millis age = timeOf(world) - m_shownAt;
    if (!m_storyOf || m_queued || age < 2 * readingTime || isUnsettled(world, *m_storyOf)) {
        return;
    }
    // A long replay should not keep everything else off the banner for ever.
    const auto isReplaying = [&](TopicPartition each) { return trackOf(world, *m_storyOf, each).isReplaying; };
    if (age >= 6 * readingTime || stateOf(world, *m_storyOf) != GroupState::Stable
        || std::ranges::none_of(partitionsOf(world, *m_storyOf), isReplaying)) {
        m_storyOf.reset();
    }
}

} // namespace offsetlab
