#pragma once

#include "ui/workspace/stage_page.h"

namespace offsetlab {

/// The Close-up view, of whichever partition and group were last picked out.
class CloseUpPage final : public StagePage {
    Q_OBJECT

public:
    CloseUpPage(const UiContext& context, QWidget* parent);

    void prune() override { m_content.prune(); }
    void fill() override;
    int naturalHeight() const override;

private:
    void followSelection();
    /// None while no group reads anything.
    std::optional<SelectedLag> subject() const;
    /// Set where it is the copies of a partition that are shown, which takes no group.
    std::optional<TopicPartition> replicatedSubject() const;
    WidgetList::Keys keys() const;
    WidgetList::Made makeContent();

    WidgetList m_content;
    bool m_isFilling = false;
};

} // namespace offsetlab
