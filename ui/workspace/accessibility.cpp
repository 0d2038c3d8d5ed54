#include "ui/workspace/accessibility.h"

#include "core/base/overloaded.h"
#include "core/views/directory.h"
#include "core/views/lag.h"
#include "core/views/track.h"
#include "ui/kit/spoken.h"
#include "ui/stage/log_view.h"
#include "ui/text/status_text.h"

#include <QAccessibleWidget>

namespace offsetlab {

namespace {

struct AccessibleWords {
    Q_DECLARE_TR_FUNCTIONS(Accessibility)
};

/// The name and the value of a flag, a record or a lag.
std::pair<QString, QString> spoken(const World& world, const StageHit& item)
{
    using Result = std::pair<QString, QString>;
    const auto topic = [&world](TopicPartition it) { return nameOf(world, it.topic); };
    const auto orNone = [](const auto& value) { return value ? asText(value) : AccessibleWords::tr("none"); };
    return std::visit(
        Overloaded{
            [](std::monostate) { return Result(); },
            [&](const FlagHit& it) {
                const TopicPartition place = it.bookmark.partition;
                const Track track = trackOf(world, it.bookmark.group, place);
                return Result(phrase(AccessibleWords::tr("Bookmark of %1 on %2 partition %3"),
                                     nameOf(world, it.bookmark.group), topic(place), number(place.partition)),
                              phrase(AccessibleWords::tr("committed %1, position %2"), orNone(track.committed),
                                     orNone(track.position)));
            },
            [&](const SelectedRecord& it) {
                return Result(phrase(AccessibleWords::tr("Offset %1 of %2 partition %3"), it.offset,
                                     topic(it.partition), number(it.partition.partition)),
                              it.record && !it.record->isMarker()
                                  ? phrase(AccessibleWords::tr("key %1, value %2"), Words::payload(it.record->key),
                                           Words::payload(it.record->value))
                                  : StatusText::kindAt(world, it.partition, it.offset));
            },
            [&](const SelectedLag& it) {
                return Result(phrase(AccessibleWords::tr("Lag of %1 on %2 partition %3"), nameOf(world, it.group),
                                     topic(it.partition), number(it.partition.partition)),
                              orNone(lag(world, it.group, it.partition)));
            },
        },
        item);
}

/// Lane by lane: the records in view, and then each group's flag and lag.
std::vector<StageHit> itemsOf(const LogView& view)
{
    // The keyboard reaches every record, so the list can keep to those about it, or else the newest.
    constexpr std::int64_t mostRecords = 50;
    const StageHit focused = view.focusedItem();
    const auto* cursor = std::get_if<SelectedRecord>(&focused);
    std::vector<StageHit> items;
    for (const PartitionId partition : view.stage().lanes()) {
        const LaneLayout lane = view.stage().lane(partition);
        const OffsetRange inView = lane.axis.visible();
        Offset end = std::min(inView.end, offsetsOf(view.world(), lane.partition).end);
        if (cursor != nullptr && cursor->partition == lane.partition) {
            end = std::min(end, cursor->offset + mostRecords);
        }
        const RangeSet cells =
            lane.axis.cells().within({lane.axis.folds().empty() ? end - mostRecords : inView.begin, end});
        for (const OffsetRange range : cells.ranges()) {
            for (Offset offset = range.begin; offset < range.end; offset = offset + 1) {
                items.emplace_back(recordAt(view.world(), {lane.partition, offset}));
            }
        }
        for (const TrackLayout& track : lane.tracks) {
            items.emplace_back(FlagHit{{track.group, lane.partition}});
            items.emplace_back(SelectedLag{track.group, lane.partition});
        }
    }
    return items;
}

class AccessibleItem : public QAccessibleInterface {
public:
    AccessibleItem(LogView* view, StageHit item)
        : m_view(view)
        , m_item(std::move(item))
    {
    }

    const StageHit& item() const { return m_item; }

    bool isValid() const override { return !m_view.isNull(); }
    QObject* object() const override { return nullptr; }
    QWindow* window() const override { return parent()->window(); }
    QAccessibleInterface* parent() const override { return QAccessible::queryAccessibleInterface(m_view); }
    QAccessibleInterface* child(int /*index*/) const override { return nullptr; }
    QAccessibleInterface* childAt(int /*x*/, int /*y*/) const override { return nullptr; }
    int childCount() const override { return 0; }
    int indexOfChild(const QAccessibleInterface* /*child*/) const override { return -1; }
    void setText(QAccessible::Text /*kind*/, const QString& /*text*/) override { }
    QRect rect() const override
    {
        return rectOf(m_view->stage(), m_item).toAlignedRect().translated(m_view->mapToGlobal(QPoint()));
    }
    QAccessible::Role role() const override
    {
        return std::holds_alternative<FlagHit>(m_item) ? QAccessible::Slider : QAccessible::Cell;
    }

    QString text(QAccessible::Text kind) const override
    {
        const auto [name, value] = spoken(m_view->world(), m_item);
        // Not every platform passes a value on as text, so the description has it too.
        const std::map<QAccessible::Text, QString> texts{
            {QAccessible::Name, name},
            {QAccessible::Value, value},
            {QAccessible::Description, value + u'\n' + describe(m_view->world(), m_item, m_view->options())}};
        return texts.contains(kind) ? texts.at(kind) : QString();
    }

    QAccessible::State state() const override
    {
        QAccessible::State state;
        state.focusable = std::holds_alternative<SelectedLag>(m_item) ? 0 : 1;
        state.focused = m_view->hasFocus() && m_view->focusedItem() == m_item ? 1 : 0;
        return state;
    }

private:
    QPointer<LogView> m_view;
    StageHit m_item;
};

class AccessibleLog : public QAccessibleWidget {
    Q_DISABLE_COPY_MOVE(AccessibleLog)

public:
    explicit AccessibleLog(LogView* view)
        : QAccessibleWidget(view, QAccessible::Grouping)
    {
    }
    ~AccessibleLog() override { std::ranges::for_each(m_children, QAccessible::deleteAccessibleInterface); }

    int childCount() const override { return static_cast<int>(itemsOf(view()).size()); }

    QAccessibleInterface* child(int index) const override
    {
        const std::vector<StageHit> items = itemsOf(view());
        if (index < 0 || index >= std::ssize(items)) {
            return nullptr;
        }
        std::erase_if(m_children, [&items](QAccessible::Id id) {
            const bool isGone = std::ranges::count(items, itemOf(id)) == 0;
            if (isGone) {
                QAccessible::deleteAccessibleInterface(id);
            }
            return isGone;
        });
        const auto known = std::ranges::find(m_children, items[indexOf(index)], itemOf);
        return QAccessible::accessibleInterface(known != m_children.end()
                                                    ? *known
                                                    : m_children.emplace_back(QAccessible::registerAccessibleInterface(
                                                          new AccessibleItem(&view(), items[indexOf(index)]))));
    }

    int indexOfChild(const QAccessibleInterface* child) const override
    {
        const auto* item = dynamic_cast<const AccessibleItem*>(child);
        return item != nullptr ? placeOf(item->item()) : -1;
    }

    QAccessibleInterface* focusChild() const override { return child(placeOf(view().focusedItem())); }

    QAccessibleInterface* childAt(int x, int y) const override
    {
        const QPointF point = view().mapFromGlobal(QPoint(x, y));
        return child(placeOf(hitTest(view().world(), view().stage().lane(view().stage().laneAt(point.y())), point)));
    }

private:
    LogView& view() const { return *static_cast<LogView*>(widget()); }
    static const StageHit& itemOf(QAccessible::Id id)
    {
        return static_cast<AccessibleItem*>(QAccessible::accessibleInterface(id))->item();
    }

    int placeOf(const StageHit& item) const
    {
        const std::vector<StageHit> items = itemsOf(view());
        const auto found = std::ranges::find(items, item);
        return found == items.end() ? -1 : static_cast<int>(found - items.begin());
    }

    /// Qt owns them once they are registered, and deletes them when told to.
    mutable std::vector<QAccessible::Id> m_children;
};

class AccessiblePicture : public QAccessibleWidget {
public:
    explicit AccessiblePicture(QWidget* picture)
        : QAccessibleWidget(picture, QAccessible::Grouping)
    {
    }

    QString text(QAccessible::Text kind) const override
    {
        return kind == QAccessible::Value || kind == QAccessible::Description
                   ? dynamic_cast<const Spoken&>(*widget()).spoken()
                   : QAccessibleWidget::text(kind);
    }
};

QAccessibleInterface* makeAccessible(const QString& /*className*/, QObject* object)
{
    if (auto* log = qobject_cast<LogView*>(object)) {
        return new AccessibleLog(log);
    }
    return dynamic_cast<Spoken*>(object) != nullptr ? new AccessiblePicture(qobject_cast<QWidget*>(object)) : nullptr;
}

} // namespace

void installAccessibility()
{
    QAccessible::installFactory(makeAccessible);
}

} // namespace offsetlab
