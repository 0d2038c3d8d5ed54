#include "ui/tables/offsets_topic_view.h"

#include "core/views/directory.h"

#include <QBoxLayout>
#include <QMouseEvent>
#include <QPainter>

#include <set>

namespace offsetlab {
namespace {

std::optional<GroupId> followedGroup(const UiContext& context)
{
    const std::vector<GroupId> groups = groupIds(context.world());
    return groups.empty() ? std::nullopt : std::optional(context.view->options().bookmarksOf.value_or(groups.front()));
}

/// One cell for each partition, in the colour of a group that maps to it. A click follows that group.
class PartitionStrip : public QWidget {
public:
    explicit PartitionStrip(const UiContext& context)
        : m_context(context)
    {
        setObjectName("strip");
        setFixedHeight(context.theme.textPx(11) + context.theme.px(10));
        setCursor(Qt::PointingHandCursor);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        const Colours& colours = m_context.theme.colours;
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        for (std::int32_t index = 0; index < OffsetsTopic::partitionCount; ++index) {
            painter.fillRect(cell(PartitionId{index}).adjusted(1, 4, -1, -4), colours.border);
        }
        painter.setFont(m_context.theme.font(11, QFont::Bold));
        std::vector<GroupId> groups = groupIds(m_context.world());
        // The one that is followed is drawn last, over any that share its partition.
        std::ranges::stable_partition(groups, [this](GroupId each) { return each != followedGroup(m_context); });
        for (const GroupId group : groups) {
            const PartitionId partition = m_context.world().broker().offsetsTopic().partitionOf(group);
            QRectF box(0, 0, height(), height() - 2);
            box.moveCenter(cell(partition).center());
            painter.setPen(group == followedGroup(m_context) ? QPen(colours.ink, 2) : QPen(Qt::NoPen));
            painter.setBrush(colours.group(group));
            painter.drawRoundedRect(box, 4, 4);
            painter.setPen(colours.card);
            painter.drawText(box, Qt::AlignCenter, asText(number(partition)));
        }
    }

    void mousePressEvent(QMouseEvent* event) override
    {
        const std::vector<GroupId> groups = groupIds(m_context.world());
        const auto nearest = std::ranges::min_element(groups, {}, [&](GroupId group) {
            return std::abs(cell(m_context.world().broker().offsetsTopic().partitionOf(group)).center().x()
                            - event->position().x());
        });
        if (nearest != groups.end()) {
            m_context.view->set(&ViewOptions::bookmarksOf, *nearest);
        }
    }

private:
    QRectF cell(PartitionId partition) const
    {
        const double pitch = static_cast<double>(width() - height()) / OffsetsTopic::partitionCount;
        return {height() / 2.0 + pitch * number(partition), 0, pitch, static_cast<double>(height())};
    }

    UiContext m_context;
};

} // namespace

OffsetsTopicView::OffsetsTopicView(const UiContext& context, QWidget* parent)
    : QWidget(parent)
    , m_context(context)
    , m_strip(new PartitionStrip(context))
    , m_sum(new TextLine(context.theme.font(13), context.theme.colours.ink))
    , m_model(new RowsModel(
          {tr("OFFSET"), tr("WRITTEN"), tr("KEY: GROUP, TOPIC, PARTITION"), tr("VALUE: BOOKMARK"), {}}, this))
{
    m_sum->setObjectName("hashSum");
    QTableView* table = makeTable(m_model, asText(OffsetsTopic::name), 4, context.theme);
    followLastRow(table);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, context.theme.px(4), 0, 0);
    layout->setSpacing(context.theme.px(2));
    layout->addWidget(m_strip);
    layout->addWidget(m_sum);
    layout->addWidget(table);
    connect(context.session, &Session::jumped, this, [this] { m_shown.reset(); });
}

void OffsetsTopicView::refresh()
{
    const std::optional<GroupId> group = followedGroup(m_context);
    if (!group) {
        m_sum->setText(tr("No group has bookmarks to keep."));
        return;
    }
    const Broker& broker = m_context.world().broker();
    const std::string& name = nameOf(m_context.world(), *group);
    const PartitionId partition = broker.offsetsTopic().partitionOf(*group);
    m_sum->setText(
        phrase(tr("The commits of %1 go to partition %2: its name's hashCode is %3, and abs of that mod 50 is %2."),
               name, number(partition), javaHashCode(name)));
    m_strip->update();

    const PartitionLog& log = broker.offsetsTopic().partition(partition).log;
    if (const std::tuple state(partition, log.offsets().end, log.records()); std::exchange(m_shown, state) != state) {
        m_model->setRows(rowsOf(log));
    }
}

// From the newest back, since that is how one tells which record of a key is current.
QList<RowsModel::Row> OffsetsTopicView::rowsOf(const PartitionLog& log) const
{
    constexpr qsizetype mostCommitsShown = 100;
    const Colours& colours = m_context.theme.colours;
    const QColor faded = colours.faded;
    QList<RowsModel::Row> rows;
    std::set<std::string_view> keys;
    for (Offset end = log.offsets().end; end > log.offsets().begin && rows.size() < mostCommitsShown;) {
        const Record* record = log.find(end - 1);
        if (record == nullptr) {
            const OffsetRange gap = log.gaps().within({log.offsets().begin, end}).ranges().back();
            rows.prepend({{gap.size() == 1 ? asText(gap.begin) : phrase(tr("%1–%2"), gap.begin, gap.end - 1),
                           {},
                           {},
                           {},
                           tr("compacted away")},
                          faded});
            end = gap.begin;
            continue;
        }
        const bool isCurrent = keys.insert(record->key.bytes()).second;
        const QString role = record->isTombstone() ? tr("tombstone: the bookmark is gone") : tr("current");
        const QColor colour = record->isTombstone() ? colours.harm : colours.ink;
        rows.prepend(
            {{asText(record->offset), Words::clock(record->timestamp), asText(record->key.bytes()),
              record->isTombstone() ? tr("null") : asText(record->value.bytes()), isCurrent ? role : tr("superseded")},
             isCurrent ? colour : faded});
        end = record->offset;
    }
    return rows;
}

} // namespace offsetlab
