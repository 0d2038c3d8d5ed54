#include "ui/kit/choice_button.h"

#include "ui/kit/controls.h"

#include <QMenu>

namespace offsetlab {

ChoiceButton::ChoiceButton(const QString& heading, const std::vector<Choice>& choices, QWidget* parent)
    : QPushButton(parent)
{
    setProperty("look", "quiet");
    setToolTip(plainToolTip(heading));
    setAccessibleDescription(heading);
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    setAutoDefault(true);

    auto* list = new QMenu(this);
    list->addAction(plainLabel(heading))->setEnabled(false);
    list->addSeparator();
    for (const Choice& choice : choices) {
        QAction* entry = list->addAction(plainLabel(choice.label), this, [choice] {
            if (!choice.isCurrent()) {
                choice.choose();
            }
        });
        entry->setCheckable(true);
        connect(list, &QMenu::aboutToShow, entry,
                [entry, isCurrent = choice.isCurrent] { entry->setChecked(isCurrent()); });
    }
    setMenu(list);
}

void ChoiceButton::setValueText(const QString& text)
{
    setText(plainLabel(text) + QStringLiteral(" ▾"));
}

} // namespace offsetlab
