#include "ui/charts/lag_panel.h"

#include "ui/charts/lag_chart.h"
#include "ui/text/lag_text.h"
#include "ui/kit/choice_button.h"
#include "ui/kit/text_line.h"
#include "core/views/directory.h"

#include <QBoxLayout>

namespace offsetlab {
namespace {

template <typename Option>
ChoiceButton* optionButton(ViewState* view, const QString& heading, Option ViewOptions::* option,
                           const std::vector<std::pair<QString, Option>>& values)
{
    std::vector<ChoiceButton::Choice> choices;
    choices.reserve(values.size());
    for (const auto& entry : values) {
        choices.push_back({entry.first, [=] { return view->options().*option == entry.second; },
                           [=] { view->set(option, entry.second); }});
    }
    auto* button = new ChoiceButton(heading, choices);
    const auto showCurrent = [button, choices] {
        button->setValueText(
            std::ranges::find_if(choices, [](const auto& choice) { return choice.isCurrent(); })->label);
    };
    QObject::connect(view, &ViewState::optionsChanged, button, showCurrent);
    showCurrent();
    return button;
}

} // namespace

LagPanel::LagPanel(const UiContext& context, QWidget* parent)
    : QFrame(parent)
{
    const Theme& theme = context.theme;
    setObjectName("card");

    std::vector<std::pair<QString, std::optional<GroupId>>> lines{{tr("per group"), std::nullopt}};
    for (const GroupId group : groupIds(context.world())) {
        lines.emplace_back(phrase(tr("%1 per partition"), nameOf(context.world(), group)), group);
    }
    ChoiceButton* linesButton = optionButton(context.view, tr("Lines"), &ViewOptions::chartGroup, lines);
    linesButton->setObjectName("chartLines");
    ChoiceButton* spanButton = optionButton(context.view, tr("Time shown"), &ViewOptions::chartWholeRun,
                                            {{tr("recent"), false}, {tr("whole run"), true}});
    spanButton->setObjectName("chartSpan");

    auto* header = new QHBoxLayout;
    header->setSpacing(theme.px(8));
    header->addWidget(new TextLine(theme.font(15, QFont::Bold), theme.colours.ink, tr("Lag")));
    header->addWidget(makeMeasureButton(context.view));
    header->addStretch();
    header->addWidget(linesButton);
    header->addWidget(spanButton);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(theme.px(12), theme.px(4), theme.px(8), theme.px(3));
    layout->setSpacing(0);
    layout->addLayout(header);
    layout->addWidget(new LagChart(context), 1);
}

ChoiceButton* LagPanel::makeMeasureButton(ViewState* view)
{
    std::vector<std::pair<QString, LagMeasure>> measures;
    measures.reserve(lagMeasures.size());
    for (const LagMeasure measure : lagMeasures) {
        measures.emplace_back(LagText::measure(measure), measure);
    }
    ChoiceButton* button = optionButton(view, tr("What lag measures"), &ViewOptions::chartMeasure, measures);
    button->setObjectName("chartMeasure");
    return button;
}

} // namespace offsetlab
