#pragma once

#include "ui/kit/theme.h"

#include <QDialog>

namespace offsetlab {

/// Every key. Those of the menus are read from the menus, so the sheet cannot fall behind them.
class ShortcutSheet : public QDialog {
    Q_OBJECT

public:
    ShortcutSheet(const QList<QAction*>& menus, const Theme& theme, QWidget* parent = nullptr);
};

} // namespace offsetlab
