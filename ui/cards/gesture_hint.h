#pragma once

#include "ui/kit/theme.h"

#include <QFrame>

namespace offsetlab {

/// Names the two gestures for someone who has not used the program before.
class GestureHint : public QFrame {
    Q_OBJECT

public:
    explicit GestureHint(const Theme& theme, QWidget* parent = nullptr);

    void setTheme(const Theme& theme);

signals:
    void dismissed();
};

} // namespace offsetlab
