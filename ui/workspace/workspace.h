#pragma once

#include "ui/workspace/pointing.h"
#include "ui/cards/gesture_hint.h"
#include "ui/stage/flight_layer.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QScrollArea>

namespace offsetlab {

class Spotlight;

/// All the panels for one cast and one theme, arranged for the room there is.
class Workspace : public QWidget {
    Q_OBJECT

public:
    explicit Workspace(const UiContext& context, QWidget* parent = nullptr);

    GestureHint* hint() const { return m_hint; }
    /// Only where a lesson or a challenge has given the windowParts.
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
    QWidget* makeGroupRow() const;
    QWidget* makePanel(Panel kind) const;
    QWidget* makeProducers();
    QPushButton* makeAddButton(Scope scope) const;
    QWidget* makeEmptyCard(const QString& text, Scope scope) const;
    void fitGroups();
    void fitTabs();
    void fitWidth();

    UiContext m_context;
    GestureHint* m_hint;
    std::map<TopicId, LogView*> m_logs;
    std::map<ProducerId, QWidget*> m_producerCards;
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
