#pragma once

#include "ui/kit/choice_button.h"
#include "ui/session/ui_context.h"

#include <functional>

namespace offsetlab {

// What the controls that keep themselves up to date are made from.

/// What a control shows at the moment.
struct Face {
    QString text;
    bool isShown = true;
};

/// One setting of one subject, with a menu of values.
struct SettingMenu {
    const char* name;
    QString heading;
    action::Set set;
    std::vector<std::pair<QString, SettingValue>> values;
    std::function<SettingValue()> current;
    std::function<Face()> face;
};

ChoiceButton* makeChoice(const UiContext& context, const SettingMenu& menu);
/// Tags the button for the action, too.
QPushButton* performing(const UiContext& context, QPushButton* button, const Action& action);
void setShown(QWidget* control, bool isShown);

template <typename Widget, typename Refresh>
Widget* keptFresh(const UiContext& context, Widget* control, const Refresh& refresh)
{
    context.keepFresh(control, refresh);
    refresh(control);
    return control;
}

} // namespace offsetlab
