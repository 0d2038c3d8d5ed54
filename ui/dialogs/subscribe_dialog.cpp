#include "ui/dialogs/subscribe_dialog.h"

#include "core/scenario/topic_pattern.h"
#include "core/views/directory.h"
#include "ui/kit/controls.h"
#include "ui/kit/theme.h"
#include "ui/text/words.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>

namespace offsetlab {

SubscribeDialog::SubscribeDialog(Session& session, Subject who, const Theme& theme, QWidget* parent)
    : QDialog(parent)
    , m_topics(new QListWidget)
    , m_pattern(new QLineEdit)
    , m_note(makeLabel({}, "help"))
    , m_subscribe(makeButton(tr("Subscribe")))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(phrase(tr("The subscription of %1"), who.name));
    const Interest present = interestOf(session.world(), who);
    for (const TopicId topic : topicIds(session.world())) {
        const std::string& name = nameOf(session.world(), topic);
        (new QListWidgetItem(asText(name), m_topics))
            ->setCheckState(std::ranges::count(present.topics, name) > 0 ? Qt::Checked : Qt::Unchecked);
    }
    m_topics->setProperty("look", "items");
    m_topics->setFixedHeight(theme.px(140));
    m_pattern->setObjectName("pattern");
    m_pattern->setPlaceholderText(tr("such as orders-.*"));
    m_pattern->setText(asText(present.pattern));
    m_subscribe->setProperty("look", "primary");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel, this);
    buttons->addButton(m_subscribe, QDialogButtonBox::AcceptRole);

    auto* form = new QFormLayout(this);
    form->addRow(tr("&Topics"), m_topics);
    form->addRow(tr("Or a &pattern"), m_pattern);
    form->addRow(m_note);
    form->addRow(buttons);
    setMinimumWidth(theme.px(420));

    connect(m_topics, &QListWidget::itemChanged, this, &SubscribeDialog::refresh);
    connect(m_pattern, &QLineEdit::textChanged, this, &SubscribeDialog::refresh);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(&session, &Session::opened, this, &QDialog::reject);
    connect(this, &QDialog::accepted, &session,
            [this, &session, subject = std::move(who)] { session.perform(action::Subscribe{subject, interest()}); });
    refresh();
}

Interest SubscribeDialog::interest() const
{
    Interest chosen{.pattern = m_pattern->text().trimmed().toStdString()};
    for (int row = 0; row < m_topics->count() && chosen.pattern.empty(); ++row) {
        if (m_topics->item(row)->checkState() == Qt::Checked) {
            chosen.topics.push_back(m_topics->item(row)->text().toStdString());
        }
    }
    return chosen;
}

void SubscribeDialog::refresh()
{
    const auto [topics, pattern] = interest();
    QStringList matching;
    for (int row = 0; row < m_topics->count(); ++row) {
        if (matchesTopic(pattern, m_topics->item(row)->text().toStdString())) {
            matching << m_topics->item(row)->text();
        }
    }
    m_topics->setEnabled(pattern.empty());
    m_subscribe->setEnabled(!topics.empty() || isTopicPattern(pattern));
    if (pattern.empty()) {
        m_note->setText(topics.empty() ? tr("Tick a topic, or type a pattern.")
                                       : tr("This replaces the list that it has."));
    } else if (!isTopicPattern(pattern)) {
        m_note->setText(
            phrase(tr("A pattern is a regular expression of up to %1 characters."), std::int64_t{longestPattern}));
    } else {
        m_note->setText(matching.isEmpty() ? tr("No topic matches that yet.")
                                           : phrase(tr("It matches %1."), Words::list(matching)));
    }
}

} // namespace offsetlab
