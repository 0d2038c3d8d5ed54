#pragma once

#include "core/timeline/what_if.h"

#include <cstdint>

namespace offsetlab {

enum class ClassicPair : std::uint8_t {
    CommitBeforeOrAfter,
    ShortOrLongRetention,
    OneConsumerOrThree,
    EagerOrCooperative,
    AcksOneOrAll
};

/// Chooses the group that shows the difference best, and slows it if it keeps up. The scenario must have a group.
/// The commit pair runs without retention, so that every loss is the crash's doing.
Task<WhatIf> classicWhatIf(Scenario scenario, ClassicPair pair);

} // namespace offsetlab
