#pragma once

#include "core/teaching/lesson.h"

#include <QWidget>

namespace offsetlab {

// Panels tag the widgets that a lesson may point at, so that neither has to know the other.

QString tagOf(Spot::Kind kind, const std::string& name = {});
/// Of the control that does this, whatever value it sets.
QString tagOf(const Action& action);

void setTag(QWidget* widget, const QString& tag);
/// Those that are showing.
QWidgetList allTagged(const QWidget& parent, const QString& tag);
/// The first of those, or null.
QWidget* findTagged(const QWidget& parent, const QString& tag);

} // namespace offsetlab
