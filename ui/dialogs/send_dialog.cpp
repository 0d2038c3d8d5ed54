#include "ui/dialogs/send_dialog.h"

#include "core/views/directory.h"
#include "core/views/tool_plans.h"
#include "ui/kit/controls.h"
#include "ui/text/narrator.h"

#include <QDialogButtonBox>
#include <QFormLayout>

namespace offsetlab {

SendDialog::SendDialog(const UiContext& context, const std::string& topic, QWidget* parent)
    : QDialog(parent)
    , m_context(context)
    , m_topic(new QComboBox)
    , m_producer(new QComboBox)
    , m_key(new QLineEdit)
    , m_value(new QLineEdit)
    , m_kind(new QComboBox)
    , m_transaction(new QComboBox)
    , m_stamp(new QComboBox)
    , m_sum(new TextLine(context.theme.font(19, QFont::Bold), context.theme.colours.ink))
    , m_rule(makeLabel({}, "help"))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Send a record"));
    m_key->setObjectName("key");
    m_key->setPlaceholderText(tr("no key"));
    m_value->setObjectName("value");
    m_sum->setObjectName("sum");
    m_rule->setObjectName("rule");

    auto* form = new QFormLayout;
    form->addRow(tr("&Topic"), m_topic);
    form->addRow(tr("&From"), m_producer);
    form->addRow(tr("&Key"), m_key);
    form->addRow(tr("&Value"), m_value);
    m_kind->setObjectName("kind");
    m_kind->setAccessibleName(tr("Kind of record"));
    m_kind->addItems(
        {tr("an ordinary record"), tr("a poison record"), tr("a tombstone"), tr("a record that fails once")});
    m_transaction->setObjectName("transaction");
    m_transaction->setAccessibleName(tr("Transaction"));
    // After the first, in the order of TransactionEnd.
    m_transaction->addItems({tr("in no transaction"), tr("in a committed transaction"), tr("in an aborted transaction"),
                             tr("in a transaction left open")});
    auto* manner = new QHBoxLayout;
    manner->addWidget(m_kind, 1);
    manner->addWidget(m_transaction, 1);
    form->addRow(tr("As"), manner);
    m_producer->setObjectName("producer");
    m_stamp->setObjectName("stamp");
    m_stamp->addItem(tr("by its sender's clock"));
    m_stamp->addItem(tr("2 h ago"), -7'200'000);
    m_stamp->addItem(tr("30 min ahead"), 1'800'000);
    form->addRow(tr("&Stamped"), m_stamp);
    connect(m_kind, &QComboBox::currentIndexChanged, this,
            [this](int kind) { m_value->setEnabled(kind != Tombstone); });
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close, this);
    m_send = makeButton(tr("Send"));
    m_send->setProperty("look", "primary");
    buttons->addButton(m_send, QDialogButtonBox::ActionRole);
    m_send->setDefault(true);
    connect(m_send, &QPushButton::clicked, this, &SendDialog::send);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* layout = new QVBoxLayout(this);
    layout->addStrut(context.theme.px(440));
    layout->addLayout(form);
    layout->addWidget(m_sum);
    layout->addWidget(m_rule);
    layout->addWidget(buttons);

    connect(m_key, &QLineEdit::textChanged, this, &SendDialog::showSum);
    connect(m_topic, &QComboBox::currentIndexChanged, this, &SendDialog::listSenders);
    connect(m_producer, &QComboBox::currentIndexChanged, this, &SendDialog::showSum);
    connect(context.session, &Session::structureChanged, this, &SendDialog::listTopics);
    connect(context.session, &Session::opened, this, &SendDialog::listTopics);
    // The record that was sent is selected, which dims the other keys.
    connect(this, &QDialog::finished, context.view, [view = context.view] { view->select({}); });
    listTopics();
    m_topic->setCurrentText(asText(topic));
    m_key->setFocus();

    // Over the chart, where it leaves the logs and the record's details in view.
    adjustSize();
    move(parent->mapToGlobal(QPoint(context.theme.px(9), parent->height() - height() - context.theme.px(60))));
}

std::optional<TopicId> SendDialog::topic() const
{
    return findTopic(m_context.world(), m_topic->currentText().toStdString());
}

void SendDialog::listTopics()
{
    const QString chosen = m_topic->currentText();
    m_topic->clear();
    for (const TopicId topic : topicIds(m_context.world())) {
        m_topic->addItem(asText(nameOf(m_context.world(), topic)));
    }
    m_topic->setCurrentText(chosen);
    listSenders();
}

std::optional<ProducerId> SendDialog::producer() const
{
    return m_producer->currentIndex() > 0 ? findProducer(m_context.world(), m_producer->currentText().toStdString())
                                          : std::nullopt;
}

void SendDialog::listSenders()
{
    m_producer->clear();
    m_producer->addItem(tr("a Java console"));
    for (const ProducerId each : producerIds(m_context.world())) {
        if (topicOf(m_context.world(), each) == topic()) {
            m_producer->addItem(asText(nameOf(m_context.world(), each)));
        }
    }
    showSum();
}

void SendDialog::showSum()
{
    m_send->setEnabled(topic().has_value());
    if (!topic()) {
        m_sum->setText(tr("There is no topic yet"));
        m_rule->setText(tr("Add one from the Edit menu."));
        return;
    }
    const std::string key = m_key->text().toStdString();
    const ProducerSettings settings = producer() ? settingsOf(m_context.world(), *producer()) : ProducerSettings();
    if (!settings.hashesKeys() || (key.empty() && !settings.keys.empty())) {
        m_sum->setText(tr("The producer chooses"));
        m_rule->setText(settings.hashesKeys() ? tr("With none typed, it draws one of its own keys.")
                                              : tr("Its partitioner ignores keys."));
        return;
    }
    if (key.empty()) {
        m_sum->setText(tr("No key, so no hash"));
        m_rule->setText(tr("Records without a key stick to one partition until a batch is full."));
        return;
    }
    const KeySum sum = sumFor(m_context.world(), *topic(), key, settings.keyHash());
    m_sum->setText(phrase(tr("hash %1 mod %2 = P%3"), sum.hash, sum.partitions, number(sum.partition)));
    m_rule->setText(settings.keyHash() == KeyHash::Murmur2
                        ? tr("The key's murmur2 hash, made positive, modulo the partitions.")
                        : tr("The key's CRC-32, as librdkafka takes it, modulo the partitions."));
}

void SendDialog::send()
{
    const World& world = m_context.world();
    const std::string key = m_key->text().toStdString();
    action::Produce produce{.topic = nameOf(world, *topic()),
                            .key = key.empty() ? std::nullopt : std::optional(key),
                            .poison = m_kind->currentIndex() == Poison,
                            .tombstone = m_kind->currentIndex() == Tombstone,
                            .failures = m_kind->currentIndex() == FailsOnce ? 1 : 0};
    if (producer()) {
        produce.topic.clear();
        produce.producer = nameOf(world, *producer());
    }
    if (m_stamp->currentData().isValid()) {
        produce.skew = Millis{m_stamp->currentData().toInt()};
    }
    if (!produce.tombstone) {
        produce.value = m_value->text().toStdString();
    }
    if (m_transaction->currentIndex() > 0) {
        produce.transaction = static_cast<TransactionEnd>(m_transaction->currentIndex() - 1);
    }
    const auto plan = planSend(world, produce);
    if (!plan) {
        m_rule->setText(Narrator::explain(plan.error()));
        return;
    }
    m_context.session->perform(produce);
    // The run is given up if memory runs out.
    if (const std::optional<PartitionOffset>& place = *plan; place && exists(world, place->partition)) {
        m_context.view->select(
            SelectedRecord{place->partition, place->offset, recordAt(world, place->partition, place->offset)});
    }
    m_key->setFocus();
    m_key->selectAll();
}

} // namespace offsetlab
