#include "ui/tables/offsets_model.h"

#include "core/views/directory.h"
#include "ui/kit/controls.h"
#include "ui/text/status_text.h"

namespace offsetlab {

OffsetsModel::OffsetsModel(const Session& session, QObject* parent)
    : RowsModel(StatusText::describeColumns(), parent)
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
        for (const QStringList& cells : StatusText::describeRows(m_session.world(), group)) {
            rows.append({cells});
        }
    }
    setRows(rows);
}

} // namespace offsetlab
