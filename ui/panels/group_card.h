#pragma once

#include "ui/session/ui_context.h"
#include "ui/theme/choice_button.h"
#include "ui/theme/text_line.h"

#include <QBoxLayout>
#include <QFrame>

namespace offsetlab {

/// A consumer group: its state, what it has really done, its consumers and how they commit.
class GroupCard : public QFrame {
    Q_OBJECT

public:
    GroupCard(const UiContext& context, GroupId group, QWidget* parent = nullptr);

private:
    const Group& group() const { return m_context.world().group(m_id); }
    TextLine* addCounter(QBoxLayout& row, const char* name, const QString& caption, const QString& meaning) const;
    ChoiceButton* makeCommitButton();
    ChoiceButton* makeProcessingButton();
    void refresh();

    UiContext m_context;
    GroupId m_id;
    TextLine* m_state;
    TextLine* m_processed = nullptr;
    TextLine* m_duplicates = nullptr;
    TextLine* m_lost = nullptr;
    ChoiceButton* m_commit;
    ChoiceButton* m_processing;
};

} // namespace offsetlab
