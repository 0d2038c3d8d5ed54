#include "ui/charts/lag_panel.h"

#include "core/views/directory.h"
#include "ui/charts/lag_chart.h"
#include "ui/kit/controls.h"
#include "ui/text/lag_text.h"

namespace offsetlab {
namespace {

template <typename Option>
ChoiceButton::Choice optionChoice(ViewState* view, const QString& label, Option ViewOptions::* option,
                                  std::type_identity_t<Option> value)
{
    return {label, [=] { return view->options().*option == value; }, [=] { view->set(option, value); }};
}

ChoiceButton* optionButton(const ViewState* view, const char* name, const QString& heading,
                           const std::vector<ChoiceButton::Choice>& choices)
{
    auto* button = new ChoiceButton(heading, choices);
    button->setObjectName(name);
    QObject::connect(view, &ViewState::optionsChanged, button, &ChoiceButton::showCurrent);
    button->showCurrent();
    return button;
}

std::vector<ChoiceButton::Choice> lineChoices(const UiContext& context)
{
    std::vector choices{optionChoice(context.view, LagPanel::tr("per group"), &ViewOptions::chartGroup, std::nullopt)};
    for (const GroupId group : groupIds(context.world())) {
        choices.push_back(optionChoice(context.view,
                                       phrase(LagPanel::tr("%1 per partition"), nameOf(context.world(), group)),
                                       &ViewOptions::chartGroup, group));
    }
    return choices;
}

} // namespace

LagPanel::LagPanel(const UiContext& context, QWidget* parent)
    : QFrame(parent)
    , m_header(new QVBoxLayout)
    , m_title(new TextLine({}, {}, tr("Lag")))
    , m_chart(new LagChart(context))
{
    setObjectName("card");
    ChoiceButton* lines = optionButton(context.view, "chartLines", tr("Lines"), lineChoices(context));
    for (const auto signal : {&Session::structureChanged, &Session::opened}) {
        connect(context.session, signal, lines, [lines, context] {
            lines->setChoices(lineChoices(context));
            lines->showCurrent();
        });
    }

    ChoiceButton* span = optionButton(context.view, "chartSpan", tr("Time shown"),
                                      {optionChoice(context.view, tr("recent"), &ViewOptions::chartWholeRun, false),
                                       optionChoice(context.view, tr("whole run"), &ViewOptions::chartWholeRun, true)});
    concealUntilHover(lines, this, [view = context.view] { return !view->options().chartGroup; });
    concealUntilHover(span, this, [view = context.view] { return !view->options().chartWholeRun; });
    m_header->addWidget(m_title);
    for (ChoiceButton* button : {makeMeasureButton(context.view), lines, span}) {
        m_header->addWidget(button, 0, Qt::AlignLeft);
    }
    m_header->addStretch();
    m_header->setSpacing(0);

    auto* row = new QHBoxLayout(this);
    row->addLayout(m_header);
    row->addWidget(m_chart, 1);
    setTheme(context.theme);
}

void LagPanel::setTheme(const Theme& theme)
{
    layout()->setContentsMargins(theme.px(10), theme.px(3), theme.px(8), theme.px(2));
    layout()->setSpacing(theme.px(4));
    m_title->setFont(theme.font(15, QFont::Bold));
    m_title->setColour(theme.colours.ink);
    m_chart->setTheme(theme);
}

ChoiceButton* LagPanel::makeMeasureButton(ViewState* view)
{
    std::vector<ChoiceButton::Choice> choices;
    choices.reserve(lagMeasures.size());
    for (const LagMeasure measure : lagMeasures) {
        choices.push_back(optionChoice(view, LagText::measure(measure), &ViewOptions::chartMeasure, measure));
    }
    return optionButton(view, "chartMeasure", tr("What lag measures"), choices);
}

} // namespace offsetlab
