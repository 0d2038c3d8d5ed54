#pragma once

#include "ui/kit/choice_button.h"
#include "ui/kit/text_line.h"
#include "ui/session/ui_context.h"

#include <QBoxLayout>
#include <QFrame>

namespace offsetlab {

class LagChart;

/// The lag chart's card, with the menus that choose what it shows. It follows the groups as they come and go.
class LagPanel : public QFrame {
    Q_OBJECT

public:
    explicit LagPanel(const UiContext& context, QWidget* parent = nullptr);

    void setTheme(const Theme& theme);
    static ChoiceButton* makeMeasureButton(ViewState* view);

private:
    QVBoxLayout* m_header;
    TextLine* m_title;

    LagChart* m_chart;
};

} // namespace offsetlab
