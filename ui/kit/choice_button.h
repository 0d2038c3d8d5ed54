#pragma once

#include <QPushButton>

#include <functional>

namespace offsetlab {

/// Shows a current value as quiet text, and offers others in a menu.
class ChoiceButton : public QPushButton {
    Q_OBJECT

public:
    struct Choice {
        QString label;
        std::function<bool()> isCurrent;
        std::function<void()> choose;
    };

    ChoiceButton(const QString& heading, const std::vector<Choice>& choices, QWidget* parent = nullptr);

    void setChoices(const std::vector<Choice>& choices);
    void setValueText(const QString& text);
    /// Shows the label of the current choice, or of the first if none is current.
    void showCurrent();

private:
    std::vector<Choice> m_choices;
};

} // namespace offsetlab
