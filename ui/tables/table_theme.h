#pragma once

#include "ui/kit/theme.h"

#include <QHeaderView>
#include <QTableView>

namespace offsetlab {

/// Gives a table from makeTable() the rows and columns of another theme. It keeps its place.
inline void resizeTable(QTableView* table, const Theme& theme)
{
    table->verticalHeader()->setDefaultSectionSize(theme.textPx(13) + theme.px(4));
    if (!table->horizontalHeader()->isHidden()) {
        table->horizontalHeader()->setMinimumSectionSize(theme.px(34));
    }
}

} // namespace offsetlab
