#pragma once

#include "ui/kit/rows_model.h"
#include "ui/session/ui_context.h"
#include "ui/kit/text_line.h"

namespace offsetlab {

/// What each group's handlers have done to the world, side by side and in the order in which they did it.
class OutputLists : public QWidget {
    Q_OBJECT

public:
    explicit OutputLists(const UiContext& context, QWidget* parent = nullptr);

    void refresh();

private:
    struct List {
        GroupId group{};
        TextLine* summary = nullptr;
        RowsModel* model = nullptr;
        std::deque<Output> shown;
    };

    UiContext m_context;
    std::vector<List> m_lists;
};

} // namespace offsetlab
