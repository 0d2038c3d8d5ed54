#pragma once

#include "core/events/event.h"
#include "ui/kit/text_line.h"
#include "ui/session/ui_context.h"

#include <QFrame>
#include <QPushButton>

namespace offsetlab {

/// Answers "Why?": it opens a record's close-up, goes back to each event that made it a duplicate or a loss, and then
/// returns to where it was asked. It shows, beside the banner, only while it does.
class WhyTour : public QFrame {
    Q_OBJECT

public:
    explicit WhyTour(const UiContext& context, QWidget* parent = nullptr);

    void setTheme(const Theme& theme);
    /// Returns to where it was asked, if it is under way.
    void finish();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// What it returns to.
    struct Departure {
        Millis time{};
        bool wasPlaying = false;
        StageView view{};
    };

    void ask(GroupId group, PartitionOffset record, Mishap mishap);
    void showStep(std::size_t index);
    void markRecord();
    /// Stays wherever the run now is.
    void abandon();

    UiContext m_context;
    TextLine* m_question;
    TextLine* m_progress;
    QPushButton* m_back;
    QPushButton* m_next;
    QPushButton* m_leave;
    std::optional<Departure> m_departure;
    PartitionOffset m_record;
    std::vector<Event> m_steps;
    std::size_t m_step = 0;
};

} // namespace offsetlab
