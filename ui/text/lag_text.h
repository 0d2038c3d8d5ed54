#pragma once

#include "core/views/lag.h"
#include "core/views/outlook.h"
#include "core/views/status.h"
#include "ui/text/words.h"

namespace offsetlab {

/// Words for what a lag figure does not say by itself.
class LagText {
    Q_DECLARE_TR_FUNCTIONS(LagText)

public:
    static QString measure(LagMeasure measure);
    /// One short line, as its headline.
    static Sentence outlook(const Outlook& outlook, const World& world, GroupId group, const Outcome& outcome);
    /// "3 expired and 1 marker"; empty if all of the lag is records to read.
    /// The gist of that in a word or two.
    static QString trend(const Outlook& outlook);
    static QString hollow(const HollowLag& hollow);

private:
    static Sentence keepingUp(const World& world, GroupId group);
};

} // namespace offsetlab
