#pragma once

#include "ui/session/widget_list.h"

namespace offsetlab {

/// What each group's handlers have done to the world, side by side and in the order in which they did it.
class OutputLists : public QWidget {
    Q_OBJECT

public:
    explicit OutputLists(const UiContext& context, QWidget* parent = nullptr);

    void setTheme(const Theme& theme);
    void refresh();

private:
    class List;

    QList<List*> lists() const;

    UiContext m_context;
    WidgetList m_lists;
};

} // namespace offsetlab
