#include "ui/session/preferences.h"

#include <QStandardPaths>

#include <algorithm>

namespace offsetlab {

int Preferences::zoomFor(QSize size)
{
    const int fits = std::min(100 * size.width() / 1366, 100 * size.height() / 768);
    return std::clamp(fits - fits % zoomStep, 100, largestZoom);
}

QString Preferences::usualPath()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation)
           + QLatin1String("/offsetlab/offsetlab.conf");
}

Preferences Preferences::read(IniFile& file, QSize screen)
{
    const QVariantMap settings = file.load() ? file.values() : QVariantMap();
    const Preferences defaults;
    const auto* scheme = std::ranges::find(schemeNames, settings.value("theme").toString().toStdString());
    return {std::clamp(settings.value("zoom", zoomFor(screen)).toInt(), smallestZoom, largestZoom),
            settings.value("motion", defaults.motion).toBool(),
            settings.value("recentFiles").toStringList(),
            scheme == schemeNames.end() ? defaults.scheme : idAt<Scheme>(indexOf(scheme - schemeNames.begin())),
            settings.value("lessonFolder").toString(),
            QUrl(settings.value("site").toString())};
}

tl::expected<void, QString> Preferences::write(IniFile& file) const
{
    return file.change([this](QVariantMap& settings) {
        settings["zoom"] = zoomPercent;
        settings["motion"] = motion;
        settings["theme"] = asText(schemeNames.at(indexOf(scheme)));
        settings["lessonFolder"] = lessonFolder;
        settings["site"] = site.toString();
    });
}

QStringList Preferences::withRecent(QStringList files, const QString& path)
{
    constexpr qsizetype most = 8;
    files.removeAll(path);
    files.prepend(path);
    return files.mid(0, most);
}

tl::expected<void, QString> Preferences::noteRecent(IniFile& file, const QString& path)
{
    return file.change([&path](QVariantMap& settings) {
        settings["recentFiles"] = withRecent(settings.value("recentFiles").toStringList(), path);
    });
}

} // namespace offsetlab
