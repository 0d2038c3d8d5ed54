#pragma once

#include "core/views/status.h"
#include "ui/text/words.h"

namespace offsetlab {

struct Output;

/// Words for how things stand, as the Narrator has words for what happened.
class StatusText {
    Q_DECLARE_TR_FUNCTIONS(StatusText)

public:
    /// Kafka's name for the state, with the reason where the name alone would puzzle.
    static QString groupState(const GroupStatus& status);
    /// In full, and then ever shorter.
    static QStringList consumer(const World& world, ConsumerId consumer, const ConsumerStatus& status);
    static QString outcome(const Outcome& outcome);
    /// What a group did with one record, and where that stands to its bookmark.
    static QString fate(const World& world, GroupId group, TopicPartition partition, Offset offset);
    /// What is special about an offset of a log, if anything is.
    static QString kindAt(const World& world, TopicPartition partition, Offset offset);
    /// "emailed c-101: OrderPaid, again"
    static Sentence output(const World& world, const Output& output);
    static QString timer(const ConsumerTimer& timer);

private:
    static QString activity(const World& world, ConsumerId consumer, const ConsumerStatus& status);
};

} // namespace offsetlab
