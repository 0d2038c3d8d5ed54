#pragma once

#include "core/experiment/sweep.h"
#include "ui/narration/narrator.h"

namespace offsetlab {

class SweepText {
    Q_DECLARE_TR_FUNCTIONS(SweepText)

public:
    /// The guarantee that one commit mode's trials show, and the figures behind it.
    static Sentence verdict(CommitMode mode, const std::vector<Sweep::Trial>& trials);
};

} // namespace offsetlab
