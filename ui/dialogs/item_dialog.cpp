#include "ui/dialogs/item_dialog.h"

#include "core/views/prospect.h"
#include "ui/kit/controls.h"
#include "ui/text/narrator.h"

#include <QCheckBox>
#include <QDialogButtonBox>

namespace offsetlab {

ItemDialog::ItemDialog(Session& session, const AdditionOffer& offer, const Theme& theme, QWidget* parent)
    : ItemDialog(session, offer.suggested.subject, &offer, theme, parent)
{
}

ItemDialog::ItemDialog(Session& session, Subject subject, const Theme& theme, QWidget* parent)
    : ItemDialog(session, std::move(subject), nullptr, theme, parent)
{
}

ItemDialog::ItemDialog(Session& session, Subject subject, const AdditionOffer* offer, const Theme& theme,
                       QWidget* parent)
    : QDialog(parent)
    , m_session(session)
    , m_subject(std::move(subject))
    , m_isRename(offer == nullptr)
    , m_name(new QLineEdit(asText(m_subject.name)))
    , m_fault(makeLabel({}, "fault"))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(title());
    m_name->setObjectName("name");
    m_name->setMaxLength(249);
    m_name->selectAll();
    m_fault->setObjectName("fault");
    connect(m_name, &QLineEdit::textEdited, m_fault, &QLabel::clear);

    auto* form = new QFormLayout;
    form->addRow(tr("&Name"), m_name);
    if (offer != nullptr) {
        addChoices(*form, *offer, theme);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel, this);
    QPushButton* confirm = makeButton(m_isRename ? tr("Rename") : tr("Add"));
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
    m_hold.emplace(session.player());
}

void ItemDialog::done(int result)
{
    if (result == Accepted) {
        m_fault->setText(fault());
        if (!m_fault->text().isEmpty()) {
            return;
        }
        if (!m_isRename) {
            m_session.perform(*addition());
        } else if (name() != m_subject.name) {
            m_session.revise(renamed(m_session.timeline().scenario(), m_subject, name()),
                             {Edit::Kind::Rename, m_subject.name});
        }
    }
    m_hold.reset();
    QDialog::done(result);
}

void ItemDialog::addChoices(QFormLayout& form, const AdditionOffer& offer, const Theme& theme)
{
    if (m_subject.scope == Scope::Producer) {
        m_topic = new QComboBox;
        for (const std::string& topic : offer.topics) {
            m_topic->addItem(asText(topic));
        }
        m_topic->setCurrentText(asText(offer.suggested.topics.front()));
        form.addRow(tr("&Writes to"), m_topic);
        return;
    }
    const bool isTopic = m_subject.scope == Scope::Topic;
    m_count = new QSpinBox;
    m_count->setRange(1, static_cast<int>(offer.largestCount));
    m_count->setValue(static_cast<int>(offer.suggested.count));
    form.addRow(isTopic ? tr("&Partitions") : tr("&Consumers"), m_count);
    if (isTopic) {
        m_copies = new QSpinBox;
        m_copies->setObjectName("copies");
        m_copies->setRange(1, mostReplicas);
        form.addRow(tr("C&opies of each"), m_copies);
    } else {
        m_isShare = new QCheckBox(tr("A &share group: a queue, without a bookmark"));
        form.addRow(QString(), m_isShare);
        m_topics = new QListWidget;
        for (const std::string& topic : offer.topics) {
            const bool isSuggested = std::ranges::count(offer.suggested.topics, topic) > 0;
            (new QListWidgetItem(asText(topic), m_topics))->setCheckState(isSuggested ? Qt::Checked : Qt::Unchecked);
        }
        m_topics->setFixedHeight(theme.px(24) * std::min(m_topics->count(), 5));
        form.addRow(tr("&Reads"), m_topics);
    }
}

QString ItemDialog::title() const
{
    switch (m_subject.scope) {
    case Scope::Topic: return m_isRename ? tr("Rename a topic") : tr("Add a topic");
    case Scope::Producer: return m_isRename ? tr("Rename a producer") : tr("Add a producer");
    case Scope::Group: return m_isRename ? tr("Rename a group") : tr("Add a group");
    case Scope::Consumer: return tr("Rename a consumer");
    case Scope::Broker:
    case Scope::Run: break;
    }
    return {};
}

QString ItemDialog::explanation() const
{
    if (m_subject.scope == Scope::Consumer) {
        return tr("The name holds for the whole run. It is the client.id, and partitions are dealt in the order of "
                  "names, so this consumer may have had other partitions all along.");
    }
    if (m_isRename) {
        return tr("The name holds for the whole run, past included. Kafka itself cannot rename a topic or a group.");
    }
    return tr("It gets timings that suit a class. Its Settings show where they differ from Kafka's.");
}

std::optional<Action> ItemDialog::addition() const
{
    NewItem item{{m_subject.scope, name()}, m_count != nullptr ? m_count->value() : 1};
    item.copies = m_copies != nullptr ? m_copies->value() : 1;
    item.type = m_isShare != nullptr && m_isShare->isChecked() ? GroupType::Share : GroupType::Consumer;
    if (m_topic != nullptr) {
        item.topics.push_back(m_topic->currentText().toStdString());
    }
    for (int row = 0; m_topics != nullptr && row < m_topics->count(); ++row) {
        if (m_topics->item(row)->checkState() == Qt::Checked) {
            item.topics.push_back(m_topics->item(row)->text().toStdString());
        }
    }
    return additionOf(m_session.world(), item);
}

QString ItemDialog::fault() const
{
    const std::optional<NameFault> fault = m_isRename ? checkRename(m_session.timeline().scenario(), m_subject, name())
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
    if (m_isRename) {
        return {};
    }
    const std::optional<Action> action = addition();
    if (!action) {
        return tr("Tick at least one topic for it to read.");
    }
    const std::optional<Refusal> refusal = refusalOf(m_session.world(), *action);
    return refusal ? Narrator::explain(*refusal) : QString();
}

} // namespace offsetlab
