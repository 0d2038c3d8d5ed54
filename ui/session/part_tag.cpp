#include "ui/session/part_tag.h"

#include "core/scenario/roster.h"
#include "ui/text/words.h"

#include <QVariant>

namespace offsetlab {

namespace {

constexpr const char* tagProperty = "partTag";

} // namespace

QString tagOf(Spot::Kind kind, const std::string& name)
{
    return phrase(QStringLiteral("%1 %2"), Spot::kindNames.at(indexOf(kind)), name);
}

QString tagOf(const Action& action)
{
    // One button crashes and starts.
    std::string_view what = verbOf(action) == action::Start::verb ? action::Crash::verb : verbOf(action);
    if (const auto* set = std::get_if<action::Set>(&action); set != nullptr && !set->changes.empty()) {
        what = set->changes.front().name;
    }
    return phrase(QStringLiteral("%1 %2"), what, subjectOf(action).name);
}

void setTag(QWidget* widget, const QString& tag)
{
    widget->setProperty(tagProperty, tag);
}

QWidgetList allTagged(const QWidget& parent, const QString& tag)
{
    QWidgetList all = parent.findChildren<QWidget*>();
    all.removeIf(
        [&](const QWidget* each) { return each->property(tagProperty) != tag || !each->isVisibleTo(&parent); });
    return all;
}

QWidget* findTagged(const QWidget& parent, const QString& tag)
{
    return allTagged(parent, tag).value(0);
}

} // namespace offsetlab
