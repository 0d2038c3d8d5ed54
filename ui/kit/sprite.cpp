#include "ui/kit/sprite.h"

#include <QCache>
#include <QPaintEngine>
#include <qapplicationstatic.h>

namespace offsetlab {
namespace {

struct SpriteKey {
    Sprite::Shape shape{};
    QRgb colour = 0;
    QSize size;
    int ratioPercent = 0;

    bool operator==(const SpriteKey&) const = default;
};

std::size_t qHash(const SpriteKey& key, std::size_t seed)
{
    return qHashMulti(seed, qToUnderlying(key.shape), key.colour, key.size.width(), key.size.height(),
                      key.ratioPercent);
}

// QPixmapCache wants a text for a key, which costs more to build than a sprite does to draw.
using SpriteCache = QCache<SpriteKey, QPixmap>;
Q_APPLICATION_STATIC(SpriteCache, spriteCache, 300)

} // namespace

bool Sprite::suits(const QPainter& painter)
{
    return painter.paintEngine()->type() == QPaintEngine::Raster;
}

QPixmap Sprite::pixmap(const QPainter& painter, QSize size) const
{
    // An exported picture may be larger than its widget.
    const qreal ratio = painter.deviceTransform().m11();
    const SpriteKey key{shape, colour.rgba(), size, qRound(ratio * 100)};
    if (const QPixmap* known = spriteCache->object(key)) {
        return *known;
    }
    QPixmap drawn(size.expandedTo({1, 1}) * ratio);
    drawn.setDevicePixelRatio(ratio);
    drawn.fill(Qt::transparent);
    QPainter onPixmap(&drawn);
    onPixmap.setRenderHint(QPainter::Antialiasing);
    draw(onPixmap, QRectF(QPointF(), size));
    onPixmap.end();
    spriteCache->insert(key, new QPixmap(drawn));
    return drawn;
}

void Sprite::paint(QPainter& painter, const QRect& box) const
{
    if (suits(painter)) {
        painter.drawPixmap(box.topLeft(), pixmap(painter, box.size()));
        return;
    }
    painter.save();
    painter.translate(box.topLeft());
    draw(painter, QRectF(QPointF(), box.size()));
    painter.restore();
}

} // namespace offsetlab
