#pragma once

#include "core/timeline/sweep.h"
#include "ui/kit/bubble.h"

#include <QChartView>

namespace offsetlab {

/// The duplicates and losses that a crash adds, against its moment, for one commit mode.
class SweepChart : public QChartView {
    Q_OBJECT

public:
    /// `trials` are in order of time, and not empty. `highest` is shared, so that the modes compare at a glance.
    SweepChart(std::vector<Sweep::Trial> trials, std::int64_t highest, const Theme& theme, QWidget* parent = nullptr);

    double xOf(Millis time) const;

signals:
    void chosen(const offsetlab::Sweep::Trial& trial);

protected:
    void drawForeground(QPainter* painter, const QRectF& rect) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    void addSeries(std::int64_t Sweep::Trial::* figure, const QPen& edge, const QBrush& fill);
    void pointAt(std::optional<std::size_t> trial);

    std::vector<Sweep::Trial> m_trials;
    Theme m_theme;
    /// Each trial is drawn as a bar this wide, in seconds.
    double m_barWidth;
    Bubble* m_readOut;
    std::optional<std::size_t> m_pointedAt;
};

} // namespace offsetlab
