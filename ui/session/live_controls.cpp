#include "ui/session/live_controls.h"

#include "ui/session/part_tag.h"

namespace offsetlab {

// Showing a widget that has no parent yet would make it a window.
void setShown(QWidget* control, bool isShown)
{
    if (!isShown || control->parentWidget() != nullptr) {
        control->setVisible(isShown);
    }
}

QPushButton* performing(const UiContext& context, QPushButton* button, const Action& action)
{
    setTag(button, tagOf(action));
    QObject::connect(button, &QPushButton::clicked, button, [run = context.session, action] { run->perform(action); });
    return button;
}

ChoiceButton* makeChoice(const UiContext& context, const SettingMenu& menu)
{
    std::vector<ChoiceButton::Choice> choices;
    for (const auto& [label, value] : menu.values) {
        action::Set set = menu.set;
        set.changes.front().value = value;
        choices.push_back({label, [set, current = menu.current] { return current() == set.changes.front().value; },
                           [set, run = context.session] { run->perform(set); }});
    }
    auto* button = new ChoiceButton(menu.heading, choices);
    button->setObjectName(menu.name);
    setTag(button, tagOf(menu.set));
    if (context.isSlide) {
        button->setMenu(nullptr);
    }
    return keptFresh(context, button, [face = menu.face](ChoiceButton* self) {
        const auto [text, isShown] = face();
        self->setValueText(text);
        setShown(self, isShown);
    });
}

} // namespace offsetlab
