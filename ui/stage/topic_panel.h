#pragma once

#include "ui/kit/choice_button.h"
#include "ui/kit/text_line.h"
#include "ui/stage/log_view.h"

#include <QBoxLayout>
#include <QFrame>

namespace offsetlab {

/// A topic's card: its retention and what that costs, above its logs. It is built for one name, one number of
/// partitions, one set of groups and one theme.
class TopicPanel : public QFrame {
    Q_OBJECT

public:
    TopicPanel(const UiContext& context, TopicId topic, QWidget* parent = nullptr);

    LogView* logView() const { return m_logView; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    ChoiceButton* makeRetentionTimeButton();
    ChoiceButton* makeRetentionSizeButton();
    ChoiceButton* makeCameraButton();
    QWidget* makeTransactionButtons();
    const TopicSettings& settings() const;
    void refresh();

    UiContext m_context;
    TopicId m_id;
    std::string m_name;
    /// Folds into two rows when it is narrow.
    QBoxLayout* m_header;
    LogView* m_logView;
    ChoiceButton* m_retentionTime;
    ChoiceButton* m_retentionSize;
    ChoiceButton* m_camera;
    TextLine* m_stored;
    QWidget* m_transaction;
};

} // namespace offsetlab
