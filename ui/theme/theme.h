#pragma once

#include "ui/narration/narrator.h"

#include <QColor>
#include <QFont>

namespace offsetlab {

/// Amber always means a repeat and red a loss, so no group or key uses either.
struct Colours {
    QColor window{0xf3f5f9};
    QColor card{0xffffff};
    QColor inset{0xf3f5f9};
    QColor border{0xd9dee8};
    QColor grid{0xe9ecf2};
    QColor ink{0x1b212d};
    QColor muted{0x545f73};
    QColor faint{0x97a1b3};
    QColor accent{0x0b69cb};
    QColor calmFill{0xeaf2fd};
    QColor calmBorder{0xc3daf5};
    QColor caution{0x9a5700};
    QColor cautionMark{0xffd88a};
    QColor cautionFill{0xfff6e2};
    QColor cautionBorder{0xf3cf84};
    QColor harm{0xc42525};
    QColor harmFill{0xfdeceb};
    QColor harmBorder{0xf2b4b1};

    static QColor group(GroupId group);
    static QColor series(std::size_t index);
    /// One side of a what-if.
    static QColor run(std::size_t side) { return series(2 + side); }
    static QColor keyTint(std::size_t index);
    QColor tone(Tone tone) const;
};

/// Colours and sizes. Sizes are written as at 100% and scaled here.
class Theme {
public:
    static Theme zoomed(int percent);
    /// For a projector: no text is smaller than 18 pixels.
    static Theme presenting(int percent);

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

QColor withAlpha(QColor colour, double alpha);

} // namespace offsetlab
