#include "ui/panels/offsets_model.h"

#include "ui/narration/status_text.h"
#include "ui/theme/controls.h"

namespace offsetlab {

OffsetsModel::OffsetsModel(const Session& session, QObject* parent)
    : QAbstractTableModel(parent)
    , m_session(session)
    , m_columns(StatusText::describeColumns())
{
    refresh();
}

int OffsetsModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int OffsetsModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
}

QVariant OffsetsModel::data(const QModelIndex& index, int role) const
{
    if (!checkIndex(index, CheckIndexOption::IndexIsValid) || (role != Qt::DisplayRole && role != Qt::ToolTipRole)) {
        return {};
    }
    const QString& text = m_rows[index.row()][index.column()];
    return role == Qt::DisplayRole ? text : plainToolTip(text);
}

QVariant OffsetsModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal) {
        return {};
    }
    if (role == Qt::ToolTipRole && m_columns.value(section) == QLatin1String("CURRENT-OFFSET")) {
        return plainToolTip(tr("The committed offset, not the consumer's position"));
    }
    return role == Qt::DisplayRole ? m_columns.value(section) : QVariant();
}

void OffsetsModel::refresh()
{
    QList<QStringList> rows;
    for (const Group& group : m_session.world().groups()) {
        rows << StatusText::describeRows(m_session.world(), group.id);
    }
    if (rows.size() != m_rows.size()) {
        beginResetModel();
        m_rows = rows;
        endResetModel();
    } else if (rows != m_rows) {
        m_rows = rows;
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    }
}

} // namespace offsetlab
