#pragma once

#include "ui/session/widget_list.h"

#include <QPushButton>

namespace offsetlab {

/// One of the three views, with the cards that come and go with what it shows. It is built for one theme.
class StagePage : public QWidget {
    Q_OBJECT

public:
    static StagePage* make(StageView view, const UiContext& context, QWidget* parent);

    /// Retires what no longer stands for what it was built from.
    virtual void prune() = 0;
    virtual void fill() = 0;
    /// At which nothing is cramped, and little is empty.
    virtual int naturalHeight() const = 0;

protected:
    /// The id of the card that stands in where there is nothing to show.
    static constexpr std::size_t emptyCard = std::numeric_limits<std::size_t>::max();

    StagePage(const UiContext& context, QWidget* parent);

    const UiContext& context() const { return m_context; }
    /// The shown groups that read a topic.
    std::vector<GroupId> readersOf(TopicId topic) const;
    /// One for each shown topic, or else the empty card. Each goes with its partitions and its readers.
    WidgetList::Keys topicKeys() const;
    /// Says what is missing, and offers to add it.
    WidgetList::Made makeEmptyCard(Scope scope) const;
    /// For a topic, a producer or a group.
    QPushButton* makeAddButton(Scope scope) const;

private:
    UiContext m_context;
};

} // namespace offsetlab
