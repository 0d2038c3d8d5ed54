#include "ui/panels/offsets_model.h"

#include "ui/narration/status_text.h"
#include "ui/theme/controls.h"

namespace offsetlab {

OffsetsModel::OffsetsModel(const Session& session, QObject* parent)
    : RowsModel(StatusText::describeColumns(), parent)
    , m_session(session)
{
    refresh();
}

QVariant OffsetsModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (role == Qt::ToolTipRole && RowsModel::headerData(section, orientation, Qt::DisplayRole) == "CURRENT-OFFSET") {
        return plainToolTip(tr("The committed offset, not the consumer's position"));
    }
    return RowsModel::headerData(section, orientation, role);
}

void OffsetsModel::refresh()
{
    QList<Row> rows;
    for (const GroupId group : m_session.world().groupIds()) {
        for (const QStringList& cells : StatusText::describeRows(m_session.world(), group)) {
            rows.append({cells});
        }
    }
    setRows(rows);
}

} // namespace offsetlab
