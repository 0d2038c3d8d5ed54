#pragma once

#include "ui/session/widget_list.h"

#include <QPushButton>
#include <QScrollArea>
#include <QTimer>

#include <map>

namespace offsetlab {

class LogView;

/// The topics' panels and the producers' and groups' cards, which come and go with what they show.
class SceneCards {
    Q_DECLARE_TR_FUNCTIONS(SceneCards)

public:
    /// It follows the context, which must last as long.
    SceneCards(const UiContext& context, QWidget* workspace);

    // Where each kind goes. A kind without a place has no cards.
    void putTopicsIn(QBoxLayout* column, QScrollArea* stage);
    void putProducersIn(QBoxLayout* column);
    void putGroupsIn(QBoxLayout* column);
    /// With the theme that closeUp() gives.
    void putGroupsSideBySide(QBoxLayout* row);

    /// Retires those that no longer stand for what they were built from.
    void prune() { drop(&WidgetList::prune); }
    void clear() { drop(&WidgetList::clear); }
    /// In a crowded scene, the groups after the first follow one by one, between events.
    void fill();

    const std::map<TopicId, LogView*>& logs() const { return m_logs; }
    const std::map<ProducerId, QWidget*>& producers() const { return m_producers; }

    /// For a part that has room to spare.
    UiContext closeUp() const;
    /// For a topic, a producer or a group.
    QPushButton* makeAddButton(Scope scope) const;

private:
    void drop(void (WidgetList::*which)());
    WidgetList::Made makeEmptyCard(const QString& text, Scope scope) const;

    const UiContext& m_context;
    QWidget* m_workspace;
    QTimer* m_remainder;
    std::map<Scope, WidgetList> m_lists;
    std::map<TopicId, LogView*> m_logs;
    std::map<ProducerId, QWidget*> m_producers;
};

} // namespace offsetlab
