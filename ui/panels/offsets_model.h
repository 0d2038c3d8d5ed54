#pragma once

#include "ui/session/session.h"

#include <QAbstractTableModel>

namespace offsetlab {

/// What `kafka-consumer-groups --describe --all-groups` would print.
class OffsetsModel final : public QAbstractTableModel {
    Q_OBJECT

public:
    explicit OffsetsModel(const Session& session, QObject* parent = nullptr);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

    void refresh();

private:
    const Session& m_session;
    QStringList m_columns;
    QList<QStringList> m_rows;
};

} // namespace offsetlab
