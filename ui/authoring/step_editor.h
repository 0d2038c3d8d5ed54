#pragma once

#include "ui/kit/theme.h"

#include <QFrame>

class QCheckBox;
class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace offsetlab {

class AskingEditor;
class Author;
class StepDraft;

/// The form of one step, beside the stage.
class StepEditor : public QFrame {
    Q_OBJECT

public:
    /// Both references must outlive it.
    StepEditor(Author& author, StepDraft& draft, bool isNew, const Theme& theme);

signals:
    /// The author has the step as it was written, or the form was cancelled.
    void closed();

private:
    void showSpots();
    void finish();

    Author& m_author;
    StepDraft& m_draft;
    QLineEdit* m_title;
    QPlainTextEdit* m_text;
    QLabel* m_spots;
    QCheckBox* m_studentActs;
    AskingEditor* m_asking;
    QPlainTextEdit* m_then;
    QPlainTextEdit* m_notes;
    QLabel* m_fault;
};

} // namespace offsetlab
