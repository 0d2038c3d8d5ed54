#include "ui/kit/choice_button.h"

#include "ui/kit/controls.h"

#include <QMenu>

#include <algorithm>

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

    attachMenu(*this, *new QMenu(this));
    setChoices(choices);
}

void ChoiceButton::setChoices(const std::vector<Choice>& choices)
{
    m_choices = choices;
    QMenu* list = menu();
    list->clear();
    list->addAction(plainLabel(accessibleDescription()))->setEnabled(false);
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
}

void ChoiceButton::showCurrent()
{
    const auto current = std::ranges::find_if(m_choices, [](const Choice& choice) { return choice.isCurrent(); });
    setValueText(current != m_choices.end() ? current->label : m_choices.front().label);
}

void ChoiceButton::setValueText(const QString& text)
{
    setText(plainLabel(text) + (menu() != nullptr ? QStringLiteral(" ▾") : QString()));
}

} // namespace offsetlab
