#pragma once

#include "ui/kit/rows_model.h"
#include "ui/session/session.h"

namespace offsetlab {

/// What `kafka-consumer-groups --describe --all-groups` would print.
class OffsetsModel final : public RowsModel {
    Q_OBJECT

public:
    // Kafka's tool decides the order.
    static constexpr int committedColumn = 3;
    static constexpr int memberColumn = 6;

    /// It is empty until it is refreshed.
    explicit OffsetsModel(const Session& session, QObject* parent = nullptr);

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void refresh();

private:
    const Session& m_session;
};

} // namespace offsetlab
