#pragma once

#include <QComboBox>
#include <QWheelEvent>

namespace offsetlab {

/// Leaves the wheel to the list that it sits in, so that scrolling never changes a setting.
class ChoiceBox : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

} // namespace offsetlab
