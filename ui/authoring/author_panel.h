#pragma once

#include "ui/authoring/author.h"
#include "ui/kit/theme.h"

#include <QFrame>

class QLabel;
class QListWidget;
class QPushButton;

namespace offsetlab {

/// The steps of a lesson that is being written, and "Add step".
class AuthorPanel : public QFrame {
    Q_OBJECT

public:
    /// The author must outlive it.
    AuthorPanel(Author& author, std::size_t selected, const Theme& theme);

signals:
    void stepWanted();
    void editWanted(std::size_t step);
    void previewWanted(std::size_t step);
    void saveWanted();
    void closeWanted();

private:
    QLayout* makeStepButtons();
    void listSteps();
    void showSelection();
    void showRecording();
    void move(int by);
    void askToRemove();
    void report(const Author::Outcome& outcome);
    std::size_t selected() const;

    Author& m_author;
    QListWidget* m_steps;
    QLabel* m_fault;
    QLabel* m_recording;
    QPushButton* m_add;
    QPushButton* m_return;
    QPushButton* m_edit;
    QPushButton* m_up;
    QPushButton* m_down;
    QPushButton* m_remove;
    QPushButton* m_preview;
    QPushButton* m_save;
};

} // namespace offsetlab
