#pragma once

namespace offsetlab {

class Drill;

// The kinds of practice question. A hand-in is marked by making its questions again, so the way in which one of these
// draws its numbers is part of that file format: add a new kind, and leave these as they are.
namespace drill {

// drills_of_crashes.cpp
void nextCommit(Drill& it);
void crashResume(Drill& it);
void twoGroups(Drill& it);
void slowBatch(Drill& it);
void batchRepeat(Drill& it);
void autoCommit(Drill& it);
void effects(Drill& it);
void commitFirst(Drill& it);
void noBookmarkYet(Drill& it);

// drills_of_logs.cpp
void logSize(Drill& it);
void sameKey(Drill& it);
void lagAndWork(Drill& it);
void lagOfPartitions(Drill& it);
void holes(Drill& it);
void segmentsByAge(Drill& it);
void segmentsBySize(Drill& it);
void overtaken(Drill& it);

// drills_of_groups.cpp
void newGroup(Drill& it);
void outOfRange(Drill& it);
void throughput(Drill& it);
void handover(Drill& it);
void replayFrom(Drill& it);
void resetCommand(Drill& it);

// drills_of_copies.cpp
void highWatermark(Drill& it);
void leaderCrash(Drill& it);
void lostAck(Drill& it);
void shareCrash(Drill& it);

} // namespace drill
} // namespace offsetlab
