#include "ui/dialogs/delete_records_dialog.h"

#include "core/views/directory.h"
#include "core/views/tool_plans.h"
#include "ui/kit/controls.h"
#include "ui/text/narrator.h"

#include <QDialogButtonBox>
#include <QFormLayout>

#include <limits>

namespace offsetlab {

DeleteRecordsDialog::DeleteRecordsDialog(const UiContext& context, const std::string& topic, QWidget* parent)
    : QDialog(parent)
    , m_session(*context.session)
    , m_partition(new QComboBox)
    , m_before(new QSpinBox)
    , m_preview(makeLabel(tr("There is no topic yet."), "help"))
    , m_delete(makeButton(tr("Delete")))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Delete records"));
    m_preview->setObjectName("preview");
    m_preview->setAlignment(Qt::AlignTop);
    m_preview->setFixedSize(context.theme.px(420), 3 * QFontMetrics(context.theme.font(13)).height());
    const World& world = context.world();
    for (const TopicId each : topicIds(world)) {
        for (const TopicPartition partition : topic.empty() || findTopic(world, topic) == each
                                                  ? partitionsOf(world, each)
                                                  : std::vector<TopicPartition>()) {
            m_partitions.push_back(partition);
            m_partition->addItem(phrase(QStringLiteral("%1-%2"), nameOf(world, each), number(partition.partition)));
        }
    }

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel, this);
    m_delete->setProperty("look", "primary");
    buttons->addButton(m_delete, QDialogButtonBox::AcceptRole);
    m_delete->setDefault(true);
    m_delete->setEnabled(false);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    // A long seek goes on behind the hold, and may take a topic away.
    connect(&m_session, &Session::structureChanged, this, &QDialog::reject);
    connect(&m_session, &Session::opened, this, &QDialog::reject);
    auto* form = new QFormLayout(this);
    form->addRow(tr("&Partition"), m_partition);
    form->addRow(tr("&Before offset"), m_before);
    form->addRow(m_preview);
    form->addRow(buttons);
    m_hold.emplace(m_session.player());
    if (m_partitions.empty()) {
        return;
    }

    connect(m_partition, &QComboBox::currentIndexChanged, this, &DeleteRecordsDialog::showPartition);
    connect(m_before, &QSpinBox::valueChanged, this, &DeleteRecordsDialog::preview);
    showPartition();
    const auto* selected = context.view->selected<SelectedRecord>();
    if (const auto found =
            selected != nullptr ? std::ranges::find(m_partitions, selected->partition) : m_partitions.end();
        found != m_partitions.end()) {
        m_partition->setCurrentIndex(static_cast<int>(found - m_partitions.begin()));
        m_before->setValue(static_cast<int>(selected->offset));
    }
}

void DeleteRecordsDialog::done(int result)
{
    if (result == Accepted) {
        m_session.perform(request());
    }
    m_hold.reset();
    QDialog::done(result);
}

action::DeleteRecords DeleteRecordsDialog::request() const
{
    const TopicPartition chosen = m_partitions.at(indexOf(m_partition->currentIndex()));
    return {nameOf(m_session.world(), chosen.topic), chosen.partition, Offset{m_before->value()}};
}

void DeleteRecordsDialog::showPartition()
{
    const auto [begin, end] = offsetsOf(m_session.world(), m_partitions.at(indexOf(m_partition->currentIndex())));
    const auto asInt = [](Offset offset) {
        return static_cast<int>(std::min<std::int64_t>(number(offset), std::numeric_limits<int>::max()));
    };
    const QSignalBlocker blocker(m_before);
    m_before->setRange(asInt(begin), asInt(end));
    m_before->setValue(asInt(end - (end - begin) / 2));
    preview();
}

void DeleteRecordsDialog::preview()
{
    const DeletionPlan plan = planDeletion(m_session.world(), request());
    const QString detail = Narrator(m_session.world()).tell(plan.event).detail;
    m_delete->setEnabled(!plan.deleted.empty());
    m_preview->setText(plan.deleted.empty()
                           ? detail
                           : phrase(tr("This deletes %1 at once. %2"), Words::offsets(RangeSet(plan.deleted)), detail));
}

} // namespace offsetlab
