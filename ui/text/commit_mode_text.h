#pragma once

#include "core/settings/commit_policy.h"

#include <QCoreApplication>

namespace offsetlab {

/// All that is said of one commit mode. For what a mode does, ask its CommitPolicy.
struct CommitModeText {
    Q_DECLARE_TR_FUNCTIONS(CommitModeText)

public:
    static CommitModeText of(CommitMode mode);

    /// "after batch"
    QString name;
    /// "after batch: it commits once the whole batch is processed"
    QString choice;
    /// That %1 has changed to this mode.
    QString adopted;
    /// Why a crash or a stop has repeated nothing, where the mode is the reason.
    QString whyHarmless = tr("Nothing repeats, by luck: its last commit covered all that it had processed.");

    // A sweep's verdicts. They name a guarantee only for a mode that sets out to give it.
    QString ifOnlyLosses = tr("loses records");
    /// Empty where the mode is after at least once, or after nothing.
    QString ifRepeats;
    /// Where no crash of a sweep does harm and a real one could, why that is.
    QString gapInRealKafka;
};

} // namespace offsetlab
