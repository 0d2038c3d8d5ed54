#pragma once

#include <string_view>

// The mistaken beliefs that wrong answers are made from, each as a student who holds it would put it.
namespace offsetlab::belief {

using Misconception = std::string_view;

inline constexpr Misconception commitNamesLast = "A commit names the last record that was processed";
inline constexpr Misconception commitIsLatest = "A commit moves the bookmark to the end of the log";
inline constexpr Misconception kafkaRemembers = "Kafka remembers what was processed";
inline constexpr Misconception pollIsDone = "A record that has been polled counts as done";
inline constexpr Misconception restartFromZero = "A restart begins the log again";
inline constexpr Misconception wholeBatch = "A crash costs the whole batch";
inline constexpr Misconception sharedBookmark = "Groups share a bookmark";
inline constexpr Misconception missedWhileAway = "What is sent while a consumer is away is missed";
inline constexpr Misconception timerSaves = "Kafka saves the bookmark by itself, on a timer";
inline constexpr Misconception commitsAlwaysCount = "A consumer that is running can always commit";
inline constexpr Misconception slowIsEvicted = "Any slow batch gets its consumer evicted";
inline constexpr Misconception manualIsSafe = "Committing by hand prevents losses and repeats";
inline constexpr Misconception crashEndsReading = "After a crash, the rest of the log goes unread";
inline constexpr Misconception redeliveryRepeats = "A record that is read again must take effect again";
inline constexpr Misconception lagIsWork = "Lag counts the work that is left";
inline constexpr Misconception lagFromPosition = "Lag is measured from the consumer's position";
inline constexpr Misconception lagIsWorst = "A group's lag is that of its worst partition";
inline constexpr Misconception lagIsLength = "Lag is the length of the log";
inline constexpr Misconception latestIsNewest = "Latest is the offset of the newest record";
inline constexpr Misconception earliestIsZero = "Earliest is always offset 0";
inline constexpr Misconception newGroupReadsAll = "A group without a usable bookmark starts at the oldest record";
inline constexpr Misconception newGroupSkipsAll = "A group without a usable bookmark starts at the end";
inline constexpr Misconception policyBeatsBookmark = "auto.offset.reset decides where every start begins";
inline constexpr Misconception bookmarkProtects = "Kafka keeps records until they have been read";
inline constexpr Misconception deletedOneByOne = "Retention deletes records one by one";
inline constexpr Misconception oldestDecides = "A segment goes when its oldest record is too old";
inline constexpr Misconception sizeIsCeiling = "A partition never holds more than retention.bytes";
inline constexpr Misconception deletedIsLost = "Whatever is deleted is lost, read or not";
inline constexpr Misconception offsetsAreRecords = "Every offset holds a record for the consumer";
inline constexpr Misconception abortedAreRead = "read_committed delivers aborted records too";
inline constexpr Misconception holeStops = "A consumer stops at a hole in the offsets";
inline constexpr Misconception partitionsShared = "Consumers in a group share a partition's records";
inline constexpr Misconception partitionsInParallel = "One consumer works on all its partitions at once";
inline constexpr Misconception oneAtATime = "A group processes one record at a time";
inline constexpr Misconception crashIsNoticed = "Kafka notices a crash at once";
inline constexpr Misconception closeWaits = "Even a clean close waits for the session to end";
inline constexpr Misconception groupStalls = "The whole group stops when one consumer goes";
inline constexpr Misconception replayIsOne = "Moving a bookmark back repeats only the record there";
inline constexpr Misconception resetAnyTime = "Offsets can be reset while the group is running";
inline constexpr Misconception resetNeverWorks = "A reset is refused once a group has a bookmark";
inline constexpr Misconception readingDeletes = "Reading takes a record out of the log";
inline constexpr Misconception recordsAreEdited = "A new record can replace an old one";
inline constexpr Misconception roundRobin = "Records go to each partition in turn, whatever their key";
inline constexpr Misconception leaderIsEnough = "A record can be read as soon as the leader has it";
inline constexpr Misconception stallHidesAll = "A stalled follower stops all reading";
inline constexpr Misconception copiesMeanSafe = "With several copies, no acknowledged record can be lost";
inline constexpr Misconception acksChangeNothing = "What no follower has is lost, whatever acks is";
inline constexpr Misconception crashLosesLog = "A broker that crashes takes the partition with it";
inline constexpr Misconception brokerKnowsRetries = "Kafka always recognises a retry";
inline constexpr Misconception retriesAlwaysRepeat = "Every retry is written again";
inline constexpr Misconception noAckNoWrite = "A record that was not acknowledged was not written";
inline constexpr Misconception keyIsIgnored = "A key says nothing about the partition";

} // namespace offsetlab::belief
