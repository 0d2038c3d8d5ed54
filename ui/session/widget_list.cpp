#include "ui/session/widget_list.h"

#include <algorithm>
#include <array>

namespace offsetlab {

namespace {

/// With its descendants, in the order in which Tab comes to them.
QWidgetList tabStopsOf(QWidget* widget)
{
    QWidgetList stops = QWidgetList{widget} + widget->findChildren<QWidget*>();
    stops.removeIf(
        [widget](const QWidget* each) { return !widget->isAncestorOf(each) || each->focusProxy() != nullptr; });
    return stops;
}

// Qt orders only what can take the focus, but the others must keep their place too: a list goes by its parent's.
void putNextInTabOrder(QWidget* previous, QWidget* next)
{
    const std::array policies{previous->focusPolicy(), next->focusPolicy()};
    previous->setFocusPolicy(Qt::TabFocus);
    next->setFocusPolicy(Qt::TabFocus);
    QWidget::setTabOrder(previous, next);
    previous->setFocusPolicy(policies.front());
    next->setFocusPolicy(policies.back());
}

} // namespace

void putInTabOrderAfter(QWidget* previous, QWidget* widget)
{
    for (QWidget* stop : tabStopsOf(widget)) {
        putNextInTabOrder(std::exchange(previous, stop), stop);
    }
}

WidgetList::WidgetList(const UiContext& context, QBoxLayout* layout, std::function<Keys(const World&)> keysOf,
                       std::function<Made(std::size_t id)> make)
    : m_context(context)
    , m_layout(layout)
    , m_keysOf(std::move(keysOf))
    , m_make(std::move(make))
{
}

bool WidgetList::fill(std::size_t most)
{
    const Keys keys = m_keysOf(m_context.world());
    keepOnly(keys);
    for (std::size_t index = 0; index < keys.size() && most > 0; ++index) {
        if (index == m_shown.size() || m_shown[index].first != keys[index]) {
            const Made made = m_make(keys[index].id);
            m_shown.emplace(m_shown.begin() + static_cast<int>(index), keys[index], made.widget);
            insert(static_cast<int>(index), made);
            --most;
        }
    }
    return m_shown.size() == keys.size();
}

void WidgetList::keepOnly(const Keys& keys)
{
    auto next = keys.begin();
    for (auto shown = m_shown.begin(); shown != m_shown.end();) {
        if (const auto found = std::find(next, keys.end(), shown->first); found != keys.end()) {
            next = found + 1;
            ++shown;
        } else {
            retire(shown->second, m_context);
            shown = m_shown.erase(shown);
        }
    }
}

// The keyboard and a screen reader meet it where it stands, and not last for having come last.
void WidgetList::insert(int index, const Made& made)
{
    QWidget* parent = m_layout->parentWidget();
    m_layout->insertWidget(index, made.widget, made.stretch);
    if (QLayoutItem* after = m_layout->itemAt(index + 1); after != nullptr && after->widget() != nullptr) {
        made.widget->stackUnder(after->widget());
    }
    putInTabOrderAfter(index == 0 ? parent : tabStopsOf(m_layout->itemAt(index - 1)->widget()).last(), made.widget);
    if (parent->isVisible()) {
        made.widget->show();
    }
}

} // namespace offsetlab
