#include "ui/panels/rows_model.h"

#include "ui/theme/controls.h"

#include <QHeaderView>
#include <QLinearGradient>
#include <QScrollBar>

namespace offsetlab {

RowsModel::RowsModel(QStringList columns, QObject* parent)
    : QAbstractTableModel(parent)
    , m_columns(std::move(columns))
{
}

int RowsModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int RowsModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
}

QVariant RowsModel::data(const QModelIndex& index, int role) const
{
    if (!checkIndex(index, CheckIndexOption::IndexIsValid)) {
        return {};
    }
    const Row& row = m_rows[index.row()];
    if (const double bar = row.bars.value(index.column()); role == Qt::BackgroundRole && bar > 0) {
        QLinearGradient fill(0, 0, 1, 0);
        fill.setCoordinateMode(QGradient::ObjectMode);
        fill.setStops({{bar * 0.95, Colours().calmBorder}, {bar * 0.95 + 0.001, Colours().card}});
        return QBrush(fill);
    }
    switch (role) {
    case Qt::DisplayRole: return row.cells.value(index.column());
    case Qt::ToolTipRole: return plainToolTip(row.cells.value(index.column()));
    case Qt::ForegroundRole: return row.colour.isValid() ? QVariant(row.colour) : QVariant();
    default: return {};
    }
}

QVariant RowsModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? m_columns.value(section) : QVariant();
}

void RowsModel::setRows(const QList<Row>& rows)
{
    const auto count = static_cast<int>(rows.size());
    if (count < rowCount()) {
        beginRemoveRows({}, count, rowCount() - 1);
        m_rows.resize(count);
        endRemoveRows();
    } else if (count > rowCount()) {
        beginInsertRows({}, rowCount(), count - 1);
        m_rows.append(rows.mid(m_rows.size()));
        endInsertRows();
    }
    if (rows != m_rows) {
        m_rows = rows;
        emit dataChanged(index(0, 0), index(count - 1, columnCount() - 1));
    }
}

QTableView* makeTable(RowsModel* model, const QString& name, int wide, const Theme& theme)
{
    auto* table = new QTableView;
    table->setAccessibleName(name);
    table->setModel(model);
    table->setShowGrid(false);
    table->setWordWrap(false);
    table->setSelectionMode(QAbstractItemView::NoSelection);
    table->setFocusPolicy(Qt::TabFocus);
    table->setTabKeyNavigation(false);
    table->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    table->verticalHeader()->hide();
    table->verticalHeader()->setMinimumSectionSize(1);
    table->verticalHeader()->setDefaultSectionSize(theme.textPx(13) + theme.px(4));

    QHeaderView* header = table->horizontalHeader();
    header->setDefaultAlignment(Qt::AlignLeft);
    header->setMinimumSectionSize(theme.px(34));
    header->setResizeContentsPrecision(20);
    header->setSectionResizeMode(QHeaderView::ResizeToContents);
    header->setSectionResizeMode(wide, QHeaderView::Stretch);
    return table;
}

void followLastRow(QTableView* table)
{
    QScrollBar* bar = table->verticalScrollBar();
    QObject::connect(bar, &QScrollBar::rangeChanged, bar, [bar, end = 0](int /*minimum*/, int maximum) mutable {
        if (bar->value() >= std::exchange(end, maximum)) {
            bar->setValue(maximum);
        }
    });
}

} // namespace offsetlab
