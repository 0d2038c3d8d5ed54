#pragma once

#include "ui/session/ui_context.h"
#include "ui/kit/choice_button.h"

#include <QFrame>

namespace offsetlab {

/// The lag chart's card, with the menus that choose what it shows.
class LagPanel : public QFrame {
    Q_OBJECT

public:
    explicit LagPanel(const UiContext& context, QWidget* parent = nullptr);

    static ChoiceButton* makeMeasureButton(ViewState* view);
};

} // namespace offsetlab
