#include "ui/text/fonts.h"

#include <QDir>
#include <QFontDatabase>
#include <QGuiApplication>

namespace offsetlab {

void applyFonts()
{
    for (const QFileInfo& file : QDir(QStringLiteral(":/typefaces")).entryInfoList(QDir::Files)) {
        QFontDatabase::addApplicationFont(file.filePath());
    }
    QFont font = QGuiApplication::font();
    // The second has the arrows and marks that the first lacks.
    font.setFamilies({QStringLiteral("Inter"), QStringLiteral("DejaVu Sans")});
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    font.setHintingPreference(QFont::PreferVerticalHinting);
    QGuiApplication::setFont(font);
}

QFont codeFont()
{
    QFont font = QGuiApplication::font();
    font.setFamilies({QStringLiteral("DejaVu Sans Mono"), QStringLiteral("monospace")});
    return font;
}

} // namespace offsetlab
