#pragma once

#include "ui/kit/rows_model.h"
#include "ui/session/ui_context.h"

namespace offsetlab {

/// Each broker's partitions, its share of the storage and the traffic, and the buttons that harm it.
class BrokerTable : public QWidget {
    Q_OBJECT

public:
    explicit BrokerTable(const UiContext& context, QWidget* parent = nullptr);

    void setTheme(const Theme& theme);
    void refresh();

private:
    void addButtons();

    UiContext m_context;
    RowsModel* m_model;
};

} // namespace offsetlab
