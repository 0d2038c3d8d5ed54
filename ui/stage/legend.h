#pragma once

#include "ui/kit/theme.h"

#include <QDialog>

namespace offsetlab {

/// Every mark of the stage beside its meaning. It stays open while the scene plays on.
class Legend : public QDialog {
    Q_OBJECT

public:
    explicit Legend(const Theme& theme, QWidget* parent = nullptr);

signals:
    void termChosen(const QString& term);
};

} // namespace offsetlab
