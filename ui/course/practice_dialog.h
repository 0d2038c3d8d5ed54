#pragma once

#include "core/practice/tutor.h"

#include <QDialog>

namespace offsetlab {

/// Chooses the skills to practise, beside how each has gone so far.
class PracticeDialog : public QDialog {
    Q_OBJECT

public:
    /// Deletes itself when it is closed.
    PracticeDialog(const Tutor& tutor, const std::vector<Skill>& skills, QWidget* parent);

signals:
    /// There is at least one.
    void chosen(const std::vector<offsetlab::Skill>& skills);
};

/// Exports generated questions for Moodle or for paper.
class QuizDialog : public QDialog {
    Q_OBJECT

public:
    /// Deletes itself when it is closed.
    explicit QuizDialog(QWidget* parent);
};

} // namespace offsetlab
