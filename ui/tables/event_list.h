#pragma once

#include "ui/tables/event_list_model.h"

#include <QListView>

namespace offsetlab {

/// What happened, newest first. A click on an event goes back in time to it.
class EventList : public QListView {
    Q_OBJECT

public:
    explicit EventList(const UiContext& context, QWidget* parent = nullptr);

    void setTheme(const Theme& theme);

protected:
    void rowsInserted(const QModelIndex& parent, int start, int end) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void goTo(const QModelIndex& index);

    Session* m_session;
    EventListModel* m_model;
};

} // namespace offsetlab
