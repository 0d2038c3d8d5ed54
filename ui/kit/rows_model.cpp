#include "ui/kit/rows_model.h"

#include "ui/kit/controls.h"
#include "ui/kit/shaped_text.h"

#include <QHeaderView>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace offsetlab {
namespace {

constexpr int barRole = Qt::UserRole;

class BarDelegate : public QStyledItemDelegate {
public:
    BarDelegate(const QColor& colour, QObject* parent)
        : QStyledItemDelegate(parent)
        , m_colour(colour)
    {
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        QRectF bar = option.rect.adjusted(0, 1, -6, -1);
        bar.setWidth(bar.width() * index.data(barRole).toDouble());
        painter->fillRect(bar, m_colour);
        QStyledItemDelegate::paint(painter, option, index);
    }

    // Each change of style has every table measure its columns again, which through the style sheet is slow.
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const ShapedText text = ShapedText::of(option.font, index.data().toString());
        return QSizeF(text.width + text.height * 0.75, text.height).toSize();
    }

private:
    QColor m_colour;
};

} // namespace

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
    switch (role) {
    case Qt::DisplayRole: return row.cells.value(index.column());
    case Qt::ToolTipRole: return plainToolTip(row.cells.value(index.column()));
    case Qt::ForegroundRole: return row.colour.isValid() ? QVariant(row.colour) : QVariant();
    case barRole: return row.bars.value(index.column());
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
    table->setItemDelegate(new BarDelegate(theme.colours.calmBorder, table));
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
    header->setTextElideMode(Qt::ElideRight);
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
