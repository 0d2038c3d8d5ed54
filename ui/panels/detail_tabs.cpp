#include "ui/panels/detail_tabs.h"

#include "ui/narration/status_text.h"
#include "ui/panels/event_list.h"
#include "ui/theme/controls.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QHeaderView>
#include <QTableView>

namespace offsetlab {

DetailTabs::DetailTabs(const UiContext& context, QWidget* parent)
    : QFrame(parent)
    , m_context(context)
    , m_tabs(new QTabWidget)
    , m_offsets(new OffsetsModel(*context.session, this))
    , m_record(new RecordDetails(context))
{
    const Theme& theme = context.theme;
    setObjectName("card");

    auto* recordLayout = new QVBoxLayout;
    recordLayout->addWidget(m_record);
    QScrollArea* recordPage = makeScroller(recordLayout);
    recordPage->setProperty("inCard", true);

    m_tabs->addTab(new EventList(context), tr("What happened"));
    m_tabs->addTab(makeOffsetsTable(), tr("Offsets"));
    m_tabs->addTab(recordPage, tr("Record"));
    m_tabs->setCornerWidget(makeRoutineSwitch());
    m_tabs->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_tabs->tabBar()->setDrawBase(false);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(theme.px(12), theme.px(3), theme.px(8), theme.px(4));
    layout->addWidget(m_tabs);

    connect(m_tabs, &QTabWidget::currentChanged, this, [this](int tab) {
        m_context.view->set(&ViewOptions::tab, tab);
        m_tabs->cornerWidget()->setVisible(tab == EventsTab);
        refresh();
    });
    connect(context.view, &ViewState::selectionChanged, this, [this] {
        if (m_context.view->selected<SelectedRecord>() != nullptr) {
            m_tabs->setCurrentIndex(RecordTab);
        } else if (m_tabs->currentIndex() == RecordTab) {
            m_tabs->setCurrentIndex(EventsTab);
        }
        refresh();
    });
    connect(context.session, &Session::changed, this, &DetailTabs::refresh);
    m_tabs->setCurrentIndex(context.view->options().tab);
}

QWidget* DetailTabs::makeOffsetsTable()
{
    auto* table = new QTableView;
    table->setAccessibleName(tr("Offsets"));
    table->setModel(m_offsets);
    table->setShowGrid(false);
    table->setWordWrap(false);
    table->setSelectionMode(QAbstractItemView::NoSelection);
    table->setFocusPolicy(Qt::TabFocus);
    table->setTabKeyNavigation(false);
    table->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    table->verticalHeader()->hide();
    table->verticalHeader()->setMinimumSectionSize(1);
    table->verticalHeader()->setDefaultSectionSize(m_context.theme.px(17));

    QHeaderView* header = table->horizontalHeader();
    header->setDefaultAlignment(Qt::AlignLeft);
    header->setMinimumSectionSize(m_context.theme.px(34));
    header->setSectionResizeMode(QHeaderView::ResizeToContents);
    // A member id is long and says little, so it gets the room that is left.
    const auto memberColumn = static_cast<int>(StatusText::describeColumns().indexOf(QLatin1String("CONSUMER-ID")));
    header->setSectionResizeMode(memberColumn, QHeaderView::Stretch);
    return table;
}

QWidget* DetailTabs::makeRoutineSwitch()
{
    auto* routine = new QCheckBox(tr("&Every poll and commit"));
    routine->setToolTip(plainToolTip(tr("List routine steps too. Next event then stops at each of them.")));
    routine->setFocusPolicy(Qt::TabFocus);
    routine->setChecked(m_context.view->options().listed == Importance::Routine);
    connect(routine, &QCheckBox::toggled, this, [this](bool on) {
        m_context.view->set(&ViewOptions::listed, on ? Importance::Routine : Importance::Notable);
    });
    return routine;
}

void DetailTabs::refresh()
{
    if (m_tabs->currentIndex() == OffsetsTab) {
        m_offsets->refresh();
    } else if (m_tabs->currentIndex() == RecordTab) {
        m_record->refresh();
    }
}

} // namespace offsetlab
