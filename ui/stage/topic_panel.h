#pragma once

#include "ui/kit/choice_button.h"
#include "ui/kit/text_line.h"
#include "ui/stage/log_view.h"

#include <QFrame>

namespace offsetlab {

/// A topic's card: its retention and what that costs, above its logs. It is built for one name, one number of
/// partitions, one set of groups and one theme.
class TopicPanel : public QFrame {
    Q_OBJECT

public:
    TopicPanel(const UiContext& context, const LaneChoice& choice, const Traffic* traffic, QWidget* parent = nullptr);

    LogView* logView() const { return m_logView; }

private:
    void fillMenu(QMenu& menu, const std::string& name);
    ChoiceButton* makeCameraButton();
    void refresh();

    UiContext m_context;
    TopicId m_id;
    LogView* m_logView;
    ChoiceButton* m_camera;
    TextLine* m_stored;
};

} // namespace offsetlab
