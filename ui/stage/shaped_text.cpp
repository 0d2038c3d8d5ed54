#include "ui/stage/shaped_text.h"

#include <QCache>
#include <QFontMetricsF>
#include <qapplicationstatic.h>

namespace offsetlab {

namespace {

using ShapedTexts = QCache<std::pair<QFont, QString>, ShapedText>;
Q_APPLICATION_STATIC(ShapedTexts, shapedTexts, 4000)

} // namespace

ShapedText ShapedText::of(const QFont& font, const QString& words)
{
    const std::pair key(font, words);
    if (const ShapedText* known = shapedTexts->object(key)) {
        return *known;
    }
    const QFontMetricsF metrics(font);
    ShapedText shaped{QStaticText(QString(words).replace(u'\n', u' ')), metrics.horizontalAdvance(words),
                      metrics.height()};
    shaped.text.setTextFormat(Qt::PlainText);
    shapedTexts->insert(key, new ShapedText(shaped));
    return shaped;
}

} // namespace offsetlab
