#include "ui/text/fonts.h"

#include <QDir>
#include <QFontDatabase>

namespace offsetlab {

void addTypefaces()
{
    for (const QFileInfo& file : QDir(QStringLiteral(":/typefaces")).entryInfoList(QDir::Files)) {
        QFontDatabase::addApplicationFont(file.filePath());
    }
}

QFont textFont()
{
    QFont font;
    font.setPointSize(9);
    // The second has the arrows and marks that the first lacks.
    font.setFamilies({QStringLiteral("Inter"), QStringLiteral("DejaVu Sans")});
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    font.setHintingPreference(QFont::PreferVerticalHinting);
    return font;
}

QFont codeFont()
{
    QFont font = textFont();
    font.setFamilies({QStringLiteral("DejaVu Sans Mono"), QStringLiteral("monospace")});
    return font;
}

} // namespace offsetlab
