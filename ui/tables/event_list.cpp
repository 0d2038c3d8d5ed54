#include "ui/tables/event_list.h"

#include "ui/kit/shaped_text.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace offsetlab {
namespace {

class EventDelegate : public QStyledItemDelegate {
public:
    EventDelegate(const Theme& theme, QObject* parent)
        : QStyledItemDelegate(parent)
        , m_theme(theme)
    {
    }

    void setTheme(const Theme& theme) { m_theme = theme; }

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override
    {
        return {0, m_theme.px(22)};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        QRect rest = option.rect;
        const auto write = [&](EventListModel::Role role, const QFont& font, const QColor& colour) {
            const QString text = ShapedText::fitted(font, index.data(role).toString(), rest.width());
            painter->setFont(font);
            painter->setPen(colour);
            ShapedText::draw(*painter, rest, Qt::AlignLeft, text);
            return qRound(ShapedText::of(font, text).width);
        };
        painter->save();
        if (option.state.testAnyFlags(QStyle::State_MouseOver | QStyle::State_HasFocus)) {
            painter->fillRect(option.rect, m_theme.colours.calmFill);
        }
        write(EventListModel::TimeRole, m_theme.font(12), m_theme.colours.muted);
        const auto digits = static_cast<int>(index.data(EventListModel::TimeRole).toString().size());
        rest.adjust(m_theme.px(7) * digits + m_theme.px(4), 0, 0, 0);

        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(Qt::NoPen);
        painter->setBrush(index.data(EventListModel::ColourRole).value<QColor>());
        painter->drawEllipse(QPointF(rest.left() + m_theme.px(4), QRectF(rest).center().y()), m_theme.px(4),
                             m_theme.px(4));
        rest.adjust(m_theme.px(16), 0, 0, 0);

        rest.adjust(write(EventListModel::HeadlineRole, m_theme.font(13.5), m_theme.colours.ink) + m_theme.px(5), 0, 0,
                    0);
        write(EventListModel::DetailRole, m_theme.font(12.5), m_theme.colours.muted);
        painter->restore();
    }

private:
    Theme m_theme;
};

} // namespace

EventList::EventList(const UiContext& context, QWidget* parent)
    : QListView(parent)
    , m_session(context.session)
    , m_model(new EventListModel(context, this))
{
    setAccessibleName(tr("What happened"));
    setModel(m_model);
    viewport()->setCursor(Qt::PointingHandCursor);
    viewport()->setAttribute(Qt::WA_Hover);
    setItemDelegate(new EventDelegate(context.theme, this));
    setUniformItemSizes(true);
    setSelectionMode(NoSelection);
    setFocusPolicy(Qt::TabFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    // With a second topic, every sentence says which it means.
    connect(m_session, &Session::structureChanged, viewport(), qOverload<>(&QWidget::update));
}

void EventList::setTheme(const Theme& theme)
{
    m_model->setTheme(theme);
    static_cast<EventDelegate*>(itemDelegate())->setTheme(theme);
    doItemsLayout();
}

// Someone who has scrolled back keeps their place while new rows arrive above.
void EventList::rowsInserted(const QModelIndex& parent, int start, int end)
{
    QListView::rowsInserted(parent, start, end);
    if (const int top = verticalScrollBar()->value(); top > 0) {
        executeDelayedItemsLayout();
        verticalScrollBar()->setValue(top + end - start + 1);
    }
}

// On the press, because a running clock may have moved the rows by the release.
void EventList::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton) {
        goTo(indexAt(event->position().toPoint()));
    }
}

// The first click has changed the rows, so a second would land on another event.
void EventList::mouseDoubleClickEvent(QMouseEvent* /*event*/) { }

void EventList::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        goTo(currentIndex());
    } else {
        QListView::keyPressEvent(event);
    }
}

void EventList::goTo(const QModelIndex& index)
{
    if (index.isValid()) {
        // A copy, since going there replaces the rows.
        m_session->goTo(Event(m_model->eventAt(index)));
    }
}

} // namespace offsetlab
