#include "ui/tables/broker_table.h"

#include "core/views/broker_load.h"
#include "core/views/commit_log.h"
#include "core/views/directory.h"
#include "ui/session/cluster_controls.h"
#include "ui/text/copy_text.h"
#include "ui/text/words.h"

#include <QBoxLayout>
#include <QHeaderView>

#include <numeric>

namespace offsetlab {

namespace {

constexpr int buttonColumn = 6;
constexpr int mostBrokersWithButtons = 32;

} // namespace

BrokerTable::BrokerTable(const UiContext& context, QWidget* parent)
    : QWidget(parent)
    , m_context(context)
    , m_model(new RowsModel({tr("BROKER"), tr("LEADS"), tr("STORES"), tr("WRITTEN TO IT"), tr("READ FROM IT"),
                             tr("COORDINATES"), QString()},
                            this))
{
    (new QVBoxLayout(this))->setContentsMargins({});
    setTheme(context.theme);
}

// A table's bars have the colour that it was made with, so the view is replaced. The rows stay.
void BrokerTable::setTheme(const Theme& theme)
{
    m_context.theme = theme;
    delete findChild<QTableView*>();
    QTableView* table = makeTable(m_model, tr("Brokers"), 1, theme);
    for (int column = 2; column < buttonColumn; ++column) {
        table->horizontalHeader()->setSectionResizeMode(column, QHeaderView::Stretch);
    }
    layout()->addWidget(table);
    addButtons();
}

void BrokerTable::refresh()
{
    const World& world = m_context.world();
    const std::vector<BrokerLoad> loads = brokerLoads(world);
    QList<RowsModel::Row> rows;
    for (const BrokerLoad& load : loads) {
        const BrokerStatus status = brokerStatus(world, BrokerId{rows.size() + 1});
        const QString leads = load.partitions.empty() ? tr("nothing") : Words::partitions(world, load.partitions);
        rows.append(
            {{asText(status.id),
              status.state == BrokerStatus::State::Up ? leads : phrase(tr("%1 (%2)"), leads, CopyText::state(status))},
             {},
             {0, 0}});
    }
    for (const auto figure : {&BrokerLoad::bytesStored, &BrokerLoad::bytesIn, &BrokerLoad::bytesOut}) {
        const std::int64_t total =
            std::transform_reduce(loads.begin(), loads.end(), std::int64_t{0}, std::plus{}, std::mem_fn(figure));
        for (qsizetype i = 0; i < rows.size(); ++i) {
            const std::int64_t bytes = loads[indexOf(i)].*figure;
            const double share = static_cast<double>(bytes) / static_cast<double>(std::max<std::int64_t>(total, 1));
            rows[i].cells << phrase(tr("%1% · %2"), qRound(100 * share), Words::bytes(bytes));
            rows[i].bars << share;
        }
    }
    for (const GroupId group : groupIds(world)) {
        if (const std::optional<BrokerId> coordinator = commitLogOf(world, group).coordinator) {
            QStringList& cells = rows[static_cast<qsizetype>(number(*coordinator) - 1)].cells;
            cells.resize(buttonColumn);
            cells.last() += (cells.last().isEmpty() ? QString() : tr(", ")) + asText(nameOf(world, group));
        }
    }
    m_model->setRows(rows);
    addButtons();
}

void BrokerTable::addButtons()
{
    auto* table = findChild<QTableView*>();
    table->setColumnHidden(buttonColumn, !m_context.shows(Control::Brokers));
    for (int row = 0; m_context.shows(Control::Brokers) && row < std::min(m_model->rowCount(), mostBrokersWithButtons);
         ++row) {
        if (const QModelIndex place = m_model->index(row, buttonColumn); table->indexWidget(place) == nullptr) {
            QWidget* buttons = makeBrokerButtons(m_context, BrokerId{row + 1});
            table->setIndexWidget(place, buttons);
            table->horizontalHeader()->setSectionResizeMode(buttonColumn, QHeaderView::Fixed);
            table->setColumnWidth(buttonColumn, buttons->sizeHint().width() + m_context.theme.px(4));
            table->verticalHeader()->setDefaultSectionSize(buttons->sizeHint().height() + m_context.theme.px(2));
        }
    }
}

} // namespace offsetlab
