#include "ui/session/ui_context.h"

#include <QApplication>

#include <algorithm>
#include <array>

namespace offsetlab {

namespace {

/// Keeps from a widget whatever would make it read a world in which its ids mean something else.
class Muffler : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        // Even a change of style makes a scroll area ask its content for a size. Losing the focus ends a drag.
        constexpr std::array heard{QEvent::DeferredDelete, QEvent::ChildRemoved, QEvent::Hide, QEvent::FocusOut};
        return std::ranges::find(heard, event->type()) == heard.end();
    }
};

} // namespace

void retire(QWidget* widget, const UiContext& context)
{
    if (widget == nullptr) {
        return;
    }
    const std::array<QObject*, 3> sources{context.session, &context.session->player(), context.view};
    const QObjectList parts = widget->findChildren<QObject*>() << widget;
    auto* muffler = new Muffler(widget);
    for (QObject* part : parts) {
        part->installEventFilter(muffler);
        for (const QObject* source : sources) {
            source->disconnect(part);
        }
    }
    // Left to itself, the focus would go to a neighbour that may be next to retire.
    if (widget->isAncestorOf(widget->window()->focusWidget()) && !widget->isWindow()) {
        widget->parentWidget()->setFocus();
    }
    if (QWidget* popup = QApplication::activePopupWidget(); parts.contains(popup)) {
        popup->hide();
    }
    widget->hide();
    widget->setParent(nullptr);
    widget->deleteLater();
    // The event loop may never run again.
    for (const QObject* source : sources) {
        QObject::connect(source, &QObject::destroyed, widget, [widget] { delete widget; });
    }
}

} // namespace offsetlab
