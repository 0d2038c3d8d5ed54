#include "ui/tables/offsets_model.h"

#include "core/tools/group_tables.h"
#include "core/views/directory.h"
#include "ui/kit/controls.h"
#include "ui/text/words.h"

namespace offsetlab {
namespace {

QStringList describeColumns()
{
    QStringList titles;
    for (const tools::Table::Column& column : tools::offsetsTable().columns) {
        titles << asText(column.title);
    }
    return titles;
}

} // namespace

OffsetsModel::OffsetsModel(const Session& session, QObject* parent)
    : RowsModel(describeColumns(), parent)
    , m_session(session)
{
}

QVariant OffsetsModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (role == Qt::ToolTipRole && orientation == Qt::Horizontal && section == committedColumn) {
        return plainToolTip(tr("The committed offset, not the consumer's position"));
    }
    return RowsModel::headerData(section, orientation, role);
}

void OffsetsModel::refresh()
{
    QList<Row> rows;
    for (const GroupId group : groupIds(m_session.world())) {
        if (settingsOf(m_session.world(), group).isShare) {
            QStringList cells(columnCount(), QStringLiteral("-"));
            cells.first() = asText(nameOf(m_session.world(), group));
            cells[memberColumn] = tr("a share group commits no offsets");
            rows.append({cells});
        }
        for (const tools::Table::Row& row : tools::offsetsTable(m_session.world(), group).rows) {
            QStringList cells;
            std::ranges::transform(row, std::back_inserter(cells), &QString::fromStdString);
            rows.append({cells});
        }
    }
    setRows(rows);
}

} // namespace offsetlab
