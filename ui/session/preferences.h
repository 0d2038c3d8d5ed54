#pragma once

#include "ui/kit/colours.h"
#include "ui/session/ini_file.h"

#include <QSize>
#include <QUrl>

namespace offsetlab {

/// What the window remembers between runs.
struct Preferences {
    static constexpr int zoomStep = 25;
    static constexpr int smallestZoom = 75;
    static constexpr int largestZoom = 200;

    /// The zoom that makes the most of a screen or window of this size.
    static int zoomFor(QSize size);
    static QString usualPath();
    /// The defaults stand in for whatever cannot be read.
    static Preferences read(IniFile& file, QSize screen);
    tl::expected<void, QString> write(IniFile& file) const;
    static QStringList withRecent(QStringList files, const QString& path);
    /// Apart from write(), so that two windows add to the list and neither replaces it.
    static tl::expected<void, QString> noteRecent(IniFile& file, const QString& path);

    int zoomPercent = 100;
    bool motion = true;
    /// The latest first.
    QStringList recentFiles;
    Scheme scheme = Scheme::Light;
    /// Of a teacher's own lessons.
    QString lessonFolder;
    /// Where the browser version is published, for links.
    QUrl site;
};

} // namespace offsetlab
