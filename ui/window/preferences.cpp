#include "ui/window/preferences.h"

#include <algorithm>

namespace offsetlab {

int Preferences::zoomFor(QSize size)
{
    const int fits = std::min(100 * size.width() / 1366, 100 * size.height() / 768);
    return std::clamp(fits - fits % zoomStep, 100, largestZoom);
}

Preferences Preferences::read(const QSettings& settings, QSize screen)
{
    const Preferences defaults;
    const auto* scheme = std::ranges::find(schemeNames, settings.value("theme").toString().toStdString());
    return {std::clamp(settings.value("zoom", zoomFor(screen)).toInt(), smallestZoom, largestZoom),
            settings.value("motion", defaults.motion).toBool(),
            settings.value("showHint", defaults.showHint).toBool(),
            settings.value("recentFiles").toStringList(),
            scheme == schemeNames.end() ? defaults.scheme : idAt<Scheme>(indexOf(scheme - schemeNames.begin())),
            settings.value("lessonFolder").toString()};
}

void Preferences::write(QSettings& settings) const
{
    settings.setValue("zoom", zoomPercent);
    settings.setValue("motion", motion);
    settings.setValue("showHint", showHint);
    settings.setValue("theme", asText(schemeNames.at(indexOf(scheme))));
    settings.setValue("lessonFolder", lessonFolder);
}

QStringList Preferences::withRecent(QStringList files, const QString& path)
{
    constexpr qsizetype most = 8;
    files.removeAll(path);
    files.prepend(path);
    return files.mid(0, most);
}

void Preferences::noteRecent(QSettings& settings, const QString& path)
{
    settings.sync();
    settings.setValue("recentFiles", withRecent(settings.value("recentFiles").toStringList(), path));
}

} // namespace offsetlab
