#pragma once

#include "core/views/lag_band.h"
#include "ui/kit/bubble.h"
#include "ui/kit/chart_scale.h"
#include "ui/session/ui_context.h"

#include <QChartView>
#include <QLineSeries>
#include <QTimer>
#include <QValueAxis>

namespace offsetlab {

class LagSeries;

/// Lag over time, one line for each group or for each partition of one group. A click goes to that time.
class LagChart : public QChartView {
    Q_OBJECT

public:
    struct Marker {
        Millis at{};
        QString label;
        QColor colour;
        bool labelBefore = false;
    };

    /// The same group in two runs, as the only two lines.
    struct Comparison {
        GroupId group{};
        const Session* other = nullptr;
    };

    explicit LagChart(const UiContext& context, std::optional<Comparison> comparison = {}, QWidget* parent = nullptr);

    void setTheme(const Theme& theme);
    /// The crashes, rebalances and moved bookmarks in view.
    std::vector<Marker> markers() const;
    /// What stands at the lines' ends, from the top.
    QStringList labels() const;

protected:
    void drawBackground(QPainter* painter, const QRectF& rect) override;
    void drawForeground(QPainter* painter, const QRectF& rect) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    struct Line {
        const Session* run = nullptr;
        GroupId group{};
        std::optional<TopicPartition> partition;
        QLineSeries* series = nullptr;
        /// It is like most of the others, and is drawn only as part of their band.
        bool isFolded = false;
    };

    struct Label {
        QString text;
        QColor colour;
        double lag = 0;
        /// Where the group is heading, in full and in short.
        QStringList notes;
        QColor noteColour;
    };

    /// The group that is shown by partition, if the world still has it.
    std::optional<GroupId> chosenGroup() const;
    void rebuild();
    void addLine(Line line, const QString& name, const QColor& colour);
    void refreshSoon();
    void refresh();
    void placePlot();
    void showReadOut();
    const LagSeries& history(const Line& line) const;
    /// No later than the run has been played.
    std::optional<Millis> timeUnderPointer() const;
    double xOf(Millis time) const;
    double yOf(std::int64_t lag) const;

    bool notesOutlooks() const;
    std::vector<Label> lineLabels() const;
    void drawAxisLabels(QPainter& painter) const;
    void drawMarkers(QPainter& painter) const;
    void drawLineLabels(QPainter& painter) const;

    UiContext m_context;
    std::optional<Comparison> m_comparison;
    QValueAxis* m_timeAxis;
    QValueAxis* m_lagAxis;
    Bubble* m_readOut = nullptr;
    std::vector<Line> m_lines;
    std::vector<LagBand::Point> m_band;
    TimeScale m_time;
    LagScale m_lag;
    std::optional<int> m_pointerX;
    QTimer m_delay{this};
};

} // namespace offsetlab
