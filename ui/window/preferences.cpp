#include "ui/window/preferences.h"

#include <algorithm>

namespace offsetlab {

Preferences Preferences::read(const QSettings& settings)
{
    const Preferences defaults;
    return {std::clamp(settings.value("zoom", defaults.zoomPercent).toInt(), smallestZoom, largestZoom),
            settings.value("motion", defaults.motion).toBool(), settings.value("showHint", defaults.showHint).toBool()};
}

void Preferences::write(QSettings& settings) const
{
    settings.setValue("zoom", zoomPercent);
    settings.setValue("motion", motion);
    settings.setValue("showHint", showHint);
}

} // namespace offsetlab
