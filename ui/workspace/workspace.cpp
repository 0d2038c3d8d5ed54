#include "ui/workspace/workspace.h"

#include "core/views/view_choice.h"
#include "ui/cards/banner.h"
#include "ui/charts/lag_panel.h"
#include "ui/kit/controls.h"
#include "ui/session/part_tag.h"
#include "ui/tables/detail_tabs.h"
#include "ui/workspace/pin_layer.h"
#include "ui/workspace/spot_picker.h"
#include "ui/workspace/spotlight.h"
#include "ui/workspace/stage_page.h"
#include "ui/workspace/why_tour.h"

#include <QCoreApplication>
#include <QScrollArea>
#include <QScrollBar>

namespace offsetlab {

namespace {

/// In a lesson, a panel with a few short lines has room for larger type.
Theme themeOfDetails(const UiContext& context)
{
    const Panel panel = context.windowParts ? context.windowParts->panel : Panel::None;
    return panel == Panel::Record || panel == Panel::Brokers || panel == Panel::Outputs ? context.theme.enlarged(1.3)
                                                                                        : context.theme;
}

} // namespace

Workspace::Workspace(const UiContext& context, QWidget* parent)
    : QWidget(parent)
    , m_context(context)
    , m_showAll(makeButton(tr("Show all"), tr("Some groups or topics are hidden")))
    , m_columns(new QHBoxLayout)
    , m_rows(new QVBoxLayout)
    , m_below(new QHBoxLayout)
{
    // Connected before any panel is, so that none of them hears of a change while the stage is out of date.
    connect(context.session, &Session::structureChanged, this, &Workspace::followScene);
    takeTheGuidesView();
    connect(context.view, &ViewState::optionsChanged, this, &Workspace::followOptions);

    auto* top = new QHBoxLayout;
    if (context.shows(Control::Banner)) {
        top->addWidget(m_banner = new Banner(context), 1);
    }
    top->addWidget(m_showAll);
    connect(m_showAll, &QPushButton::clicked, context.view, &ViewState::showEverything);
    if (!context.windowParts) {
        top->addWidget(m_tour = new WhyTour(context));
    }
    m_rows->addLayout(m_below);
    m_columns->addLayout(m_rows, 1);
    m_panels = makeScroller(m_columns);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(top);
    layout->addWidget(m_panels, 1);

    addPanel(context.windowParts ? context.windowParts->panel : Panel::Chart);
    if (context.windowParts) {
        m_spotlight = new Spotlight(m_context, this);
        m_pins = new PinLayer(m_context, this);
        m_picker = new SpotPicker(m_context, *m_spotlight, this);
        m_picker->hide();
        connect(m_pins, &PinLayer::replied, this, &Workspace::replied);
        connect(m_picker, &SpotPicker::picked, this, &Workspace::picked);
    }
    fitToTheme();
    followOptions();
}

bool Workspace::suits(const UiContext& context) const
{
    return context.windowParts == m_context.windowParts && context.builder == m_context.builder
           && context.hasViews == m_context.hasViews && context.theme.isPresenting() == m_context.theme.isPresenting();
}

void Workspace::dropStage()
{
    retire(std::exchange(m_stage, nullptr), m_context);
}

void Workspace::finishTour()
{
    if (m_tour != nullptr) {
        m_tour->finish();
    }
}

void Workspace::setTheme(const Theme& theme)
{
    dropStage();
    m_context.theme = theme;
    if (m_banner != nullptr) {
        m_banner->setTheme(theme);
    }
    if (m_tour != nullptr) {
        m_tour->setTheme(theme);
    }
    if (m_chart != nullptr) {
        m_chart->setTheme(theme);
    }
    if (m_details != nullptr) {
        m_details->setTheme(themeOfDetails(m_context));
    }
    fitToTheme();
    followOptions();
}

void Workspace::point(const Pointing& pointing)
{
    takeTheGuidesView();
    m_spotlight->point(pointing);
    m_pins->mark(pointing.answer);
    m_picker->setVisible(pointing.picksSpots);
}

void Workspace::fitHeight()
{
    const auto settleAt = [this](int wanted) {
        resize(width(), wanted);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    };
    const int below = m_chart != nullptr || m_details != nullptr ? m_context.theme.px(270) : 0;
    settleAt(height());
    // The second time, the cards know what wraps.
    for (int round = 0; round < 2; ++round) {
        settleAt(m_stage->naturalHeight() + below + height() - m_panels->height());
    }
    const QList<QScrollArea*> columns = m_stage->findChildren<QScrollArea*>() << m_panels;
    // A column gets only its share of what is added, and may wrap anew once its scroll bar has gone.
    for (int round = 0, hidden = 1; round < 8 && hidden > 0; ++round) {
        hidden = 0;
        for (const QScrollArea* column : columns) {
            hidden = std::max(hidden, column->isVisibleTo(this) ? column->verticalScrollBar()->maximum() : 0);
        }
        settleAt(height() + hidden);
        // A scroll bar that is no longer needed is hidden by a queued call.
        for (QScrollArea* column : columns) {
            QCoreApplication::sendPostedEvents(column, QEvent::MetaCall);
        }
        settleAt(height());
    }
}

void Workspace::resizeEvent(QResizeEvent* /*event*/)
{
    if (m_spotlight != nullptr) {
        for (QWidget* layer : std::initializer_list<QWidget*>{m_spotlight, m_pins, m_picker}) {
            layer->setGeometry(rect());
        }
    }
}

void Workspace::addPanel(Panel kind)
{
    static_assert(number(Panel::Terminal) - number(Panel::Events) == number(DetailTab::Terminal));
    if (kind == Panel::None) {
        return;
    }
    QWidget* panel = nullptr;
    if (kind == Panel::Chart) {
        panel = m_chart = new LagPanel(m_context);
    } else {
        UiContext context = m_context;
        context.theme = themeOfDetails(m_context);
        if (m_context.windowParts) {
            const QSignalBlocker notYetArranged(m_context.view);
            m_context.view->set(&ViewOptions::tab, static_cast<DetailTab>(number(kind) - number(Panel::Events)));
        }
        panel = m_details = new DetailTabs(context);
    }
    panel->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setTag(panel, tagOf(Spot::Kind::Panel));
    m_below->addWidget(panel);
}

// The world is new already, so the cards that it has outdated go before anything can ask them about it.
void Workspace::followScene()
{
    if (m_stage != nullptr) {
        m_stage->prune();
    }
    m_context.view->keepWithin(m_context.world());
    takeTheGuidesView();
    if (m_stage != nullptr) {
        m_stage->fill();
    }
    pointAgain();
}

// The map has no room for a lesson's tasks, so only a file's own word chooses it.
void Workspace::takeTheGuidesView()
{
    if (!m_context.windowParts || (m_context.hasViews && m_guidesView)) {
        return;
    }
    const StageView asked = m_context.windowParts->view;
    const StageView view =
        asked == StageView::BySize ? std::min(viewFor(m_context.world(), asked), StageView::Logs) : asked;
    if (std::exchange(m_guidesView, view) != view) {
        m_context.view->set(&ViewOptions::view, view);
    }
}

void Workspace::followOptions()
{
    const ViewOptions& options = m_context.view->options();
    m_showAll->setVisible(!options.hiddenGroups.empty() || !options.hiddenTopics.empty());
    if (!m_context.windowParts && options.showsDetails && m_details == nullptr) {
        addPanel(Panel::Events);
    }
    if (m_stage == nullptr || m_stageView != options.view) {
        showStage();
    }
    arrangeBelow();
}

void Workspace::showStage()
{
    const bool hadKeyboard = m_stage != nullptr && m_stage->isAncestorOf(window()->focusWidget());
    dropStage();
    m_stageView = m_context.view->options().view;
    m_stage = StagePage::make(m_stageView, m_context, m_panels->widget());
    m_rows->insertWidget(0, m_stage);
    m_stage->lower();
    m_stage->show();
    putInTabOrderAfter(m_panels, m_stage);
    if (hadKeyboard) {
        m_panels->setFocus();
    }
    pointAgain();
}

void Workspace::arrangeBelow()
{
    const Theme& theme = m_context.theme;
    const ViewOptions& options = m_context.view->options();
    const bool showsDetails = m_details != nullptr && (options.showsDetails || m_context.windowParts);
    const bool isCloseUp = options.view == StageView::CloseUp;
    const bool isBeside = showsDetails && isCloseUp && options.tab == DetailTab::Code;
    const bool isTall = showsDetails && !isBeside && DetailTabs::isTall(options.tab);
    if (m_details != nullptr) {
        m_details->setVisible(showsDetails);
        placeDetails(isBeside, theme.px(isTall ? 220 : 110));
    }
    if (m_chart != nullptr) {
        // The tools' tables need the whole width.
        m_chart->setVisible(!showsDetails || options.tab != DetailTab::Terminal);
        m_below->setStretchFactor(m_chart, 40);
        m_chart->setMinimumHeight(m_chart->minimumSizeHint().height());
    }
    // Zooming in must make the logs larger, so it is the panels below that give way.
    m_stage->setMinimumHeight(std::max(theme.px(isTall ? 170 : 280), m_stage->minimumSizeHint().height()));
    int share = isCloseUp ? 14 : 20;
    if (showsDetails && !isBeside) {
        share = isTall ? 45 : 28;
    }
    if (m_context.windowParts) {
        share = m_chart != nullptr || (showsDetails && !isBeside) ? std::max(share, isCloseUp ? 20 : 36) : 0;
    }
    m_rows->setStretch(0, 100 - share);
    m_rows->setStretch(1, share);
}

void Workspace::placeDetails(bool isBeside, int leastHeight)
{
    QHBoxLayout* home = isBeside ? m_columns : m_below;
    if (home->indexOf(m_details) < 0) {
        (isBeside ? m_below : m_columns)->removeWidget(m_details);
        home->addWidget(m_details);
    }
    m_details->setMinimumSize(isBeside ? m_context.theme.px(300) : 0, leastHeight);
    m_columns->setStretch(0, 62);
    home->setStretchFactor(m_details, isBeside ? 38 : 60);
}

void Workspace::pointAgain()
{
    if (m_spotlight != nullptr) {
        m_spotlight->pointAgain();
        m_pins->markAgain();
    }
}

void Workspace::fitToTheme()
{
    const Theme& theme = m_context.theme;
    const int gap = theme.px(theme.isPresenting() ? 4 : 7);
    layout()->setContentsMargins(theme.px(9), gap, theme.px(9), gap);
    for (QLayout* each : std::initializer_list<QLayout*>{layout(), m_columns, m_rows, m_below}) {
        each->setSpacing(gap);
    }
    if (m_details != nullptr && m_context.windowParts) {
        m_details->setStyleSheet(themeOfDetails(m_context).styleSheet());
    }
}

} // namespace offsetlab
