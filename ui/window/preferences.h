#pragma once

#include <QSettings>

namespace offsetlab {

/// What the window remembers between runs.
struct Preferences {
    static constexpr int smallestZoom = 75;
    static constexpr int largestZoom = 200;

    static Preferences read(const QSettings& settings);
    void write(QSettings& settings) const;

    int zoomPercent = 100;
    bool motion = true;
    bool showHint = true;
};

} // namespace offsetlab
