#pragma once

#include "core/teaching/question.h"
#include "core/views/fate.h"

namespace offsetlab {

class Timeline;

/// Takes a reading, against how things stood when it was made.
class Gauge {
public:
    Gauge(Reading reading, const Timeline& start);

    Reply value(const Timeline& now) const;
    /// Those that the field has come to count since the start. For `log_start`, they are the ones deleted.
    RangeSet records(const Timeline& now) const;

private:
    std::vector<FateRun> fatesIn(const Timeline& timeline) const;

    Reading m_reading;
    Reply m_start;
    std::vector<FateRun> m_fates;
};

} // namespace offsetlab
