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

    void setValueText(const QString& text);
};

} // namespace offsetlab
