#pragma once

#include "core/views/health.h"
#include "ui/kit/choice_button.h"
#include "ui/kit/text_line.h"
#include "ui/session/ui_context.h"

#include <QBoxLayout>
#include <QFrame>
#include <QLabel>
#include <QMenu>

namespace offsetlab {

/// A consumer group: its state, what it has really done, its consumers and how they commit.
class GroupCard : public QFrame {
    Q_OBJECT

public:
    GroupCard(const UiContext& context, GroupId group, QWidget* parent = nullptr);

private:
    const std::string& groupName() const;
    const ConsumerSettings& settings() const;
    TextLine* addCounter(QBoxLayout& row, const char* name, const QString& caption, const QString& meaning) const;
    TextLine* makeNote(const char* name) const;
    void fillMenu(QMenu& menu);
    ChoiceButton* makeCommitButton();
    ChoiceButton* makeProcessingButton();
    void refresh();
    void showCounters(const GroupHealth& health);
    void showNotes(const GroupHealth& health);
    QString traits(const GroupHealth& health) const;

    UiContext m_context;
    GroupId m_id;
    TextLine* m_state;
    TextLine* m_processed = nullptr;
    TextLine* m_duplicates = nullptr;
    TextLine* m_lost = nullptr;
    TextLine* m_effects = nullptr;
    TextLine* m_wrong = nullptr;
    TextLine* m_outlook;
    TextLine* m_caveat;
    QLabel* m_traits;
    QPushButton* m_fix;
    ChoiceButton* m_commit;
    ChoiceButton* m_processing;
};

} // namespace offsetlab
