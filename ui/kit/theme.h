#pragma once

#include "ui/kit/colours.h"

#include <QColor>
#include <QFont>

namespace offsetlab {

/// Colours and sizes. Sizes are written as at 100% and scaled here.
class Theme {
public:
    static Theme zoomed(int percent, Scheme scheme = Scheme::Light);
    /// For a projector: no text is smaller than 18 pixels.
    static Theme presenting(int percent, Scheme scheme = Scheme::Light);

    int px(double size) const { return qRound(size * m_scale); }
    int textPx(double size) const { return std::max(px(size), m_smallestText); }
    QFont font(double size, QFont::Weight weight = QFont::Normal) const;
    /// The same theme with everything larger, for a view that has room to spare.
    Theme enlarged(double factor) const;

    bool isPresenting() const { return m_presenting; }
    int smallestText() const { return m_smallestText; }
    QString styleSheet() const;

    Colours colours;

private:
    double m_scale = 1;
    int m_smallestText = 0;
    bool m_presenting = false;
};

/// Gives the application the style, palette and font that themes build on, whatever the desktop's own are.
void applyBaseLook();
/// For the standard widgets and dialogs that the style sheet leaves alone.
void applyPalette(const Colours& colours);

QColor withAlpha(QColor colour, double alpha);

} // namespace offsetlab
