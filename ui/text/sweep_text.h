#pragma once

#include "core/timeline/sweep.h"
#include "ui/text/words.h"

namespace offsetlab {

class SweepText {
    Q_DECLARE_TR_FUNCTIONS(SweepText)

public:
    /// The guarantee that one commit mode's trials and their baseline show, and the figures behind it.
    static Sentence verdict(CommitMode mode, const std::vector<Sweep::Trial>& trials);
    static Sentence verdict(SendMode mode, const std::vector<Sweep::Trial>& trials);
    static Sentence verdict(Acknowledgement mode, const std::vector<Sweep::Trial>& trials);
    /// Its name, and its settings.
    static std::pair<QString, QString> title(Sweep::Mode mode);
    static QString method(const Sweep& sweep);
    static Sentence baseline(const Sweep::Baseline& uncrashed);

private:
    struct Evidence;

    static QString headline(CommitMode mode, const Evidence& found);
    static QString withoutCrash(const Evidence& found);
    static QString whatIsSpared(CommitMode mode, const Evidence& found);
};

} // namespace offsetlab
