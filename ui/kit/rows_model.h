#pragma once

#include "ui/kit/theme.h"

#include <QAbstractTableModel>
#include <QColor>
#include <QTableView>

namespace offsetlab {

/// A table of plain text that its owner replaces as the world moves on. Views keep their place meanwhile.
class RowsModel : public QAbstractTableModel {
    Q_OBJECT

public:
    struct Row {
        QStringList cells;
        /// Invalid for the view's own.
        QColor colour;
        /// For each column, the part of its width that a bar fills.
        QList<double> bars;

        bool operator==(const Row&) const = default;
    };

    explicit RowsModel(QStringList columns, QObject* parent = nullptr);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

    void setRows(const QList<Row>& rows);

private:
    QStringList m_columns;
    QList<Row> m_rows;
};

/// A read-only view whose column `wide` gets the room that is left.
QTableView* makeTable(RowsModel* model, const QString& name, int wide, const Theme& theme);
/// Keeps the last row in sight as rows arrive, unless someone has scrolled away from it.
void followLastRow(QTableView* table);

} // namespace offsetlab
