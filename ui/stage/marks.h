#pragma once

#include "core/protocol/record.h"
#include "core/views/fate.h"
#include "core/views/shares.h"
#include "ui/stage/stage_layout.h"

#include <QCoreApplication>
#include <QPainter>

namespace offsetlab {

/// Draws the single marks of the stage. The lanes and the legend both use it, so they cannot drift apart.
class Marks {
    Q_DECLARE_TR_FUNCTIONS(Marks)

public:
    enum class FlagStyle : std::uint8_t { Solid, Faint, Ghost };
    enum class Hatch : std::uint8_t { WouldRepeat, WouldLose };
    /// What is drawn over a record's tile.
    enum class Stamp : std::uint8_t { Poison, Tombstone, Aborted, Open, Unreplicated, Stranded, Copy };

    Marks(QPainter& painter, const LaneMetrics& metrics);

    /// A cell without the gap that parts it from its neighbours.
    static QRect faceOf(const QRectF& cell);

    void tile(const QRectF& cell, const QColor& tint) const;
    void expiredTile(const QRectF& cell) const;
    /// Where compaction has removed a record. Each has its offset, if there is a font for that.
    void gap(const QRectF& cell, const std::optional<QFont>& font, const QString& offset) const;
    void marker(const QRectF& cell, const std::optional<QFont>& font, const QString& offset, RecordKind kind) const;
    void stamp(const QRectF& cell, Stamp stamp) const;
    /// The last stable offset, at the left edge of `cell`.
    void barrier(const QRectF& cell) const;
    /// Over a track whose partition has no reader.
    void paused(const QRectF& row) const;
    /// An offset, with a note such as the key under it if there is one. A key's end is what tells it from others.
    void cellText(const QRectF& cell, const QFont& font, const QString& offset, const QString& note,
                  const QColor& colour, Qt::TextElideMode elision = Qt::ElideLeft) const;
    /// An offset over its key and value, as the close-up has room for.
    void recordText(const QRectF& cell, const Record& record, const QColor& colour) const;
    /// In place of `count` cells.
    void fold(const QRectF& cell, std::int64_t count) const;
    void bracket(const QRectF& span, const QColor& colour) const;

    void flag(const FlagLayout& flag, double poleTop, const QColor& colour, FlagStyle style) const;
    void position(double x, const QRectF& row, const QColor& colour) const;
    void hatch(const QRectF& span, Hatch kind) const;
    /// The mark for one record, or for a run of them where single ones would be too narrow.
    void fate(const QRectF& span, const FateRun& run, const QColor& colour) const;
    /// The state of a record in a share group. `holder` is what tells its consumer from the others.
    void share(const QRectF& span, const ShareMark& mark, const QString& holder, const QColor& colour) const;
    void fetchedAhead(const QRectF& span, const QColor& colour) const;
    /// A processed run whose records are too narrow for a tick each.
    void processedBar(const QRectF& span, const QColor& colour) const;

    /// All that lies behind a bookmark.
    void trail(const QRectF& span, const QColor& colour) const;

    /// Narrowed, or else cut short, to fit across the box.
    void fittedText(const QRectF& box, QFont font, const QColor& colour, const QString& words) const;
    void text(const QRectF& box, int flags, const QFont& font, const QColor& colour, const QString& words) const;
    /// Words on a rounded patch, so that they read over anything.
    void tag(const QRectF& box, const QFont& font, const QColor& ink, const QColor& paper, const QString& words) const;
    static double width(const QFont& font, const QString& words);
    /// Narrows the letters, keeping their height, until the words fit. False if they would no longer be legible.
    static bool condense(QFont& font, const QString& words, double room);

private:
    struct Pill {
        QString text;
        /// For when the text does not fit.
        QString shortText;
        QColor ink;
        QColor paper;
        QPen edge{Qt::NoPen};
    };

    void tick(const QRectF& span, const QColor& colour) const;
    void pill(const QRectF& span, bool isRun, const Pill& pill) const;

    QPainter& m_painter;
    const LaneMetrics& m_metrics;
    const Colours& m_colours;
};

} // namespace offsetlab
