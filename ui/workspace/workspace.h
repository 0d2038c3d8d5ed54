#pragma once

#include "ui/cards/gesture_hint.h"
#include "ui/workspace/pointing.h"
#include "ui/workspace/scene_cards.h"

namespace offsetlab {

class FlightLayer;
class Spotlight;

/// All the panels of one scene, arranged for the room there is. It follows whatever comes and goes in the scene.
class Workspace : public QWidget {
    Q_OBJECT

public:
    explicit Workspace(const UiContext& context, QWidget* parent = nullptr);

    /// Whether a new one would be arranged as this is.
    bool suits(const UiContext& context) const;
    /// Retires the cards ahead of setTheme(), so that the window need not restyle them first.
    void dropCards() { m_cards.clear(); }
    /// Another zoom or other colours. The cards are replaced, and the rest stays.
    void setTheme(const Theme& theme);

    GestureHint* hint() const { return m_hint; }
    /// Only where a lesson or a challenge has chosen the window's parts.
    void point(const Pointing& pointing);
    /// At which nothing is cramped, and little is empty.
    int naturalHeight() const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    QLayout* arrangeForDesk();
    QLayout* arrangeForProjector();
    QLayout* arrangeForGuide(const WindowParts& windowParts);
    QScrollArea* makeStage();
    QScrollArea* makeGroups();
    QWidget* makeGroupRow();
    QWidget* makePanel(Panel kind);
    QWidget* makeProducers();
    template <typename Part>
    Part* makeThemed();
    /// Does this now, and again for each new theme.
    void dress(std::function<void(const Theme&)> step);
    void followScene();
    void fit();
    void fitGroups();
    void fitTabs();
    void fitWidth();

    UiContext m_context;
    bool m_groupsGoBelow;
    SceneCards m_cards;
    std::vector<std::function<void(const Theme&)>> m_dressing;
    GestureHint* m_hint;
    QScrollArea* m_panels = nullptr;
    QScrollArea* m_groups = nullptr;
    QScrollArea* m_stage = nullptr;
    /// The stage, above the chart or the tabs.
    QVBoxLayout* m_rows = nullptr;
    QWidget* m_chart = nullptr;
    QWidget* m_tabs = nullptr;
    QVBoxLayout* m_groupColumn = nullptr;

    // Each of these is absent from some arrangement.
    QHBoxLayout* m_upperRow = nullptr;
    QHBoxLayout* m_columns = nullptr;
    QBoxLayout* m_lowerRow = nullptr;
    QWidget* m_producers = nullptr;
    QWidget* m_groupRow = nullptr;
    FlightLayer* m_flights = nullptr;
    Spotlight* m_spotlight = nullptr;
};

} // namespace offsetlab
