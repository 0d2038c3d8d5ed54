#pragma once

#include "ui/session/ui_context.h"
#include "ui/workspace/pointing.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QScrollArea>

namespace offsetlab {

class Banner;
class DetailTabs;
class LagPanel;
class PinLayer;
class Spotlight;
class SpotPicker;
class StagePage;
class WhyTour;

/// The banner, the stage in one of its views, and the chart and the details below. It follows whatever comes and goes
/// in the scene.
class Workspace : public QWidget {
    Q_OBJECT

public:
    explicit Workspace(const UiContext& context, QWidget* parent = nullptr);

    /// Whether a new one would be arranged as this is.
    bool suits(const UiContext& context) const;
    /// Retires the stage ahead of setTheme(), so that the window need not restyle it first.
    void dropStage();
    /// Comes back from a "Why?", whose way back would otherwise go with this workspace.
    void finishTour();
    /// Another zoom or other colours. The stage is replaced, and the rest stays.
    void setTheme(const Theme& theme);

    /// Only where a lesson or a challenge has chosen the window's parts.
    void point(const Pointing& pointing);
    /// For a picture, in which nothing can be scrolled to.
    void fitHeight();

signals:
    // Clicks on the stage, where the pointing asks for them.
    void replied(const offsetlab::Reply& reply);
    void picked(const offsetlab::Spot& spot);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void addPanel(Panel kind);
    void followScene();
    void takeTheGuidesView();
    void followOptions();
    void showStage();
    void arrangeBelow();
    void placeDetails(bool isBeside, int leastHeight);
    void fitToTheme();
    void pointAgain();

    UiContext m_context;
    Banner* m_banner = nullptr;
    QPushButton* m_showAll;
    WhyTour* m_tour = nullptr;
    QScrollArea* m_panels = nullptr;
    /// The stage and what is below it, and whatever stands beside those.
    QHBoxLayout* m_columns;
    QVBoxLayout* m_rows;
    QHBoxLayout* m_below;
    StagePage* m_stage = nullptr;
    StageView m_stageView = StageView::BySize;
    /// The last that a lesson or a challenge asked for.
    std::optional<StageView> m_guidesView;
    LagPanel* m_chart = nullptr;
    /// Made when it is first opened.
    DetailTabs* m_details = nullptr;
    // These three lie over the rest, where a lesson or a challenge has chosen the parts.
    Spotlight* m_spotlight = nullptr;
    PinLayer* m_pins = nullptr;
    SpotPicker* m_picker = nullptr;
};

} // namespace offsetlab
