#include "ui/tables/offsets_topic_view.h"

#include "core/views/directory.h"
#include "ui/tables/table_theme.h"
#include "ui/text/words.h"

#include <QBoxLayout>
#include <QMouseEvent>
#include <QPainter>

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

        setCursor(Qt::PointingHandCursor);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        const Colours& colours = m_context.theme.colours;
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        for (std::int32_t index = 0; index < CommitLog::partitionCount; ++index) {
            painter.fillRect(cell(PartitionId{index}).adjusted(1, 4, -1, -4), colours.border);
        }
        painter.setFont(m_context.theme.font(11, QFont::Bold));
        std::vector<GroupId> groups = groupIds(m_context.world());
        // The one that is followed is drawn last, over any that share its partition.
        std::ranges::stable_partition(groups, [this](GroupId each) { return each != followedGroup(m_context); });
        for (const GroupId group : groups) {
            const PartitionId partition = commitLogOf(m_context.world(), group).partition;
            QRectF box(0, 0, height(), height() - 2);
            box.moveCenter(cell(partition).center());
            painter.setPen(group == followedGroup(m_context) ? QPen(colours.ink, 2) : QPen(Qt::NoPen));
            painter.setBrush(colours.group(m_context.world(), group));
            painter.drawRoundedRect(box, 4, 4);
            painter.setPen(colours.card);
            painter.drawText(box, Qt::AlignCenter, asText(number(partition)));
        }
    }

    void mousePressEvent(QMouseEvent* event) override
    {
        const std::vector<GroupId> groups = groupIds(m_context.world());
        const auto nearest = std::ranges::min_element(groups, {}, [&](GroupId group) {
            return std::abs(cell(commitLogOf(m_context.world(), group).partition).center().x() - event->position().x());
        });
        if (nearest != groups.end()) {
            m_context.view->set(&ViewOptions::bookmarksOf, *nearest);
        }
    }

private:
    QRectF cell(PartitionId partition) const
    {
        const double pitch = static_cast<double>(width() - height()) / CommitLog::partitionCount;
        return {height() / 2.0 + pitch * number(partition), 0, pitch, static_cast<double>(height())};
    }

    const UiContext& m_context;
};

} // namespace

OffsetsTopicView::OffsetsTopicView(const UiContext& context, QWidget* parent)
    : QWidget(parent)
    , m_context(context)
    , m_strip(new PartitionStrip(m_context))
    , m_sum(new TextLine({}, {}))
    , m_model(new RowsModel(
          {tr("OFFSET"), tr("WRITTEN"), tr("KEY: GROUP, TOPIC, PARTITION"), tr("VALUE: BOOKMARK"), {}}, this))
    , m_table(makeTable(m_model, asText(CommitLog::topic), 4, context.theme))
{
    m_sum->setObjectName("hashSum");
    followLastRow(m_table);
    auto* column = new QVBoxLayout(this);
    column->addWidget(m_strip);
    column->addWidget(m_sum);
    column->addWidget(m_table);
    setTheme(context.theme);
    connect(context.session, &Session::jumped, this, [this] { m_shown.reset(); });
}

void OffsetsTopicView::setTheme(const Theme& theme)
{
    m_context.theme = theme;
    layout()->setContentsMargins(0, theme.px(4), 0, 0);
    layout()->setSpacing(theme.px(2));
    m_strip->setFixedHeight(theme.textPx(11) + theme.px(10));
    m_sum->setFont(theme.font(13));
    m_sum->setColour(theme.colours.ink);
    resizeTable(m_table, theme);
    m_shown.reset();
}

void OffsetsTopicView::refresh()
{
    constexpr std::size_t mostCommitsShown = 100;
    const World& world = m_context.world();
    const std::optional<GroupId> group = followedGroup(m_context);
    m_strip->update();
    if (!group) {
        m_sum->setText(tr("No group has bookmarks to keep."));
        m_model->setRows({});
        m_shown.reset();
        return;
    }
    const CommitLog log = commitLogOf(world, *group);
    m_sum->setText(
        phrase(tr("The commits of %1 go to partition %2: its name's hashCode is %3, and abs of that mod 50 is %2."),
               nameOf(world, *group), number(log.partition), log.hash));
    if (std::exchange(m_shown, log) != log) {
        QList<RowsModel::Row> rows;
        for (const CommitRow& row : commitRows(world, *group, mostCommitsShown)) {
            rows << rowOf(row);
        }
        m_model->setRows(rows);
    }
}

RowsModel::Row OffsetsTopicView::rowOf(const CommitRow& row) const
{
    const Colours& colours = m_context.theme.colours;
    const auto& [role, offsets, record] = row;
    QStringList cells{offsets.size() == 1 ? asText(offsets.begin)
                                          : phrase(tr("%1–%2"), offsets.begin, offsets.end - 1)};
    cells << (record ? QStringList{Words::clock(record->timestamp), asText(record->key.bytes()),
                                   record->isTombstone() ? tr("null") : asText(record->value.bytes())}
                     : QStringList(3));
    switch (role) {
    case CommitRow::Role::Current: return {cells << tr("current"), colours.ink};
    case CommitRow::Role::Tombstone: return {cells << tr("tombstone: the bookmark is gone"), colours.harm};
    case CommitRow::Role::Superseded: return {cells << tr("superseded"), colours.faded};
    case CommitRow::Role::CompactedAway: return {cells << tr("compacted away"), colours.faded};
    }
    return {};
}

} // namespace offsetlab
