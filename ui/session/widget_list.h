#pragma once

#include "core/views/directory.h"
#include "ui/session/ui_context.h"

#include <QBoxLayout>

#include <functional>
#include <limits>
#include <string>
#include <utility>
#include <vector>

namespace offsetlab {

/// Keeps one widget for each of some subjects of the world, at the start of a layout. A widget stays for as long as its
/// key does.
class WidgetList {
public:
    /// An id can mean something else after a seek, an undo or a rename, so it goes with what the widget is built from.
    struct Key {
        std::size_t id = 0;
        std::vector<std::string> basis;

        bool operator==(const Key&) const = default;
    };
    struct Made {
        QWidget* widget = nullptr;
        int stretch = 0;
    };
    using Keys = std::vector<Key>;

    /// The context must last as long. The layout must be on a widget by the time that it is filled.
    WidgetList(const UiContext& context, QBoxLayout* layout, std::function<Keys(const World&)> keysOf,
               std::function<Made(std::size_t id)> make);

    /// Retires those whose key has gone.
    void prune() { keepOnly(m_keysOf(m_context.world())); }
    /// Prunes, and adds up to `most` of those that are missing. Returns whether that was all of them.
    bool fill(std::size_t most = std::numeric_limits<std::size_t>::max());

private:
    void keepOnly(const Keys& keys);
    void insert(int index, const Made& made);

    const UiContext& m_context;
    QBoxLayout* m_layout;
    std::function<Keys(const World&)> m_keysOf;
    std::function<Made(std::size_t)> m_make;
    std::vector<std::pair<Key, QWidget*>> m_shown;
};

/// Has Tab come to `widget` and its descendants straight after `previous`.
void putInTabOrderAfter(QWidget* previous, QWidget* widget);

/// Each by its id and its name.
template <typename Id>
WidgetList::Keys namedKeys(const World& world, const std::vector<Id>& ids)
{
    WidgetList::Keys keys;
    keys.reserve(ids.size());
    for (const Id id : ids) {
        keys.push_back({indexOf(id), {nameOf(world, id)}});
    }
    return keys;
}

} // namespace offsetlab
