#include "ui/authoring/step_editor.h"

#include "ui/authoring/asking_editor.h"
#include "ui/authoring/author.h"
#include "ui/authoring/step_draft.h"
#include "ui/kit/controls.h"
#include "ui/kit/text_line.h"
#include "ui/text/lesson_text.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace offsetlab {

StepEditor::StepEditor(Author& author, StepDraft& draft, bool isNew, const Theme& theme)
    : m_author(author)
    , m_draft(draft)
    , m_title(new QLineEdit(asText(draft.form().title)))
    , m_text(makeTextField("text", tr("What it says"), isNew ? std::string() : draft.form().text, 4, theme))
    , m_spots(makeLabel({}, "help"))
    , m_studentActs(new QCheckBox(tr("The student makes the first clicks")))
    , m_asking(new AskingEditor(draft.form(), suggestionsFor(*draft.file().script, draft.index()),
                                LessonText::way(draft.step(), draft.file().scenario), theme))
    , m_then(makeTextField("then", tr("What it says afterwards"), draft.form().then, 2, theme))
    , m_notes(makeTextField("notes", tr("Speaker notes"), draft.form().notes, 2, theme))
    , m_fault(makeLabel({}, "fault"))
{
    const Step& step = draft.step();
    setObjectName("card");
    setAccessibleName(tr("Step"));
    setFixedWidth(theme.px(346));
    setFocusProxy(m_title);
    m_title->setObjectName("title");
    m_title->setAccessibleName(tr("Title"));
    m_title->setPlaceholderText(m_title->accessibleName());
    m_spots->setObjectName("spots");
    m_fault->setObjectName("fault");
    m_studentActs->setChecked(!step.tasks.empty());
    QPushButton* clear = makeQuietButton(tr("Clear"), tr("Point at nothing"));
    QPushButton* cancel = makeButton(tr("Cancel"));
    QPushButton* done = makeButton(tr("Done"));
    done->setProperty("look", "primary");
    done->setMinimumSize(theme.px(120), theme.px(36));
    cancel->setMinimumHeight(theme.px(36));

    auto* pointing = new QWidget;
    auto* row = new QHBoxLayout(pointing);
    row->setContentsMargins({});
    row->addWidget(m_spots, 1);
    row->addWidget(clear);
    QLabel* afterwards = makeLabel(m_then->accessibleName(), "help");
    m_then->setPlaceholderText({});
    m_notes->setPlaceholderText({});
    auto* fields = new QVBoxLayout;
    fields->setContentsMargins(0, 0, theme.px(8), 0);
    for (QWidget* field :
         std::initializer_list<QWidget*>{m_title, m_text, pointing, m_studentActs, m_asking, afterwards, m_then,
                                         makeLabel(m_notes->accessibleName(), "help"), m_notes}) {
        fields->addWidget(field);
    }
    fields->addStretch();
    QScrollArea* scroller = makeScroller(fields);
    scroller->setProperty("inCard", true);
    scroller->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* footer = new QHBoxLayout;
    footer->setContentsMargins(0, 0, theme.px(8), 0);
    footer->addWidget(cancel);
    footer->addStretch();
    footer->addWidget(done);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(theme.px(14), theme.px(9), theme.px(6), theme.px(9));
    layout->addWidget(new TextLine(theme.font(13, QFont::DemiBold), theme.colours.muted,
                                   phrase(tr("Step %1"), static_cast<std::int64_t>(draft.index()) + 1)));
    layout->addWidget(scroller, 1);
    layout->addWidget(m_fault);
    layout->addLayout(footer);

    m_fault->hide();
    m_studentActs->setVisible(!step.practice
                              && (!step.tasks.empty() || (!step.actions.empty() && controlFor(step.actions.front()))));
    // The rest of a practice step is generated.
    for (QWidget* field : std::initializer_list<QWidget*>{m_text, pointing, m_asking, afterwards, m_then}) {
        field->setVisible(!step.practice);
    }
    connect(&draft, &Guide::pointingChanged, this, &StepEditor::showSpots);
    connect(clear, &QPushButton::clicked, &draft, &StepDraft::clearSpots);
    connect(done, &QPushButton::clicked, this, &StepEditor::finish);
    connect(cancel, &QPushButton::clicked, this, &StepEditor::closed);
    showSpots();
}

void StepEditor::showSpots()
{
    QStringList names;
    for (const Spot& spot : m_draft.form().spots) {
        names << LessonText::spot(spot);
    }
    m_spots->setText(names.isEmpty() ? tr("Click on the stage to point at something.")
                                     : phrase(tr("It points at: %1."), names.join(tr("; "))));
}

void StepEditor::finish()
{
    // Text that has not been touched stays as the file has it.
    const auto textOf = [](const QPlainTextEdit* field, const std::string& old) {
        return field->document()->isModified() || field->toPlainText().isEmpty()
                   ? field->toPlainText().trimmed().toStdString()
                   : old;
    };
    StepForm form = m_draft.form();
    form.title = m_title->text().trimmed().toStdString();
    form.text = textOf(m_text, form.text);
    form.then = textOf(m_then, form.then);
    form.notes = textOf(m_notes, form.notes);
    Author::Outcome outcome = m_draft.step().practice ? Author::Outcome() : m_asking->fill(form);
    if (form.text.empty() && !m_draft.step().practice) {
        outcome = tl::make_unexpected(tr("Write what the step says."));
        m_text->setFocus();
    }
    if (outcome) {
        outcome = m_author.change(m_draft.index(), form, m_studentActs->isChecked());
    }
    m_fault->setVisible(!outcome);
    outcome ? emit closed() : m_fault -> setText(outcome.error());
}

} // namespace offsetlab
