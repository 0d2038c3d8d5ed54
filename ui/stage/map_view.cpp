#include "ui/stage/map_view.h"

#include "core/views/directory.h"
#include "core/views/real_clients.h"
#include "ui/kit/controls.h"
#include "ui/kit/shaped_text.h"
#include "ui/kit/text_line.h"
#include "ui/session/scene_controls.h"
#include "ui/stage/map_painter.h"

#include <QAccessible>
#include <QApplication>
#include <QBoxLayout>
#include <QMouseEvent>
#include <QToolTip>

namespace offsetlab {

MapView::MapView(const UiContext& context, TopicId topic, std::vector<GroupId> groups, QWidget* parent)
    : QWidget(parent)
    , m_context(context)
    , m_topic(topic)
    , m_groups(std::move(groups))
    , m_map(mapOf(context.world(), topic, m_groups))
    , m_layout(layoutIn({context.theme.px(1200), 0}))
{
    setAccessibleName(phrase(tr("Map of %1"), nameOf(context.world(), topic)));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setFocusPolicy(m_groups.empty() ? Qt::NoFocus : Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    m_opening.setSingleShot(true);
    m_opening.callOnTimeout(this, &MapView::open);
    m_hovering.setSingleShot(true);
    m_hovering.setInterval(200);
    m_hovering.callOnTimeout(this, [this] { offerOwnerOf(m_underPointer); });
    connect(context.session, &Session::changed, this, &MapView::refresh);
    // The offer is for one consumer by one name, which may be gone after these.
    for (const auto signal : {&Session::jumped, &Session::structureChanged}) {
        connect(context.session, signal, this, [this] { offerOwnerOf({}); });
    }
    for (const auto signal : {&ViewState::selectionChanged, &ViewState::optionsChanged}) {
        connect(context.view, signal, this, qOverload<>(&QWidget::update));
    }
}

MapLayout MapView::layoutIn(QSize room) const
{
    const QFont font = m_context.theme.font(14, QFont::Bold);
    double names = 0;
    for (const GroupId group : m_groups) {
        names = std::max(names, ShapedText::of(font, asText(nameOf(m_context.world(), group))).width);
    }
    return {m_context.theme, room, static_cast<int>(m_groups.size()), static_cast<int>(m_map.isHot.size()), names};
}

QRectF MapView::rectOf(PartitionId partition, std::optional<GroupId> group) const
{
    QRectF place;
    for (int row = 0; row < std::ssize(m_groups); ++row) {
        if (group.value_or(m_groups[indexOf(row)]) == m_groups[indexOf(row)]) {
            place |= m_layout.cell({row, number(partition)});
        }
    }
    return place;
}

const MapCell& MapView::cellAt(Place place) const
{
    return m_map.rows.at(indexOf(place.row)).cells.at(indexOf(place.partition));
}

SelectedLag MapView::selectionAt(Place place) const
{
    return {m_groups.at(indexOf(place.row)), cellAt(place).partition};
}

std::optional<MapView::Place> MapView::cursor() const
{
    const Focus& focus = m_context.view->focus();
    const auto row = std::ranges::find(m_groups, focus.group);
    if (row == m_groups.end() || !focus.partition || focus.partition->topic != m_topic
        || indexOf(focus.partition->partition) >= m_map.isHot.size()) {
        return hasFocus() ? std::optional(Place()) : std::nullopt;
    }
    return Place{static_cast<int>(row - m_groups.begin()), number(focus.partition->partition)};
}

QString MapView::describe(Place place) const
{
    const World& world = m_context.world();
    const MapCell& cell = cellAt(place);
    QStringList parts{cell.lag ? phrase(tr("lag %1, %2 s behind"), cell.lag, cell.secondsBehind) : tr("no bookmark")};
    if (m_map.isHot.at(indexOf(place.partition))) {
        parts << tr("hot partition");
    }
    if (cell.isInDanger) {
        parts << tr("retention is catching it");
    }
    if (cell.wire.consumer) {
        const bool isDown = cell.wire.state == Wire::State::Broken && !m_context.showsOnlyWhatKafkaKnows();
        parts << phrase(isDown ? tr("owned by %1, which is down") : tr("owned by %1"),
                        nameOf(world, *cell.wire.consumer));
    } else {
        parts << tr("nobody is reading");
    }
    return phrase(tr("%1 on %2: %3"), nameOf(world, selectionAt(place).group), Words::partition(world, cell.partition),
                  parts.join(tr("; ")));
}

QString MapView::spoken() const
{
    return m_groups.empty() ? tr("No group reads it") : describe(cursor().value_or(Place()));
}

QSize MapView::sizeHint() const
{
    return {m_context.theme.px(600), m_layout.leastHeight() * 3 / 2};
}

bool MapView::event(QEvent* event)
{
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const std::optional<Place> place = m_layout.placeAt(help->pos());
        // An offer says the same, and its button must not be covered.
        QToolTip::showText(help->globalPos(), plainToolTip(place && !m_offered ? describe(*place) : QString()), this);
        return true;
    }
    return QWidget::event(event);
}

void MapView::paintEvent(QPaintEvent* event)
{
    QPainter painter(this);
    painter.fillRect(event->rect(), m_context.theme.colours.card);
    MapPainter(painter, m_context, m_layout, m_map).paint(event->rect());
    const Selection& selection = m_context.view->selection();
    const bool isMarked = hasFocus() || std::holds_alternative<SelectedLag>(selection)
                          || std::holds_alternative<SelectedRecord>(selection);
    if (const std::optional<Place> place = cursor(); place && isMarked) {
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(m_context.theme.colours.ink, 2));
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(m_layout.cell(*place).adjusted(0, -1, -1, 1), 4, 4);
    }
}

void MapView::resizeEvent(QResizeEvent* /*event*/)
{
    m_layout = layoutIn(size());
    setMinimumHeight(m_layout.leastHeight());
    offerOwnerOf({});
}

void MapView::mousePressEvent(QMouseEvent* event)
{
    const std::optional<Place> place = m_layout.placeAt(event->position());
    if (event->button() != Qt::LeftButton) {
        return;
    }
    if (!place) {
        m_context.view->select({});
    } else if (const Wire wire = cellAt(*place).wire;
               event->position().y() > m_layout.bar(*place).top() && wire.consumer) {
        m_context.view->select(*wire.consumer);
        offerOwnerOf(place);
    } else {
        m_context.view->select(selectionAt(*place));
        m_opening.start(QApplication::doubleClickInterval());
    }
}

void MapView::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (const std::optional<Place> place = m_layout.placeAt(event->position());
        place && event->button() == Qt::LeftButton) {
        m_context.view->select(selectionAt(*place));
        open();
    }
}

void MapView::mouseMoveEvent(QMouseEvent* event)
{
    const std::optional<Place> place = m_layout.placeAt(event->position());
    setCursor(place ? Qt::PointingHandCursor : Qt::ArrowCursor);
    if (std::exchange(m_underPointer, place) != place) {
        m_hovering.start();
    }
}

void MapView::leaveEvent(QEvent* /*event*/)
{
    m_underPointer.reset();
    m_hovering.start();
}

void MapView::keyPressEvent(QKeyEvent* event)
{
    const std::map<int, QPoint> steps{
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};
    const Place from = cursor().value_or(Place());
    if (const auto step = steps.find(event->key()); step != steps.end()) {
        const Place to{std::clamp(from.row + step->second.y(), 0, static_cast<int>(m_groups.size()) - 1),
                       std::clamp(from.partition + step->second.x(), 0, static_cast<int>(m_map.isHot.size()) - 1)};
        m_context.view->select(selectionAt(to));
        offerOwnerOf(to);
        QAccessibleValueChangeEvent moved(this, spoken());
        QAccessible::updateAccessibility(&moved);
    } else if (hasFocus() && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        m_context.view->select(selectionAt(from));
        open();
    } else {
        event->ignore();
    }
}

// The way to a consumer that owns nothing, and so has no bar.
void MapView::contextMenuEvent(QContextMenuEvent* event)
{
    const std::optional<Place> place =
        event->reason() == QContextMenuEvent::Keyboard
            ? cursor()
            : m_layout.placeAt({m_layout.cell({}).center().x(), static_cast<double>(event->pos().y())});
    if (!place || m_context.windowParts) {
        event->ignore();
        return;
    }
    const World& world = m_context.world();
    const GroupId group = selectionAt(*place).group;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const ConsumerId consumer : simulatedConsumersOf(world, group)) {
        const auto [power, verb] = powerActionOf(world, consumer);
        menu->addAction(plainLabel(phrase(tr("%1 %2"), verb, nameOf(world, consumer))), this,
                        [this, action = power] { m_context.session->perform(action); });
    }
    menu->addSeparator();
    addFocusCommands(*menu, m_context, group);
    menu->popup(event->globalPos());
}

void MapView::refresh()
{
    if (m_offered && !exists(m_context.world(), *m_offered)) {
        offerOwnerOf({});
    }
    if (TopicMap map = mapOf(m_context.world(), m_topic, m_groups); map != m_map) {
        m_map = std::move(map);
        if (m_offered) {
            m_offerNote->setText(describe(m_offeredAt));
        }
        update();
    }
}

void MapView::open()
{
    m_opening.stop();
    if (const auto* cell = m_context.view->selected<SelectedLag>(); cell != nullptr && m_context.hasViews) {
        m_context.view->openLog(m_context.world(), SelectedLag(*cell));
    }
}

void MapView::offerOwnerOf(std::optional<Place> place)
{
    const bool offers = place && m_context.shows(Control::Crash);
    const std::optional<ConsumerId> owner = offers ? cellAt(*place).wire.consumer : std::nullopt;
    if (std::exchange(m_offered, owner) != owner) {
        retire(std::exchange(m_offer, nullptr), m_context);
    }
    if (!owner) {
        return;
    }
    const Theme& theme = m_context.theme;
    if (m_offer == nullptr) {
        m_offer = new QFrame(this);
        m_offer->setObjectName("popover");
        m_offer->setAttribute(Qt::WA_NoMousePropagation);
        m_offer->setCursor(Qt::ArrowCursor);
        const QString name = asText(nameOf(m_context.world(), *owner));
        m_offer->setAccessibleName(name);
        auto* row = new QHBoxLayout(m_offer);
        row->setContentsMargins(theme.px(12), theme.px(5), theme.px(6), theme.px(5));
        row->addWidget(m_offerNote = new TextLine(theme.font(13), theme.colours.card));
        row->addWidget(makePowerButton(m_context, *owner));
        m_offer->installEventFilter(this);
        setTabOrder(this, m_offer->findChild<QPushButton*>());
    }
    m_offeredAt = *place;
    m_offerNote->setText(describe(*place));
    // With room for its figures to grow, since the button must stay where it is.
    m_offerNote->reserveFor(m_offerNote->text() + QStringLiteral("000"));
    m_offer->adjustSize();
    // Its button lies straight under the cell, or over it where there is no room.
    const QRect cell = m_layout.cell(*place).united(m_layout.bar(*place)).toRect();
    const bool fitsBelow = cell.bottom() + m_offer->height() <= height();
    m_offer->move(
        std::max(0, std::min(cell.center().x() - m_offer->width() + theme.px(44), width() - m_offer->width())),
        fitsBelow ? cell.bottom() : std::max(0, cell.top() - m_offer->height()));
    m_offer->show();
}

bool MapView::eventFilter(QObject* /*watched*/, QEvent* event)
{
    // On its way there, the pointer may have crossed another cell.
    if (event->type() == QEvent::Enter) {
        m_hovering.stop();
        m_underPointer.reset();
    }
    return false;
}

} // namespace offsetlab
