#include "ui/tables/broker_table.h"

#include "core/views/broker_load.h"
#include "core/views/commit_log.h"
#include "core/views/directory.h"
#include "ui/text/words.h"

#include <QBoxLayout>
#include <QHeaderView>

#include <numeric>

namespace offsetlab {

BrokerTable::BrokerTable(const UiContext& context, QWidget* parent)
    : QWidget(parent)
    , m_context(context)
    , m_model(new RowsModel(
          {tr("BROKER"), tr("LEADS"), tr("STORES"), tr("WRITTEN TO IT"), tr("READ FROM IT"), tr("COORDINATES")}, this))
{
    (new QVBoxLayout(this))->setContentsMargins({});
    setTheme(context.theme);
}

// A table's bars have the colour that it was made with, so the view is replaced. The rows stay.
void BrokerTable::setTheme(const Theme& theme)
{
    delete findChild<QTableView*>();
    QTableView* table = makeTable(m_model, tr("Brokers"), 1, theme);
    for (int column = 2; column < m_model->columnCount(); ++column) {
        table->horizontalHeader()->setSectionResizeMode(column, QHeaderView::Stretch);
    }
    layout()->addWidget(table);
}

void BrokerTable::refresh()
{
    const World& world = m_context.world();
    const std::vector<BrokerLoad> loads = brokerLoads(world);
    QList<RowsModel::Row> rows;
    for (const BrokerLoad& load : loads) {
        rows.append({{asText(rows.size() + 1),
                      load.partitions.empty() ? tr("nothing") : Words::partitions(world, load.partitions)},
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
        QStringList& cells = rows[static_cast<qsizetype>(commitLogOf(world, group).coordinator - 1)].cells;
        cells.resize(m_model->columnCount());
        cells.last() += (cells.last().isEmpty() ? QString() : tr(", ")) + asText(nameOf(world, group));
    }
    m_model->setRows(rows);
}

} // namespace offsetlab
