#include "ui/cards/gesture_hint.h"

#include "ui/kit/controls.h"
#include "ui/kit/text_line.h"

#include <QBoxLayout>

namespace offsetlab {

GestureHint::GestureHint(const Theme& theme, QWidget* parent)
    : QFrame(parent)
{
    setObjectName("hint");
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Preferred);

    auto* lines = new QVBoxLayout;
    lines->setSpacing(0);
    for (const QString& text :
         {tr("Click Crash on a consumer, then Restart."), tr("Drag a flag to the left to replay.")}) {
        lines->addWidget(new TextLine({}, {}, text));
    }
    QPushButton* dismiss = makeButton(tr("Got it"));
    connect(dismiss, &QPushButton::clicked, this, &GestureHint::dismissed);

    auto* row = new QHBoxLayout(this);
    row->addLayout(lines);
    row->addWidget(dismiss);
    setTheme(theme);
}

void GestureHint::setTheme(const Theme& theme)
{
    layout()->setContentsMargins(theme.px(14), theme.px(4), theme.px(10), theme.px(4));
    layout()->setSpacing(theme.px(12));
    for (TextLine* line : findChildren<TextLine*>()) {
        line->setFont(theme.font(14, QFont::Medium));
        line->setColour(theme.colours.card);
    }
}

} // namespace offsetlab
