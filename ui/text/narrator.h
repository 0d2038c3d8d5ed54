#pragma once

#include "core/world/audit.h"
#include "core/views/prospect.h"
#include "ui/text/words.h"
#include "core/views/directory.h"

namespace offsetlab {

enum class Tone : std::uint8_t { Plain, Caution, Harm };

/// Plain text: what happened, and then why or what follows.
struct Sentence {
    QString headline;
    QString detail;
    Tone tone = Tone::Plain;

    QString whole() const { return detail.isEmpty() ? headline : headline + u' ' + detail; }
    bool operator==(const Sentence&) const = default;
};

/// The one place where events become sentences, for the banner, the list and the terminal alike.
/// It takes only names from the world, so an old event reads as it did when it was new.
class Narrator {
    Q_DECLARE_TR_FUNCTIONS(Narrator)

public:
    explicit Narrator(const World& world);

    /// What lies ahead is worded as a condition, since any moment may be the one at which this is read.
    Sentence tell(const Event& event) const;
    /// For an event that has only just happened, this plays ahead and says what will come of it.
    Sentence tellAsNews(const Event& event, ActionsAhead ahead) const;
    static QString explain(const Refusal& refusal);
    /// What a drop would cost, and the real call behind it.
    Sentence preview(GroupId group, PartitionOffset target, ActionsAhead ahead) const;
    static QString whyWaiting(MoveWait reason);
    /// "replay 5 records", to follow "it will".
    static QString effectOf(const MoveCost& cost);
    static Sentence nothingComing();
    static Sentence logsFull(std::int64_t limit);
    static Sentence halted(RunLimit limit);
    /// With `lostItsPlace`, the run had to be given up.
    static Sentence outOfMemory(bool lostItsPlace);

    /// The group that an event concerns, if it concerns just one.
    std::optional<GroupId> groupOf(const Event& event) const;

private:
    // narrator.cpp: records and settings.
    Sentence say(const event::Produced& produced) const;
    Sentence say(const event::Expired& expired) const;
    Sentence say(const event::SettingsChanged& changed) const;
    Sentence say(const event::Refused& refused) const;
    static Sentence sayChange(const QString& subject, const SettingChange& change);

    // narrator_logs.cpp: transactions, compaction and __consumer_offsets.
    Sentence say(const event::TransactionEnded& ended) const;
    Sentence say(const event::Compacted& compacted) const;
    Sentence say(const event::OffsetsCompacted& compacted) const;
    Sentence say(const event::OffsetsExpired& expired) const;
    Sentence say(const event::RecordRejected& rejected) const;

    // narrator_handlers.cpp: what the application does with a record.
    Sentence say(const event::Processed& processed) const;
    Sentence say(const event::HandlerFailed& failed) const;
    Sentence say(const event::Frozen& frozen) const;
    Sentence say(const event::PollIntervalExceeded& exceeded) const;
    QString whatWasThrown(const ConsumerFailure& failure) const;
    static QString whyOutputFails(ClientException exception);

    // narrator_rebalances.cpp: who reads what.
    Sentence say(const event::MemberExpired& expired) const;
    Sentence say(const event::RebalanceStarted& started) const;
    Sentence say(const event::RebalanceFinished& finished) const;
    Sentence say(const event::Revoked& revoked) const;
    Sentence say(const event::StaticMemberReturned& returned) const;

    // narrator_building.cpp: topics, producers and groups coming and going.
    Sentence say(const event::Added& added) const;
    Sentence say(const event::Removed& removed) const;
    Sentence say(const event::PartitionsAdded& added, Millis at) const;
    Sentence say(const event::PartitionsFound& found) const;

    // narrator_members.cpp: consumers coming and going. Waits end at a time on the clock, which cannot go stale.
    Sentence say(const event::Started& started, Millis at) const;
    Sentence say(const event::Crashed& crashed, Millis at) const;
    Sentence say(const event::Stopped& stopped, Millis at) const;
    Sentence say(const event::Failed& failed) const;
    Sentence priceOf(const std::vector<RestartCost>& costs) const;
    static QString whyHarmless(const std::vector<RestartCost>& costs, CommitMode mode);

    // narrator_offsets.cpp: positions and bookmarks.
    Sentence say(const event::Resumed& resumed) const;
    Sentence say(const event::PositionReset& reset) const;
    Sentence say(const event::NothingThatRecent& nothing) const;
    Sentence say(const event::Polled& polled) const;
    Sentence say(const event::Committed& committed) const;
    std::optional<Sentence> trapIn(const event::Committed& committed) const;
    Sentence say(const event::CommitRefused& refused) const;
    Sentence say(const event::Sought& sought) const;

    // narrator_moves.cpp: bookmarks that someone moves.
    Sentence say(const event::BookmarkMoved& moved, const std::optional<Prospect>& prospect = {}) const;
    static QString dropEffect(const MoveCost& cost, const QString& replayPattern);
    static QString overtaking(const Prospect& prospect);
    Sentence say(const event::MoveWaiting& waiting) const;

    QString name(ConsumerId consumer) const { return asText(nameOf(m_world, consumer)); }
    QString name(GroupId group) const { return asText(nameOf(m_world, group)); }
    QString name(TopicPartition partition) const { return Words::partition(m_world, partition); }

    QString places(const std::vector<PartitionOffset>& offsets) const;

    const World& m_world;
};

} // namespace offsetlab
