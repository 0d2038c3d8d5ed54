#pragma once

#include "ui/session/ui_context.h"

#include <QListView>

namespace offsetlab {

/// What happened, newest first.
class EventList : public QListView {
    Q_OBJECT

public:
    explicit EventList(const UiContext& context, QWidget* parent = nullptr);

protected:
    void rowsInserted(const QModelIndex& parent, int start, int end) override;
};

} // namespace offsetlab
