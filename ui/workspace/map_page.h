#pragma once

#include "ui/workspace/stage_page.h"

namespace offsetlab {

/// The Map view: a card for each topic, under a row with each consumer that is down.
class MapPage : public StagePage {
    Q_OBJECT

public:
    MapPage(const UiContext& context, QWidget* parent);

    void prune() override;
    void fill() override;
    int naturalHeight() const override;

private:
    WidgetList::Made makeTopic(std::size_t id) const;
    WidgetList::Keys downKeys() const;
    WidgetList::Made makeDown(std::size_t id) const;

    std::optional<WidgetList> m_topics;
    std::optional<WidgetList> m_down;
};

} // namespace offsetlab
