#pragma once

#include "ui/text/words.h"

namespace offsetlab {

class Timeline;
struct Cue;
struct Edit;

/// Words for moving through time and for undo. They speak of time, the past and the future, and leave "rewind" and
/// "replay" to bookmarks, since a class will take the one for the other.
class TimeText {
    Q_DECLARE_TR_FUNCTIONS(TimeText)

public:
    /// "crash billing-1": the name of a step of undo.
    static QString edit(const Edit& edit);
    /// "billing-1 crashes"
    static QString cue(const Cue& cue);

    /// What acting now does to the future; empty in the present.
    static QString fork(const Timeline& timeline);

    static Sentence aboutTo(const Cue& cue);
    static Sentence scrubbing(Millis to, Millis reached);
    static Sentence travelling(Millis to);
    static Sentence undone(const Timeline& timeline);
    static Sentence redone(const Timeline& timeline);
    static Sentence futureForgotten();
};

} // namespace offsetlab
