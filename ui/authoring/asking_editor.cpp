#include "ui/authoring/asking_editor.h"

#include "core/practice/practice.h"
#include "ui/kit/choice_box.h"
#include "ui/kit/controls.h"
#include "ui/kit/theme.h"
#include "ui/text/lesson_text.h"
#include "ui/text/markdown.h"
#include "ui/text/reading_text.h"
#include "ui/text/words.h"

#include <QAbstractItemView>
#include <QGridLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QRadioButton>
#include <QRegularExpression>
#include <QStandardItemModel>

namespace offsetlab {

namespace {

QComboBox* makeNarrowBox(const char* name, const QString& purpose)
{
    auto* box = new ChoiceBox;
    box->setObjectName(name);
    box->setAccessibleName(purpose);
    box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    return box;
}

} // namespace

QPlainTextEdit* makeTextField(const char* name, const QString& purpose, const std::string& text, int lines,
                              const Theme& theme)
{
    auto* field = new QPlainTextEdit(asText(text));
    field->setObjectName(name);
    field->setProperty("look", "field");
    field->setAccessibleName(purpose);
    field->setPlaceholderText(purpose);
    field->setTabChangesFocus(true);
    field->setFixedHeight(lines * QFontMetrics(theme.font(14)).lineSpacing() + theme.px(14));
    return field;
}

AskingEditor::AskingEditor(StepForm form, Suggestions suggestions, QString moves, const Theme& theme)
    : m_form(std::move(form))
    , m_suggestions(std::move(suggestions))
    , m_moves(std::move(moves))
    , m_kindInFile(m_form.aim ? Kind::Goal : Kind::Nothing)
    , m_kind(makeNarrowBox("asks", tr("What it asks")))
    , m_choice(makeNarrowBox("about", tr("What that is about")))
    , m_answer(makeLabel({}, "changed"))
    , m_words(makeTextField("words", tr("The question or the goal, in your words"), {}, 2, theme))
    , m_hints(makeTextField("hints", tr("Hints, one on each line"), {}, 2, theme))
    , m_skill(makeNarrowBox("skill", tr("The skill that it counts for")))
{
    if (m_form.question) {
        m_kindInFile = m_form.question->reading ? Kind::Prediction : Kind::Concept;
        m_words->setPlainText(asText(m_form.question->text));
    }
    if (m_form.aim) {
        m_words->setPlainText(asText(m_form.aim->text));
        for (const std::string& hint : m_form.aim->hints) {
            m_hints->appendPlainText(asText(hint).simplified());
        }
    }
    m_kind->addItems({tr("Ask nothing"), tr("Ask for a prediction"), tr("Set a goal"), tr("Ask with written answers")});
    m_kind->setCurrentIndex(number(m_kindInFile));
    m_answer->setObjectName("answer");
    m_skill->addItem(tr("Counts for no skill"));
    for (const Skill skill : allSkills()) {
        m_skill->addItem(phrase(tr("Counts for: %1"), LessonText::skill(skill)));
    }
    m_skill->setCurrentIndex(m_form.skill ? number(*m_form.skill) + 1 : 0);
    m_choice->view()->setMinimumWidth(theme.px(480));
    m_choice->setMaxVisibleItems(16);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    for (QWidget* part :
         std::initializer_list<QWidget*>{m_kind, m_choice, m_answer, m_words, m_hints, makeAnswers(), m_skill}) {
        column->addWidget(part);
    }
    connect(m_kind, &QComboBox::currentIndexChanged, this, &AskingEditor::showKind);
    connect(m_choice, &QComboBox::currentIndexChanged, this, &AskingEditor::showChoice);
    showKind();
}

tl::expected<void, QString> AskingEditor::fill(StepForm& form) const
{
    const std::string words = m_words->toPlainText().trimmed().toStdString();
    const bool isSimulated = kind() == Kind::Prediction || kind() == Kind::Goal;
    form.question.reset();
    form.aim.reset();
    form.skill = kind() != Kind::Nothing && m_skill->currentIndex() > 0
                     ? std::optional(idAt<Skill>(indexOf(m_skill->currentIndex() - 1)))
                     : std::nullopt;
    if (isSimulated && m_choice->count() == 0) {
        return tl::make_unexpected(m_answer->text());
    }
    if (kind() != Kind::Nothing && words.empty()) {
        return tl::make_unexpected(tr("Write the question or the goal."));
    }
    if (kind() == Kind::Goal) {
        form.aim = {words, suggestion() ? std::vector{m_suggestions.goals.at(*suggestion())} : m_form.aim->conditions};
        for (const QString& hint : m_hints->toPlainText().split(u'\n')) {
            if (!hint.trimmed().isEmpty()) {
                form.aim->hints.push_back(hint.trimmed().toStdString());
            }
        }
    } else if (kind() == Kind::Prediction && suggestion()) {
        const Prediction& prediction = m_suggestions.predictions.at(*suggestion());
        form.question = {words, prediction.asking, prediction.reading};
    } else if (kind() == Kind::Prediction) {
        form.question.emplace(*m_form.question).text = words;
    } else if (kind() == Kind::Concept) {
        return writtenQuestion().map([&](const Question& question) { form.question.emplace(question).text = words; });
    }
    return {};
}

AskingEditor::Kind AskingEditor::kind() const
{
    return idAt<Kind>(indexOf(m_kind->currentIndex()));
}

void AskingEditor::showKind()
{
    const bool isSimulated = kind() == Kind::Prediction || kind() == Kind::Goal;
    const QSignalBlocker filling(m_choice);
    m_choice->clear();
    if (isSimulated && kind() == m_kindInFile) {
        const Reading& reading = m_form.aim ? m_form.aim->conditions.front().reading : *m_form.question->reading;
        m_choice->addItem(phrase(tr("As it is: %1"), ReadingText::label(reading, true)));
    }
    if (kind() == Kind::Prediction) {
        listPredictions();
    }
    for (std::size_t index = 0; kind() == Kind::Goal && index < m_suggestions.goals.size(); ++index) {
        const Condition& goal = m_suggestions.goals[index];
        m_choice->addItem(phrase(tr("%1: %2"), ReadingText::label(goal.reading, true), ReadingText::bounds(goal)),
                          static_cast<int>(index));
    }
    m_choice->setVisible(m_choice->count() > 0);
    m_words->setVisible(kind() != Kind::Nothing);
    m_hints->setVisible(kind() == Kind::Goal);
    m_answers->setVisible(kind() == Kind::Concept);
    m_skill->setVisible(kind() != Kind::Nothing);
    showChoice();
}

void AskingEditor::listPredictions()
{
    const std::array ways{QString(), tr("Type a number"), tr("Place a pin"), tr("Pick records")};
    const bool hasOwn = m_choice->count() > 0;
    std::optional<bool> section;
    for (std::size_t index = 0; index < m_suggestions.predictions.size(); ++index) {
        const auto& [asking, reading, answer, isChanged] = m_suggestions.predictions[index];
        if (std::exchange(section, isChanged) != isChanged) {
            auto* heading = new QStandardItem(isChanged ? tr("What this step changes") : tr("What stays as it was"));
            QFont bold = font();
            bold.setBold(true);
            heading->setFont(bold);
            heading->setFlags(Qt::NoItemFlags);
            qobject_cast<QStandardItemModel*>(m_choice->model())->appendRow(heading);
        }
        m_choice->addItem(
            phrase(tr("%1: %2 → %3"), ways.at(indexOf(asking)), ReadingText::label(reading, true), inWords(answer)),
            static_cast<int>(index));
    }
    m_choice->setCurrentIndex(hasOwn ? 0 : m_choice->findData(0));
}

void AskingEditor::showChoice()
{
    QString offer;
    QString answer;
    if (kind() == Kind::Prediction && suggestion()) {
        const Prediction& prediction = m_suggestions.predictions.at(*suggestion());
        offer = ReadingText::question(prediction.reading, prediction.asking);
        if (!offer.isEmpty() && m_suggestions.length > Millis{0}) {
            offer = phrase(tr("The clock will run for %1. %2"), Words::duration(m_suggestions.length), offer);
        }
        if (!offer.isEmpty() && !m_moves.isEmpty()) {
            // The teacher edits this text, so it has backslashes only if a name needs them.
            static const QRegularExpression markup(QStringLiteral(R"([*_`~&<\[\\])"));
            offer = phrase(tr("This will be done: %1 %2"),
                           m_moves.contains(markup) ? escapedForMarkdown(m_moves) : m_moves, offer);
        }
        answer = phrase(tr("The simulation's answer: %1"), inWords(prediction.answer));
    } else if (kind() == Kind::Prediction && m_kindInFile == kind()) {
        answer = phrase(tr("The simulation's answer: %1"), inWords(m_suggestions.outcome));
    } else if (kind() == Kind::Goal && suggestion()) {
        offer = ReadingText::aim(m_suggestions.goals.at(*suggestion()));
        answer = tr("What you did is one way. Any other counts too.");
    } else if (kind() == Kind::Goal && m_choice->count() == 0) {
        answer = tr("This step brings about nothing lasting that could be a goal. Play one in which you cause a "
                    "duplicate or a loss.");
    } else if (kind() == Kind::Prediction && m_choice->count() == 0) {
        answer = tr("This scene has nothing to predict.");
    }
    m_answer->setText(answer);
    m_answer->setVisible(!answer.isEmpty());
    // The field gives it back that way, and it must be known again.
    offer.replace(QChar::Nbsp, u' ');
    if (m_words->toPlainText() == std::exchange(m_offered, offer) || m_words->toPlainText().isEmpty()) {
        m_words->setPlainText(offer);
    }
}

std::optional<std::size_t> AskingEditor::suggestion() const
{
    return m_choice->currentData().isValid() ? std::optional(indexOf(m_choice->currentData().toInt())) : std::nullopt;
}

QWidget* AskingEditor::makeAnswers()
{
    m_answers = new QWidget;
    auto* grid = new QGridLayout(m_answers);
    grid->setContentsMargins({});
    const Question old = m_kindInFile == Kind::Concept ? *m_form.question : Question();
    for (std::size_t index = 0; index < std::max<std::size_t>(old.answers.size(), 4); ++index) {
        auto* right = new QRadioButton(LessonText::letter(index));
        right->setToolTip(tr("This is the right one"));
        right->setChecked(old.stated == index);
        auto* text = new QLineEdit(index < old.answers.size() ? asText(old.answers[index].text) : QString());
        text->setObjectName(QLatin1String("option") + LessonText::letter(index));
        text->setAccessibleName(phrase(tr("Answer %1"), LessonText::letter(index)));
        grid->addWidget(right, static_cast<int>(index), 0);
        grid->addWidget(text, static_cast<int>(index), 1);
        m_options.append({right, text});
    }
    return m_answers;
}

tl::expected<Question, QString> AskingEditor::writtenQuestion() const
{
    const std::vector<Answer> old = m_kindInFile == Kind::Concept ? m_form.question->answers : std::vector<Answer>();
    Question question;
    for (qsizetype row = 0; row < m_options.size(); ++row) {
        const auto& [right, text] = m_options[row];
        if (text->text().trimmed().isEmpty()) {
            continue;
        }
        question.stated = right->isChecked() ? question.answers.size() : question.stated;
        Answer& answer = question.answers.emplace_back(row < std::ssize(old) ? old[indexOf(row)] : Answer());
        answer.text = text->text().trimmed().toStdString();
        answer.value = std::int64_t{std::ssize(question.answers)};
    }
    if (question.answers.size() < 2 || !question.stated) {
        return tl::make_unexpected(tr("Write two answers or more, and click the letter of the right one."));
    }
    return question;
}

} // namespace offsetlab
