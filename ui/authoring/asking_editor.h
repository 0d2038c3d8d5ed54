#pragma once

#include "core/course/lesson_draft.h"
#include "core/course/suggestions.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QRadioButton;

namespace offsetlab {

class Theme;

/// Chooses what a step asks: a prediction or a goal from those that the simulation can settle, or a question with
/// written answers.
class AskingEditor : public QWidget {
    Q_OBJECT

public:
    /// `moves` tells what the step does, which a student must know to predict anything.
    AskingEditor(StepForm form, Suggestions suggestions, QString moves, const Theme& theme);

    /// Sets the question, the goal and the skill. Fails with what is yet to be filled in.
    tl::expected<void, QString> fill(StepForm& form) const;

private:
    enum class Kind : std::uint8_t { Nothing, Prediction, Goal, Concept };

    Kind kind() const;
    void showKind();
    void listPredictions();
    void showChoice();
    /// The row of m_choice as a place among the suggestions; none for what the file has already.
    std::optional<std::size_t> suggestion() const;
    QWidget* makeAnswers();
    tl::expected<Question, QString> writtenQuestion() const;

    StepForm m_form;
    Suggestions m_suggestions;
    QString m_moves;
    Kind m_kindInFile;
    QComboBox* m_kind;
    QComboBox* m_choice;
    QLabel* m_answer;
    QPlainTextEdit* m_words;
    /// What m_words was last filled with, which may be replaced where what an author has typed may not.
    QString m_offered;
    QPlainTextEdit* m_hints;
    QWidget* m_answers = nullptr;
    QList<std::pair<QRadioButton*, QLineEdit*>> m_options;
    QComboBox* m_skill;
};

/// For a few lines of Markdown. Tab leaves it.
QPlainTextEdit* makeTextField(const char* name, const QString& purpose, const std::string& text, int lines,
                              const Theme& theme);

} // namespace offsetlab
