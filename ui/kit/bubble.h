#pragma once

#include "ui/kit/theme.h"

#include <QWidget>

namespace offsetlab {

/// A dark note that floats over its parent and lets the pointer through.
class Bubble : public QWidget {
    Q_OBJECT

public:
    Bubble(const Theme& theme, QWidget* parent);

    /// Appears below `target`, or above it where there is no room. `target` is in the parent's coordinates.
    void showBy(const QRect& target, const Sentence& sentence);
    /// Appears at the top, to the right of a line at `x`, or to its left where there is no room.
    void showBeside(double x, const Sentence& sentence);
    const Sentence& sentence() const { return m_sentence; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Theme m_theme;
    QFont m_headlineFont;
    QFont m_detailFont;
    Sentence m_sentence;
};

} // namespace offsetlab
