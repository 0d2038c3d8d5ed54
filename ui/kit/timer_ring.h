#pragma once

#include "core/views/status.h"
#include "ui/kit/theme.h"

#include <QWidget>

namespace offsetlab {

/// A ring that empties as a consumer's nearest timer runs down.
class TimerRing : public QWidget {
    Q_OBJECT

public:
    explicit TimerRing(const Theme& theme, QWidget* parent = nullptr);

    void setTimer(const std::optional<ConsumerTimer>& timer, const QColor& colour);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QColor m_trackColour;
    QColor m_colour;
    int m_degrees = 0;
};

} // namespace offsetlab
