#include "ui/tables/detail_tabs.h"

#include "core/views/commit_log.h"
#include "core/views/directory.h"
#include "ui/kit/controls.h"
#include "ui/tables/broker_table.h"
#include "ui/tables/code_view.h"
#include "ui/tables/event_list.h"
#include "ui/tables/offsets_model.h"
#include "ui/tables/offsets_topic_view.h"
#include "ui/tables/output_lists.h"
#include "ui/tables/record_details.h"
#include "ui/tables/table_theme.h"
#include "ui/tables/terminal_view.h"
#include "ui/text/words.h"

#include <QBoxLayout>

namespace offsetlab {

DetailTabs::DetailTabs(const UiContext& context, QWidget* parent)
    : QFrame(parent)
    , m_context(context)
    , m_tabs(new QTabWidget)
    , m_routine(makeRoutineSwitch())
{
    setObjectName("card");

    const auto pageOf = [](auto* content) {
        return Page{[content] { content->refresh(); }, [content](const Theme& theme) { content->setTheme(theme); }};
    };
    const auto addView = [&](auto* content) { addPage(content, pageOf(content)); };
    auto* events = new EventList(context);
    addPage(events, {[] { }, [events](const Theme& theme) { events->setTheme(theme); }});
    auto* offsets = new OffsetsModel(*context.session, this);
    // A member id is long and says little, so it gets the room that is left.
    QTableView* table = makeTable(offsets, tr("Offsets"), OffsetsModel::memberColumn, context.theme);
    addPage(table, {[offsets] { offsets->refresh(); }, [table](const Theme& theme) { resizeTable(table, theme); }});
    auto* record = new RecordDetails(context);
    auto* recordLayout = new QVBoxLayout;
    recordLayout->addWidget(record);
    QScrollArea* recordPage = makeScroller(recordLayout);
    recordPage->setProperty("inCard", true);
    addPage(recordPage, pageOf(record));
    addView(new OutputLists(context));
    addView(new CodeView(context));
    addView(new OffsetsTopicView(context));
    addView(new BrokerTable(context));
    auto* terminal = new TerminalView(context);
    addPage(terminal, {[] { }, [terminal](const Theme& theme) { terminal->setTheme(theme); }});

    for (const DetailTab tab : all) {
        m_tabs->setTabVisible(number(tab),
                              !context.windowParts && (tab < DetailTab::OffsetsTopic || tab == DetailTab::Terminal));
    }
    m_tabs->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_tabs->tabBar()->setDrawBase(false);
    // Where room is short, no tab may be out of sight.
    m_tabs->setUsesScrollButtons(false);
    m_tabs->setElideMode(Qt::ElideRight);

    (new QVBoxLayout(this))->addWidget(m_tabs);
    fitMargins();

    ViewState* view = context.view;
    showChosenTab();
    connect(m_tabs, &QTabWidget::currentChanged, this,
            [view](int tab) { view->set(&ViewOptions::tab, static_cast<DetailTab>(tab)); });
    connect(view, &ViewState::optionsChanged, this, &DetailTabs::showChosenTab);
    connect(view, &ViewState::selectionChanged, this, [this, view] {
        // A click on a record must not rearrange the window under the pointer.
        if (m_context.windowParts) {
            refresh();
            return;
        }
        if (view->selected<SelectedRecord>() != nullptr && !isHidden() && !isTall(view->options().tab)) {
            view->set(&ViewOptions::tab, DetailTab::Record);
        } else if (view->options().tab == DetailTab::Record) {
            view->set(&ViewOptions::tab, DetailTab::Events);
        }
        refresh();
    });
    connect(view, &ViewState::focusChanged, this, &DetailTabs::refresh);
    connect(context.session, &Session::changed, this, &DetailTabs::refresh);
}

QString DetailTabs::titleOf(DetailTab tab)
{
    const std::array titles{tr("What happened"),      tr("Offsets"), tr("Record"),  tr("Outputs"), tr("Code"),
                            asText(CommitLog::topic), tr("Brokers"), tr("Terminal")};
    return titles.at(indexOf(tab));
}

void DetailTabs::setTheme(const Theme& theme)
{
    m_context.theme = theme;
    for (const Page& page : m_pages) {
        page.setTheme(theme);
    }
    fitMargins();
    fitTabBar();
    refresh();
}

void DetailTabs::addPage(QWidget* widget, Page page)
{
    m_tabs->addTab(widget, titleOf(all.at(m_pages.size())));
    m_pages.push_back(std::move(page));
}

void DetailTabs::fitMargins()
{
    const Theme& theme = m_context.theme;
    layout()->setContentsMargins(theme.px(12), theme.px(3), theme.px(8), theme.px(4));
}

QCheckBox* DetailTabs::makeRoutineSwitch()
{
    auto* routine = new QCheckBox(this);
    routine->setToolTip(plainToolTip(tr("List routine steps too. Next event then stops at each of them.")));
    routine->setFocusPolicy(Qt::TabFocus);
    routine->setChecked(m_context.view->options().listed == Importance::Routine);
    connect(routine, &QCheckBox::toggled, this, [this](bool on) {
        m_context.view->set(&ViewOptions::listed, on ? Importance::Routine : Importance::Notable);
    });
    return routine;
}

void DetailTabs::resizeEvent(QResizeEvent* /*event*/)
{
    fitTabBar();
}

void DetailTabs::fitTabBar()
{
    const auto shown = std::ranges::count_if(all, [this](DetailTab tab) { return m_tabs->isTabVisible(number(tab)); });
    const bool isCrowded = width() < m_context.theme.px(84) * shown;
    if (const QString closer = isCrowded ? QStringLiteral("QTabBar::tab { margin-right: 2px; }") : QString();
        closer != m_tabs->tabBar()->styleSheet()) {
        m_tabs->tabBar()->setStyleSheet(closer);
    }
    const bool isNeeded = m_context.view->options().tab == DetailTab::Events;
    const bool hasRoom = width() - m_tabs->tabBar()->sizeHint().width() > m_context.theme.px(190);
    m_routine->setText(hasRoom ? tr("&Every poll and commit") : tr("A&ll"));
    // A corner widget that is merely hidden keeps its room.
    m_tabs->setCornerWidget(isNeeded ? m_routine : nullptr);
    m_routine->setVisible(isNeeded);
}

void DetailTabs::showChosenTab()
{
    const DetailTab tab = m_context.view->options().tab;
    m_tabs->setTabVisible(number(tab), true);
    m_tabs->setCurrentIndex(number(tab));
    if (std::exchange(m_shown, tab) != tab && tab == DetailTab::Terminal && !m_context.windowParts) {
        // Later, since these tabs may be new and not in the window yet.
        QMetaObject::invokeMethod(m_tabs->currentWidget(), qOverload<>(&QWidget::setFocus), Qt::QueuedConnection);
    }
    fitTabBar();
    refresh();
}

void DetailTabs::refresh()
{
    // These two are there in a scene that is about them, or once they are asked for.
    const BrokerSettings& broker = brokerSettingsOf(m_context.world());
    for (const auto& [tab, isUsed] :
         {std::pair(DetailTab::OffsetsTopic,
                    broker.offsetsRetentionMinutes != BrokerSettings().offsetsRetentionMinutes),
          std::pair(DetailTab::Brokers, broker.count > 1)}) {
        if (isUsed && !m_context.windowParts && !m_tabs->isTabVisible(number(tab))) {
            m_tabs->setTabVisible(number(tab), true);
            fitTabBar();
        }
    }
    m_pages.at(indexOf(m_tabs->currentIndex())).refresh();
}

} // namespace offsetlab
