#pragma once

#include "core/events/event.h"
#include "core/views/directory.h"
#include "core/views/prospect.h"
#include "ui/text/narrator.h"

#include <optional>
#include <variant>
#include <vector>

namespace offsetlab {

/// What can be known of an event without putting it into words.
struct Gist {
    Weight weight = Weight::Matter;
    /// The one group that it concerns, or a consumer of that group.
    std::variant<std::monostate, GroupId, ConsumerId> about;
};

/// What an event's sentence draws on, besides the event.
struct Circumstances {
    const World& world;
    /// Waits are told as ending at a time on the clock, which cannot go stale.
    Millis at{};
    /// What will come of it, if it has only just happened.
    std::optional<Prospect> prospect;

    template <typename Id>
    QString name(Id id) const
    {
        return asText(nameOf(world, id));
    }
    QString name(TopicPartition partition) const { return Words::partition(world, partition); }
};

/// The words for one family of events. Each function leaves its result alone if the event is of another.
struct EventText {
    void (*gist)(const Event& event, Gist& result);
    void (*say)(const Event& event, const Circumstances& occasion, Sentence& result);

    /// `Text` is an Circumstances with a `gist` and a `say` for every kind in the family.
    template <typename Text, typename Events>
    static EventText by(Events /*family*/)
    {
        return {[](const Event& event, Gist& result) {
                    Events::visit(event.body, [&](const auto& body) { result = Text::gist(body); });
                },
                [](const Event& event, const Circumstances& occasion, Sentence& result) {
                    Events::visit(event.body, [&](const auto& body) { result = Text{occasion}.say(body); });
                }};
    }
};

EventText textOf(LogEvents family);
EventText textOf(ProducerEvents family);
EventText textOf(GroupEvents family);
EventText textOf(MembershipEvents family);
EventText textOf(OffsetEvents family);
EventText textOf(HandlerEvents family);
EventText textOf(ProcessEvents family);
EventText textOf(SceneEvents family);
EventText textOf(ClusterEvents family);
EventText textOf(ShareEvents family);
EventText textOf(RealClientEvents family);

// What more than one family says.

/// What closing or losing a process repeats and loses, as the detail. That is empty if it costs nothing.
Sentence priceOf(const World& world, const std::vector<RestartCost>& costs);
Weight weightOf(const std::vector<RestartCost>& costs);
/// How a share consumer's process began or ended, which has nothing to do with bookmarks.
Sentence shareConsumerNews(const event::Started& started, const Circumstances& occasion);
Sentence shareConsumerNews(const event::Crashed& crashed, const Circumstances& occasion);
Sentence shareConsumerNews(const event::Stopped& stopped, const Circumstances& occasion);
QString whyOutputFails(ClientException exception);
/// How a move was made, and what the group will make of it, as the detail.
Sentence aftermathOf(const event::BookmarkMoved& moved, const Circumstances& occasion);
/// "retention", "compaction" or the name of a tool.
QString nameOf(Prospect::Deleter deleter);

} // namespace offsetlab
