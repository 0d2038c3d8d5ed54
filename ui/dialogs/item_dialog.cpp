#include "ui/dialogs/item_dialog.h"

#include "core/scenario/classroom.h"
#include "core/scenario/roster.h"
#include "ui/kit/controls.h"
#include "core/views/directory.h"

#include <QDialogButtonBox>

namespace offsetlab {

ItemDialog::ItemDialog(Session& session, Subject subject, const Theme& theme, QWidget* parent)
    : QDialog(parent)
    , m_session(session)
    , m_subject(std::move(subject))
    , m_name(new QLineEdit(isRename() ? asText(m_subject.name) : freeName()))
    , m_fault(makeLabel({}, "fault"))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(phrase(isRename() ? tr("Rename a %1") : tr("Add a %1"), Words::scope(m_subject.scope)));
    m_name->setObjectName("name");
    m_name->setMaxLength(249);
    m_name->selectAll();
    m_fault->setObjectName("fault");
    connect(m_name, &QLineEdit::textEdited, m_fault, &QLabel::clear);

    auto* form = new QFormLayout;
    form->addRow(tr("&Name"), m_name);
    if (!isRename()) {
        addChoices(*form, theme);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel, this);
    QPushButton* confirm = makeButton(isRename() ? tr("Rename") : tr("Add"));
    confirm->setProperty("look", "primary");
    buttons->addButton(confirm, QDialogButtonBox::AcceptRole);
    confirm->setDefault(true);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* layout = new QVBoxLayout(this);
    layout->addStrut(theme.px(400));
    layout->addLayout(form);
    layout->addWidget(makeLabel(explanation(), "help"));
    layout->addWidget(m_fault);
    layout->addWidget(buttons);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    m_name->setFocus();
    m_hold.emplace(session);
}

void ItemDialog::done(int result)
{
    if (result == Accepted) {
        m_fault->setText(fault());
        if (!m_fault->text().isEmpty()) {
            return;
        }
        if (!isRename()) {
            m_session.perform(addition());
        } else if (name() != m_subject.name) {
            m_session.revise(renamed(m_session.timeline().scenario(), m_subject, name()),
                             {Edit::Kind::Rename, m_subject.name});
        }
    }
    m_hold.reset();
    QDialog::done(result);
}

void ItemDialog::addChoices(QFormLayout& form, const Theme& theme)
{
    QStringList topics;
    for (const TopicId topic : topicIds(m_session.world())) {
        topics << asText(nameOf(m_session.world(), topic));
    }
    if (m_subject.scope == Scope::Producer) {
        m_topic = new QComboBox;
        m_topic->addItems(topics);
        m_topic->setCurrentIndex(m_topic->count() - 1);
        form.addRow(tr("&Writes to"), m_topic);
        return;
    }
    const bool isTopic = m_subject.scope == Scope::Topic;
    m_count = new QSpinBox;
    m_count->setRange(1, static_cast<int>(isTopic ? mostPartitions : mostConsumersInGroup));
    m_count->setValue(isTopic ? 3 : 1);
    form.addRow(isTopic ? tr("&Partitions") : tr("&Consumers"), m_count);
    if (!isTopic) {
        m_topics = new QListWidget;
        m_topics->addItems(topics);
        for (int row = 0; row < m_topics->count(); ++row) {
            m_topics->item(row)->setCheckState(row == m_topics->count() - 1 ? Qt::Checked : Qt::Unchecked);
        }
        m_topics->setFixedHeight(theme.px(24) * std::min(m_topics->count(), 5));
        form.addRow(tr("&Reads"), m_topics);
    }
}

QString ItemDialog::explanation() const
{
    if (m_subject.scope == Scope::Consumer) {
        return tr("The name holds for the whole run. It is the client.id, and partitions are dealt in the order of "
                  "names, so this consumer may have had other partitions all along.");
    }
    if (isRename()) {
        return tr("The name holds for the whole run, past included. Kafka itself cannot rename a topic or a group.");
    }
    return tr("It gets timings that suit a class. Its Settings show where they differ from Kafka's.");
}

QString ItemDialog::freeName() const
{
    const std::map<Scope, QStringList> suggestions{{Scope::Topic, {"orders", "payments", "shipments"}},
                                                   {Scope::Producer, {"shop", "app", "till"}},
                                                   {Scope::Group, {"billing", "analytics", "shipping"}}};
    const QStringList& names = suggestions.at(m_subject.scope);
    const Roster roster(m_session.timeline().scenario());
    for (qsizetype i = 0;; ++i) {
        const QString round = i < names.size() ? QString() : asText(i / names.size() + 1);
        if (QString name = names[i % names.size()] + round; !roster.has({m_subject.scope, name.toStdString()})) {
            return name;
        }
    }
}

std::vector<std::string> ItemDialog::tickedTopics() const
{
    std::vector<std::string> topics;
    for (int row = 0; row < m_topics->count(); ++row) {
        if (m_topics->item(row)->checkState() == Qt::Checked) {
            topics.push_back(m_topics->item(row)->text().toStdString());
        }
    }
    return topics;
}

Action ItemDialog::addition() const
{
    switch (m_subject.scope) {
    case Scope::Topic: return action::AddTopic{classroom::topic(name(), m_count->value())};
    case Scope::Producer: return action::AddProducer{classroom::producer(name(), m_topic->currentText().toStdString())};
    default: return action::AddGroup{classroom::group(name(), tickedTopics(), m_count->value())};
    }
}

QString ItemDialog::fault() const
{
    const std::optional<NameFault> fault = isRename() ? checkRename(m_session.timeline().scenario(), m_subject, name())
                                                      : checkName(m_subject.scope, name());
    if (fault == NameFault::Empty) {
        return tr("It needs a name.");
    }
    if (fault == NameFault::NotATopicName) {
        return tr("Kafka allows only a-z, A-Z, 0-9, “.”, “_” and “-” in a topic's name.");
    }
    if (fault == NameFault::Taken) {
        return phrase(tr("The name %1 is taken, now or at another time in this run."), name());
    }
    if (m_topics != nullptr && tickedTopics().empty()) {
        return tr("Tick at least one topic for it to read.");
    }
    const std::optional<Refusal> refusal = isRename() ? std::nullopt : m_session.refusalOf(addition());
    return refusal ? Narrator::explain(*refusal) : QString();
}

} // namespace offsetlab
