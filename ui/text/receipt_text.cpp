#include "ui/text/receipt_text.h"

namespace offsetlab {

QString ReceiptText::who(const Receipt& receipt)
{
    const QString key = Words::payload(receipt.key);
    return key.isEmpty() ? phrase(tr("no. %1"), receipt.place.offset) : key;
}

Sentence ReceiptText::outcome(Receipt::Kind kind, const QString& verb)
{
    using enum Receipt::Kind;
    switch (kind) {
    case Again: return {phrase(tr("%1 again!"), verb), {}, Tone::Caution};
    case Replayed: return {exception(kind), {}, Tone::Caution};
    case Wrong: return {exception(kind), {}, Tone::Harm};
    case Ignored: return {tr("seen: ignored")};
    case Pending:
    case Undone:
    case PutRight: return {exception(kind)};
    case Done: break;
    }
    return {phrase(tr("%1 ✓"), verb)};
}

QString ReceiptText::exception(Receipt::Kind kind)
{
    using enum Receipt::Kind;
    switch (kind) {
    case Again: return tr("again!");
    case Replayed: return tr("replayed");
    case Pending: return tr("pending");
    case Undone: return tr("aborted");
    case Ignored: return tr("ignored");
    case Wrong: return tr("wrong");
    case PutRight: return tr("put right");
    case Done: break;
    }
    return {};
}

QString ReceiptText::missing(Fate fate, bool wasDeletedOnRequest)
{
    if (fate == Fate::ExpiredUnread) {
        return wasDeletedOnRequest ? tr("deleted unread") : tr("expired unread");
    }
    if (fate == Fate::Skipped) {
        return tr("skipped");
    }
    return fate == Fate::Lost ? tr("passed over") : QString();
}

} // namespace offsetlab
