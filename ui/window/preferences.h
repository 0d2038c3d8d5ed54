#pragma once

#include <QSettings>
#include <QSize>

namespace offsetlab {

/// What the window remembers between runs.
struct Preferences {
    static constexpr int zoomStep = 25;
    static constexpr int smallestZoom = 75;
    static constexpr int largestZoom = 200;

    /// The zoom that makes the most of a screen or window of this size.
    static int zoomFor(QSize size);
    static Preferences read(const QSettings& settings, QSize screen);
    void write(QSettings& settings) const;

    int zoomPercent = 100;
    bool motion = true;
    bool showHint = true;
};

} // namespace offsetlab
