#include "ui/text/commit_mode_text.h"

namespace offsetlab {

CommitModeText CommitModeText::of(CommitMode mode)
{
    switch (mode) {
    case CommitMode::Auto:
        return {tr("auto-commit"), tr("auto-commit: the client commits inside poll, every so often"),
                tr("%1 has a new commit mode: the client commits inside poll, every so often.")};
    case CommitMode::BeforeProcessing:
        return {.name = tr("commit first"),
                .choice = tr("commit first: it commits each batch before processing it"),
                .adopted = tr("%1 has a new commit mode: it commits each batch before processing it."),
                .whyHarmless =
                    tr("Nothing repeats, because it commits first, and by luck it held no unprocessed record to lose."),
                .ifOnlyLosses = tr("at most once"),
                .ifRepeats = tr("repeats records")};
    case CommitMode::AfterBatch:
        return {tr("after batch"), tr("after batch: it commits once the whole batch is processed"),
                tr("%1 has a new commit mode: it commits once the whole batch is processed.")};
    case CommitMode::AfterRecord:
        return {.name = tr("after record"),
                .choice = tr("after record: it commits after every record"),
                .adopted = tr("%1 has a new commit mode: it commits after every record."),
                .whyHarmless = tr("Nothing repeats: it commits after every record that it finishes."),
                .gapInRealKafka = tr("Here a commit takes no time, so no crash falls between the work and its commit. "
                                     "In real Kafka one can, and repeats that record: this is not exactly once.")};
    case CommitMode::Never:
        return {tr("no commits"), tr("no commits: it never commits"),
                tr("%1 has a new commit mode: it never commits.")};
    case CommitMode::ByHand:
        return {tr("by hand"), tr("by hand: it polls, processes and commits only when you click"),
                tr("%1 has a new commit mode: it polls, processes and commits only when you click.")};
    case CommitMode::AutoTimer:
        return {tr("auto timer"), tr("auto timer: a background timer commits what was handed over, as librdkafka does"),
                tr("%1 has a new commit mode: a background timer commits what was handed over, as librdkafka does.")};
    case CommitMode::OffByOne:
        return {tr("off by one"), tr("off by one: it commits each record's own offset, which is one too low"),
                tr("%1 has a new commit mode: it commits each record's own offset, which is one too low.")};
    case CommitMode::Transactional:
        return {tr("transaction"),
                tr("transaction: a transaction for each batch, which is exactly once only for what it writes to an "
                   "output topic"),
                tr("%1 has a new commit mode: a transaction for each batch, which is exactly once only for what it "
                   "writes to an output topic.")};
    case CommitMode::Async:
        return {
            tr("async"), tr("async: it calls commitAsync after each batch, and does not wait for the reply"),
            tr("%1 has a new commit mode: it calls commitAsync after each batch, and does not wait for the reply.")};
    case CommitMode::AsyncRetry:
        return {
            tr("async, retry"), tr("async, retry: the same, and its callback sends a failed commit again"),
            tr("%1 has a new commit mode: it calls commitAsync after each batch, and sends a failed commit again.")};
    }
    return {};
}

} // namespace offsetlab
