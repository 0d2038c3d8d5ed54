#include "ui/charts/what_if_charts.h"

#include "ui/charts/lag_chart.h"
#include "ui/charts/sweep_chart.h"

namespace offsetlab {

QWidget* makeComparisonChart(const UiContext& context, GroupId group, const Session& other)
{
    return new LagChart(context, LagChart::Comparison{group, &other});
}

QWidget* makeSweepChart(std::vector<Sweep::Trial> trials, std::int64_t highest, const Theme& theme,
                        const std::function<void(const Sweep::Trial&)>& choose)
{
    auto* chart = new SweepChart(std::move(trials), highest, theme);
    QObject::connect(chart, &SweepChart::chosen, chart, choose);
    return chart;
}

} // namespace offsetlab
