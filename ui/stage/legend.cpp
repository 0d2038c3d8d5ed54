#include "ui/stage/legend.h"

#include "ui/kit/controls.h"
#include "ui/kit/timer_ring.h"
#include "ui/stage/marks.h"

#include <QDialogButtonBox>
#include <QGridLayout>
#include <QScreen>

namespace offsetlab {
namespace {

class Sample : public QWidget {
public:
    /// Draws into a cell-sized box, or into the strip across its middle for a mark of the track.
    using Draw = std::function<void(const Marks& marks, const QRectF& cell, const QRectF& strip)>;

    Sample(const LaneMetrics& metrics, Draw draw)
        : m_metrics(metrics)
        , m_draw(std::move(draw))
    {
        setFixedSize(metrics.naturalPitch, metrics.cellHeight);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        const double margin = (height() - m_metrics.trackHeight) / 2.0;
        m_draw(Marks(painter, m_metrics), rect(), QRectF(rect()).adjusted(0, margin, 0, -margin));
    }

private:
    LaneMetrics m_metrics;
    Draw m_draw;
};

struct Entry {
    QWidget* sample;
    QString name;
    QString meaning;
};

std::vector<Entry> entries(const Theme& theme)
{
    const LaneMetrics lane = LaneMetrics::of(LaneMetrics::Density::Full, theme, 1);
    const Colours colours = theme.colours;
    const QColor blue = colours.series(0);
    const auto fate = [&](Fate kind) {
        return new Sample(
            lane, [=](const Marks& marks, auto, const QRectF& strip) { marks.fate(strip, {{}, kind, 2}, blue); });
    };
    const auto hatch = [&](Marks::Hatch kind) {
        return new Sample(lane, [=](const Marks& marks, auto, const QRectF& strip) { marks.hatch(strip, kind); });
    };
    const auto flag = [&](const QString& text, Marks::FlagStyle style) {
        return new Sample(lane, [=](const Marks& marks, const QRectF& cell, const QRectF& strip) {
            marks.flag({strip.adjusted(6, 1, -6, -1), text}, cell.top(), blue, style);
        });
    };
    auto* record = new Sample(lane, [=](const Marks& marks, const QRectF& cell, auto) {
        marks.tile(cell, colours.keyTint(0));
        marks.cellText(cell, lane.offsetFont, QStringLiteral("7"), Legend::tr("key"), colours.ink);
    });
    auto* expired = new Sample(lane, [=](const Marks& marks, const QRectF& cell, auto) {
        marks.expiredTile(cell);
        marks.cellText(cell, lane.noteFont, QStringLiteral("6"), {}, colours.muted);
    });
    auto* fold = new Sample(lane, [](const Marks& marks, const QRectF& cell, auto) { marks.fold(cell, 12); });
    auto* segment = new Sample(lane, [=](const Marks& marks, auto, const QRectF& strip) {
        marks.bracket(strip.translated(0, -strip.height() / 3), colours.muted);
    });
    auto* position = new Sample(
        lane, [=](const Marks& marks, auto, const QRectF& strip) { marks.position(strip.center().x(), strip, blue); });
    auto* fetched =
        new Sample(lane, [=](const Marks& marks, auto, const QRectF& strip) { marks.fetchedAhead(strip, blue); });
    const auto stamped = [&](Marks::Stamp stamp) {
        return new Sample(lane, [=](const Marks& marks, const QRectF& whole, auto) {
            const QRectF cell = whole.adjusted(0, 2, -2, 0);
            marks.tile(cell, stamp == Marks::Stamp::Aborted ? colours.grid : colours.keyTint(0));
            marks.cellText(cell, lane.offsetFont, QStringLiteral("7"), Legend::tr("key"), colours.ink);
            marks.stamp(cell, stamp);
        });
    };
    auto* gap = new Sample(lane, [=](const Marks& marks, const QRectF& cell, auto) {
        marks.gap(cell, lane.offsetFont, QStringLiteral("5"));
    });
    auto* marker = new Sample(lane, [=](const Marks& marks, const QRectF& cell, auto) {
        marks.marker(cell, lane.offsetFont, QStringLiteral("8"), RecordKind::CommitMarker);
    });
    auto* barrier = new Sample(lane, [](const Marks& marks, const QRectF& cell, auto) {
        marks.barrier(cell.translated(cell.width() / 2, 0));
    });
    auto* watermark = new Sample(lane, [](const Marks& marks, const QRectF& cell, auto) {
        const QRectF beyond = cell.adjusted(6, 2, -2, 0);
        marks.stamp(beyond, Marks::Stamp::Unreplicated);
        marks.barrier(beyond);
    });
    const auto shared = [&](ShareState state) {
        return new Sample(lane, [=](const Marks& marks, auto, const QRectF& strip) {
            marks.share(strip, {.state = state, .deliveries = 1, .lockLeft = 0.6}, QStringLiteral("1"), blue);
        });
    };
    auto* paused = new Sample(lane, [](const Marks& marks, auto, const QRectF& strip) { marks.paused(strip); });
    auto* ring = new TimerRing(theme);
    ring->setTimer(ConsumerTimer{{}, Millis{2}, Millis{3}}, blue);

    return {
        {record, Legend::tr("Record"), Legend::tr("Its offset and key, tinted by key. Reading never removes it.")},
        {fold, Legend::tr("Offset"), Legend::tr("So many offsets are left out here, to keep the others readable.")},
        {segment, Legend::tr("Segment"), Legend::tr("Retention deletes these whole, when the countdown ends.")},
        {expired, Legend::tr("Expired"), Legend::tr("Deleted by retention. The log now starts at “earliest”.")},
        {flag(QStringLiteral("7"), Marks::FlagStyle::Solid), Legend::tr("Bookmark"),
         Legend::tr("The committed offset, stored by Kafka: the next one to read. Drag it.")},
        {flag(QStringLiteral("?"), Marks::FlagStyle::Faint), Legend::tr("No bookmark yet"),
         Legend::tr("Nothing is committed, so there is no lag figure.")},
        {flag(QStringLiteral("4"), Marks::FlagStyle::Ghost), Legend::tr("Waiting move"),
         Legend::tr("A dropped bookmark that nobody can commit yet.")},
        {position, Legend::tr("Position"),
         Legend::tr("Where the next poll starts. Only in memory, so a crash loses it.")},
        {fate(Fate::Polled), Legend::tr("Polled"), Legend::tr("Held by a consumer, not yet processed.")},
        {fetched, Legend::tr("Fetched ahead"), Legend::tr("Deleted from the log, but already in a consumer's memory.")},
        {ring, Legend::tr("Timer"), Legend::tr("A consumer's next auto-commit, poll deadline or end of session.")},
        {fate(Fate::Processed), Legend::tr("Processed"), Legend::tr("The work was done. Kafka never knows this.")},
        {hatch(Marks::Hatch::WouldRepeat), Legend::tr("Would repeat"),
         Legend::tr("Processed but not committed, so a crash now repeats it.")},
        {hatch(Marks::Hatch::WouldLose), Legend::tr("Would be lost"),
         Legend::tr("Not processed, and after a crash the group would start past it.")},
        {fate(Fate::Duplicated), Legend::tr("Duplicate"), Legend::tr("Processed again by accident.")},
        {fate(Fate::Replayed), Legend::tr("Replayed"),
         Legend::tr("Processed again because someone moved the group back.")},
        {fate(Fate::Lost), Legend::tr("Lost"), Legend::tr("The group moved past it without processing it.")},
        {fate(Fate::Skipped), Legend::tr("Skipped"), Legend::tr("Lost because someone moved the group past it.")},
        {fate(Fate::ExpiredUnread), Legend::tr("Expired unread"),
         Legend::tr("Lost because retention got there first.")},
        {paused, Legend::tr("Paused"), Legend::tr("A rebalance has left the partition without a reader.")},
        {fate(Fate::Wrong), Legend::tr("Wrong"), Legend::tr("Processed with a bug, and not yet replayed without it.")},
        {stamped(Marks::Stamp::Poison), Legend::tr("Poison"), Legend::tr("A record over which every handler throws.")},
        {gap, Legend::tr("Gap"), Legend::tr("Removed by compaction. Its offset is never used again.")},
        {stamped(Marks::Stamp::Tombstone), Legend::tr("Tombstone"),
         Legend::tr("No value: it tells compaction to forget its key.")},
        {marker, Legend::tr("Marker"), Legend::tr("Ends a transaction. It takes an offset, and is never delivered.")},
        {stamped(Marks::Stamp::Open), Legend::tr("Open transaction"),
         Legend::tr("In a transaction that has not ended.")},
        {stamped(Marks::Stamp::Aborted), Legend::tr("Aborted"),
         Legend::tr("Still in the log, and skipped under read_committed.")},
        {barrier, Legend::tr("Last stable offset"),
         Legend::tr("The oldest open transaction. read_committed stops here.")},
        {watermark, Legend::tr("High watermark"),
         Legend::tr("Beyond it, not every copy in sync has the record. Consumers stop here.")},
        {stamped(Marks::Stamp::Stranded), Legend::tr("Leader epoch"),
         Legend::tr("Here a copy parts from the leader's, or the next leader lacks it.")},
        {stamped(Marks::Stamp::Copy), Legend::tr("Written twice"),
         Legend::tr("Its producer sent it again, and it has a second offset.")},
        {shared(ShareState::Acquired), Legend::tr("Lock"),
         Legend::tr("A share consumer holds it, for as long as the line lasts.")},
        {shared(ShareState::Available), Legend::tr("Released"), Legend::tr("A share group will deliver it again.")},
        {shared(ShareState::Archived), Legend::tr("Archived"), Legend::tr("A share group has given it up.")},
        {fate(Fate::Unknown), Legend::tr("Real client"),
         Legend::tr("A real consumer has had it. What it did, nobody here knows.")},
    };
}

} // namespace

Legend::Legend(const Theme& theme, QWidget* parent)
    : QDialog(parent)
{
    setWindowTitle(tr("Legend"));
    const std::vector<Entry> all = entries(theme);
    // The last column has the marks that only some scenes use.
    const int rows = (static_cast<int>(all.size()) + 2) / 3;
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(theme.px(12));
    grid->setVerticalSpacing(theme.px(8));
    int index = 0;
    for (const Entry& entry : all) {
        auto* words = new QVBoxLayout;
        words->setSpacing(0);
        QPushButton* name = makeButton(entry.name, tr("Look it up in the glossary"));
        name->setProperty("look", "term");
        connect(name, &QPushButton::clicked, this, [this, term = entry.name] { emit termChosen(term); });
        words->addWidget(name, 0, Qt::AlignLeft);
        words->addWidget(makeLabel(entry.meaning, "help"));
        const int column = 2 * (index / rows);
        grid->addWidget(entry.sample, index % rows, column, Qt::AlignCenter);
        grid->addLayout(words, index % rows, column + 1);
        grid->setColumnStretch(column + 1, 1);
        ++index;
    }
    QScrollArea* scroller = makeScroller(grid);
    scroller->setProperty("inCard", true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close, this);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(scroller);
    layout->addWidget(buttons);
    resize(QSize(theme.px(1240), theme.px(560)).boundedTo(screen()->availableSize() * 0.92));
}

} // namespace offsetlab
