#pragma once

#include "core/views/copies.h"
#include "core/views/sends.h"
#include "ui/text/sentence.h"

#include <QCoreApplication>

namespace offsetlab {

/// The words for brokers, their copies, and what producers are told.
class CopyText {
    Q_DECLARE_TR_FUNCTIONS(CopyText)

public:
    /// "up", "crashed · noticed in 7 s"
    static QString state(const BrokerStatus& broker);
    /// "leader · epoch 1", and shorter ways to say it.
    static QStringList role(const Copy& copy, const Copies& all);
    /// What there is to say of the end of a copy, if anything.
    static Sentence note(const Copy& copy, const Copies& all);
    static QString mark(SendMark::State state);
    /// What has gone wrong for producers, the worst first, with a shorter form as the detail. Empty if nothing has.
    static Sentence troubles(const SendOutcome& sends);
};

} // namespace offsetlab
