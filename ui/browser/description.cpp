#include "ui/browser/description.h"

#include <QAccessible>
#include <QApplication>
#include <QJsonObject>
#include <QMetaEnum>
#include <QWidget>

namespace offsetlab {

QJsonArray describeWindows()
{
    QList<QAccessibleInterface*> waiting;
    for (QWidget* window : QApplication::topLevelWidgets()) {
        if (window->isVisible()) {
            waiting << QAccessible::queryAccessibleInterface(window);
        }
    }
    QJsonArray items;
    QSet<const QAccessibleInterface*> seen;
    while (!waiting.isEmpty()) {
        const QAccessibleInterface* item = waiting.takeFirst();
        if (item == nullptr || item->state().invisible || seen.contains(item)) {
            continue;
        }
        seen << item;
        const QRect place = item->rect();
        items << QJsonObject{{"role", QMetaEnum::fromType<QAccessible::Role>().valueToKey(item->role())},
                             {"name", item->text(QAccessible::Name)},
                             {"value", item->text(QAccessible::Value)},
                             {"x", place.x()},
                             {"y", place.y()},
                             {"width", place.width()},
                             {"height", place.height()}};
        for (int index = 0; index < item->childCount(); ++index) {
            waiting << item->child(index);
        }
    }
    return items;
}

} // namespace offsetlab
