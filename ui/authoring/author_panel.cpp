#include "ui/authoring/author_panel.h"

#include "ui/kit/controls.h"
#include "ui/kit/text_line.h"
#include "ui/text/narrator.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QListWidget>

namespace offsetlab {

namespace {

QString faultIn(const Script::Result& result)
{
    if (!result.failures.empty()) {
        return phrase(AuthorPanel::tr("In this step, %1."), result.failures.front().message);
    }
    return result.refusal
               ? phrase(AuthorPanel::tr("One of this step's moves is refused. %1"), Narrator::explain(*result.refusal))
               : QString();
}

} // namespace

AuthorPanel::AuthorPanel(Author& author, std::size_t selected, const Theme& theme)
    : m_author(author)
    , m_steps(new QListWidget)
    , m_fault(makeLabel({}, "fault"))
    , m_recording(makeLabel({}, "help"))
    , m_add(makeButton(tr("Add step"), tr("What you have played since the last step becomes the next")))
    , m_return(makeButton(tr("Go to the end of the last step")))
    , m_edit(makeButton(tr("Edit")))
    , m_up(makeButton(QStringLiteral("↑"), tr("Move it up")))
    , m_down(makeButton(QStringLiteral("↓"), tr("Move it down")))
    , m_remove(makeButton(tr("Remove")))
    , m_preview(makeButton({}, tr("Take the lesson as a student would. Nothing is recorded")))
    , m_save(makeButton(tr("Save…")))
{
    setObjectName("card");
    setAccessibleName(tr("Writing a lesson"));
    setFixedWidth(theme.px(346));
    setFocusProxy(m_add);
    QPushButton* close = makeQuietButton(QStringLiteral("✕"), tr("Stop writing"));
    close->setAccessibleName(tr("Stop writing"));
    auto* title = new QLineEdit(author.title());
    title->setObjectName("lessonTitle");
    title->setAccessibleName(tr("The lesson's title"));
    title->setMaxLength(120);
    m_steps->setAccessibleName(tr("Steps"));
    m_steps->setProperty("look", "items");
    m_steps->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_steps->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_fault->setObjectName("fault");
    m_recording->setObjectName("recording");
    // Its words change while the scene plays, and the button must stay under the pointer.
    m_recording->setFixedHeight(3 * QFontMetrics(theme.font(13)).lineSpacing());
    m_add->setProperty("look", "primary");
    m_add->setMinimumHeight(theme.px(36));

    auto* header = new QHBoxLayout;
    header->addWidget(new TextLine(theme.font(13, QFont::DemiBold), theme.colours.muted, accessibleName()), 1);
    header->addWidget(close);
    auto* footer = new QHBoxLayout;
    footer->addWidget(m_preview);
    footer->addWidget(m_save);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(theme.px(14), theme.px(6), theme.px(14), theme.px(9));
    layout->addLayout(header);
    layout->addWidget(title);
    layout->addWidget(m_steps, 1);
    layout->addLayout(makeStepButtons());
    for (QWidget* part : std::initializer_list<QWidget*>{m_fault, m_recording, m_return, m_add}) {
        layout->addWidget(part);
    }
    layout->addLayout(footer);

    connect(close, &QPushButton::clicked, this, &AuthorPanel::closeWanted);
    connect(title, &QLineEdit::textEdited, this,
            [this](const QString& text) { report(m_author.setTitle(text.simplified())); });
    connect(m_add, &QPushButton::clicked, this, &AuthorPanel::stepWanted);
    connect(m_return, &QPushButton::clicked, &author, &Author::returnToTheEnd);
    connect(m_preview, &QPushButton::clicked, this, [this] { emit previewWanted(this->selected()); });
    connect(m_save, &QPushButton::clicked, this, &AuthorPanel::saveWanted);
    connect(m_steps, &QListWidget::currentRowChanged, this, &AuthorPanel::showSelection);
    connect(m_steps, &QListWidget::itemDoubleClicked, m_edit, &QPushButton::click);
    connect(&author, &Author::changed, this, &AuthorPanel::listSteps);
    connect(&author.session(), &Session::changed, this, &AuthorPanel::showRecording);
    listSteps();
    m_steps->setCurrentRow(std::min(static_cast<int>(selected), m_steps->count() - 1));
}

QLayout* AuthorPanel::makeStepButtons()
{
    auto* row = new QHBoxLayout;
    for (QPushButton* button : {m_edit, m_up, m_down, m_remove}) {
        row->addWidget(button);
    }
    m_up->setAccessibleName(tr("Move up"));
    m_down->setAccessibleName(tr("Move down"));
    connect(m_edit, &QPushButton::clicked, this, [this] { emit editWanted(selected()); });
    connect(m_up, &QPushButton::clicked, this, [this] { move(-1); });
    connect(m_down, &QPushButton::clicked, this, [this] { move(1); });
    connect(m_remove, &QPushButton::clicked, this, &AuthorPanel::askToRemove);
    return row;
}

void AuthorPanel::listSteps()
{
    const int row = m_steps->currentRow();
    const QSignalBlocker filling(m_steps);
    m_steps->clear();
    for (std::size_t index = 0; index < m_author.size(); ++index) {
        const Step& step = m_author.file()->script->step(index);
        const Script::Result& result = m_author.file()->script->result(index);
        QStringList facts;
        if (step.question) {
            facts << phrase(tr("answer: %1"), step.question->wordsFor(result.outcome));
        }
        facts << (step.aim ? QStringList(tr("a goal")) : QStringList());
        facts << (result.end > result.start ? phrase(tr("plays %1"), Words::duration(result.end - result.start))
                                            : tr("stands still"));
        m_steps->addItem(phrase(
            faultIn(result).isEmpty() ? tr("%1. %2\n%3") : tr("⚠ %1. %2\n%3"), static_cast<std::int64_t>(index) + 1,
            asText(step.title.empty() ? step.text : step.title).simplified(), facts.join(tr(" · "))));
    }
    m_steps->setCurrentRow(std::min(std::max(row, 0), m_steps->count() - 1));
    showSelection();
    showRecording();
}

void AuthorPanel::showSelection()
{
    const int row = m_steps->currentRow();
    for (QPushButton* button : {m_edit, m_preview, m_save}) {
        button->setEnabled(row >= 0);
    }
    m_preview->setText(row > 0 ? phrase(tr("Preview from step %1"), row + 1) : tr("Preview"));
    m_up->setEnabled(row > 0);
    m_down->setEnabled(row >= 0 && row + 1 < m_steps->count());
    m_remove->setEnabled(m_steps->count() > 1);
    m_fault->setText(row >= 0 ? faultIn(m_author.file()->script->result(selected())) : QString());
    m_fault->setVisible(!m_fault->text().isEmpty());
}

void AuthorPanel::showRecording()
{
    const auto played = m_author.recording();
    m_add->setVisible(played.has_value());
    m_return->setVisible(!played);
    if (!played) {
        m_recording->setText(played.error());
        return;
    }
    const std::int64_t moves = std::ssize(played->atOnce) + std::ssize(played->later);
    const QString length = played->length == Millis{0}
                               ? tr("The next step takes no time")
                               : phrase(tr("The next step plays for %1"), Words::duration(played->length));
    const std::array withMoves{tr("%1.%2"), tr("%1, and has the move that you made.%2"),
                               tr("%1, and has the %2 moves that you made.")};
    m_recording->setText(moves == 0 && played->length == Millis{0}
                             ? tr("Play the scene and click in it, then add that as a step. Or add one now, to be read "
                                  "while nothing moves.")
                             : phrase(withMoves.at(indexOf(std::min<std::int64_t>(moves, 2))), length,
                                      moves > 1 ? asText(moves) : QString()));
}

void AuthorPanel::move(int by)
{
    const int row = m_steps->currentRow();
    const Author::Outcome outcome = m_author.swapWithNext(indexOf(std::min(row, row + by)));
    m_steps->setCurrentRow(outcome ? row + by : row);
    report(outcome);
}

void AuthorPanel::askToRemove()
{
    QMessageBox* box = makeMessage(this, phrase(tr("Remove step %1?"), m_steps->currentRow() + 1),
                                   tr("Its text goes, and so does what happens in it."));
    const QPushButton* remove = box->addButton(tr("&Remove it"), QMessageBox::DestructiveRole);
    box->setDefaultButton(box->addButton(QMessageBox::Cancel));
    connect(remove, &QPushButton::clicked, this, [this] { report(m_author.remove(selected())); }, Qt::QueuedConnection);
    box->open();
}

void AuthorPanel::report(const Author::Outcome& outcome)
{
    if (!outcome) {
        showMessage(this, tr("That would leave no lesson, so it was not done."), outcome.error());
    }
}

std::size_t AuthorPanel::selected() const
{
    return indexOf(std::max(m_steps->currentRow(), 0));
}

} // namespace offsetlab
