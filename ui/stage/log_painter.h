#pragma once

#include "core/teaching/lesson.h"
#include "core/views/lane.h"
#include "ui/kit/key_tints.h"
#include "ui/session/view_state.h"
#include "ui/stage/marks.h"

namespace offsetlab {

/// Paints a partition's log: its name, segments, records and ends. The work follows the pixels, not the records.
class LogPainter {
    Q_DECLARE_TR_FUNCTIONS(LogPainter)

public:
    LogPainter(QPainter& painter, const LaneMetrics& metrics, const LaneLayout& lane, const World& world,
               const ViewState& view, const KeyTints& tints, const Spoilers& withheld);

    void paint() const;

private:
    void paintTitle() const;
    void paintExpired(Offset offset) const;
    void paintCells() const;
    void paintCell(Offset offset) const;
    void paintRecord(const LogCell& stored) const;
    void paintBarriers() const;
    std::optional<std::pair<Offset, QString>> barrier() const;
    QRectF barrierTag() const;
    double writeNote(double left, double limit, const QFont& font, const QColor& colour, const QString& words) const;
    void paintBands() const;
    void paintRuler() const;
    void paintLatest() const;
    void paintSegments() const;
    double paintEarliest() const;
    QString countdown(const LogSegment& segment, bool inFull) const;
    void paintSelection() const;

    std::optional<QFont> fontThatFits() const;
    /// None for a cell that is sliding into a fold or out of view.
    std::optional<QFont> fontFor(const QRectF& cell) const;
    bool isDimmed(const Record& record) const;

    QPainter& m_painter;
    Marks m_marks;
    const LaneMetrics& m_metrics;
    const Colours& m_colours;
    const LaneLayout& m_lane;
    const World& m_world;
    const KeyTints& m_tints;
    const Spoilers& m_withheld;
    Lane m_log;
    const SelectedRecord* m_selected;
    /// The stored records that are in view, folded ones included.
    OffsetRange m_visible;
    /// None where the cells are too narrow to hold their offsets.
    std::optional<QFont> m_offsetFont;
};

} // namespace offsetlab
