#pragma once

#include "core/protocol/complaint.h"
#include "core/views/status.h"
#include "ui/text/sentence.h"

#include <QCoreApplication>

namespace offsetlab {

class RealClientText {
    Q_DECLARE_TR_FUNCTIONS(RealClientText)

public:
    static QString notInThisBuild();
    static Sentence listening(const QString& address);
    static Sentence clockIsTheirs();
    static Sentence backToThePresent();
    static Sentence of(const Complaint& complaint);
    /// For a real consumer's card, from the fullest to the briefest.
    static QStringList status(const World& world, ConsumerId consumer, const ConsumerStatus& status);
    /// What it has fetched, in the same order. It is all that is known of its memory.
    static QStringList memory(const World& world, ConsumerId consumer);
};

} // namespace offsetlab
