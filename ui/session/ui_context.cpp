#include "ui/session/ui_context.h"

#include "ui/session/terminal_session.h"

#include <QApplication>
#include <QPainter>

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

/// Lies over all of its parent, and lets the pointer through.
class Veil : public QWidget {
public:
    Veil(const QColor& colour, int corner, QWidget* parent)
        : QWidget(parent)
        , m_colour(colour)
        , m_corner(corner)
    {
        setObjectName("veil");
        setAttribute(Qt::WA_TransparentForMouseEvents);
        resize(parent->size());
        parent->installEventFilter(this);
    }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        if (event->type() == QEvent::Resize) {
            resize(parentWidget()->size());
        }
        return false;
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(m_colour);
        painter.drawRoundedRect(rect(), m_corner, m_corner);
    }

private:
    QColor m_colour;
    int m_corner;
};

} // namespace

void greyOutWhatKafkaCannotSee(QWidget* widget, const UiContext& context)
{
    // Made when it is first needed, since a large scene would have hundreds.
    const auto follow = [widget, view = context.view, theme = context.theme] {
        auto* veil = widget->findChild<QWidget*>(QStringLiteral("veil"), Qt::FindDirectChildrenOnly);
        if (!view->options().onlyWhatKafkaKnows) {
            delete veil;
        } else if (veil == nullptr) {
            (new Veil(withAlpha(theme.colours.grid, 0.82), theme.px(7), widget))->show();
        }
    };
    QObject::connect(context.view, &ViewState::optionsChanged, widget, follow);
    follow();
}

void retire(QWidget* widget, const UiContext& context)
{
    if (widget == nullptr) {
        return;
    }
    QObjectList sources{context.session, &context.session->player(), &context.session->terminal(), context.view,
                        &context.view->motionClock()};
    // A page's helpers outlive its panels, and speak to them too.
    for (const QObject* above = widget->parent(); above != nullptr; above = above->parent()) {
        std::ranges::copy_if(above->children(), std::back_inserter(sources),
                             [](const QObject* each) { return !each->isWidgetType() && !each->inherits("QLayout"); });
    }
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
