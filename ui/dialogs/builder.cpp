#include "ui/dialogs/builder.h"

#include "core/scenario/classroom.h"
#include "core/scenario/roster.h"
#include "ui/dialogs/delete_records_dialog.h"
#include "ui/dialogs/reset_dialog.h"
#include "ui/dialogs/item_dialog.h"
#include "ui/dialogs/send_dialog.h"
#include "ui/dialogs/settings_dialog.h"
#include "ui/kit/controls.h"
#include "ui/kit/icons.h"
#include "core/views/directory.h"

namespace offsetlab {
namespace {

/// The settings of the running scene.
class LiveSettings final : public SettingsSource {
public:
    explicit LiveSettings(Session& session)
        : m_session(session)
    {
    }

    std::vector<Subject> subjects() const override { return subjectsOf(m_session.world()); }

    SettingSheet sheet(const Subject& subject) const override
    {
        return presentSettings(m_session.timeline().scenario(), m_session.world(), subject);
    }

    QString effect(Scope scope) const override
    {
        if (scope == Scope::Run || scope == Scope::Broker) {
            return Builder::tr("A change here holds from time 0, so the whole run is worked out again.");
        }
        return scope == Scope::Group || scope == Scope::Consumer
                   ? Builder::tr("A change holds from now on. Kafka's settings, commit, workers, output and static "
                                 "restart running consumers.")
                   : Builder::tr("A change holds from now on.");
    }

    QString change(const Tweak& tweak) override
    {
        const auto& [subject, change] = tweak;
        if (subject.scope == Scope::Run || subject.scope == Scope::Broker) {
            m_session.revise(tweaked(m_session.timeline().scenario(), {tweak}), {Edit::Kind::Setting, change.name});
            return {};
        }
        const Action action = change.name == "partitions"
                                  ? Action(action::AddPartitions{subject.name, std::get<std::int64_t>(change.value)})
                                  : action::Set{subject.scope, subject.name, {change}, change.name == "commit"};
        if (const std::optional<Refusal> refusal = m_session.refusalOf(action)) {
            return Narrator::explain(*refusal);
        }
        m_session.perform(action);
        return {};
    }

private:
    Session& m_session;
};

} // namespace

Builder::Builder(Session& session, ViewState& view, QWidget* window)
    : QObject(window)
    , m_session(session)
    , m_view(view)
    , m_window(window)
{
}

void Builder::fillMenu(QMenu& menu)
{
    menu.addAction(tr("Add a &topic…"), this, [this] { add(Scope::Topic); });
    menu.addAction(tr("Add a &producer…"), this, [this] { add(Scope::Producer); });
    menu.addAction(tr("Add a &group…"), this, [this] { add(Scope::Group); });
    menu.addSeparator();
    menu.addAction(tr("S&end a record…"), Qt::CTRL | Qt::Key_K, this, [this] { send({}); });
    menu.addAction(tr("Reset &offsets…"), Qt::CTRL | Qt::SHIFT | Qt::Key_O, this, [this] { resetOffsets({}); });
    menu.addAction(tr("&Delete records…"), this, [this] { deleteRecords({}); });
    menu.addAction(tr("&Settings…"), Qt::CTRL | Qt::Key_Comma, this, [this] { showSettings({}); });
}

void Builder::closeDialogs()
{
    for (QDialog* dialog : {m_sendDialog.data(), m_settingsDialog.data(), m_toolDialog.data()}) {
        if (dialog != nullptr) {
            dialog->reject();
        }
    }
}

void Builder::add(Scope scope)
{
    // Nothing can be written or read without a topic, so that comes first.
    const bool needsTopic = scope != Scope::Topic && topicIds(m_session.world()).empty();
    auto* dialog = new ItemDialog(m_session, {needsTopic ? Scope::Topic : scope}, m_theme, m_window);
    if (needsTopic) {
        connect(dialog, &QDialog::accepted, this, [this, scope] { add(scope); }, Qt::QueuedConnection);
    }
    dialog->open();
}

void Builder::addPartition(const std::string& topic)
{
    const World& world = m_session.world();
    const std::int64_t present = settingsOf(world, *findTopic(world, topic)).partitions;
    if (present < mostPartitions) {
        performSoon(action::AddPartitions{topic, present + 1});
    } else {
        showMessage(m_window, tr("No partition was added."),
                    phrase(tr("A topic can have %1 at most here."), mostPartitions));
    }
}

void Builder::rename(const Subject& subject)
{
    (new ItemDialog(m_session, subject, m_theme, m_window))->open();
}

void Builder::remove(const Subject& subject)
{
    switch (subject.scope) {
    case Scope::Topic: performSoon(action::RemoveTopic{subject.name}); break;
    case Scope::Producer: performSoon(action::RemoveProducer{subject.name}); break;
    case Scope::Group: performSoon(action::RemoveGroup{subject.name}); break;
    default: performSoon(action::RemoveConsumer{subject.name});
    }
}

void Builder::send(const std::string& topic)
{
    delete m_sendDialog;
    m_sendDialog = new SendDialog({&m_session, &m_view, m_theme}, topic, m_window);
    m_sendDialog->show();
}

void Builder::showSettings(const Subject& subject)
{
    delete m_settingsDialog;
    auto* dialog = new SettingsDialog(std::make_unique<LiveSettings>(m_session), subject, m_theme, m_window);
    connect(&m_session, &Session::changed, dialog, &SettingsDialog::refresh);
    m_settingsDialog = dialog;
    dialog->show();
}

void Builder::resetOffsets(const std::string& group)
{
    delete m_toolDialog;
    m_toolDialog = new ResetDialog(m_session, group, m_theme, m_window);
    m_toolDialog->show();
}

void Builder::deleteRecords(const std::string& topic)
{
    delete m_toolDialog;
    m_toolDialog = new DeleteRecordsDialog({&m_session, &m_view, m_theme}, topic, m_window);
    m_toolDialog->open();
}

void Builder::addOutputTopic(const std::string& group)
{
    const Roster roster(m_session.timeline().scenario());
    const std::string stem = isLegalTopicName(group + "-out-000") ? group + "-out" : "output";
    std::string name = stem;
    for (int round = 2; roster.has({Scope::Topic, name}); ++round) {
        name = stem + "-" + std::to_string(round);
    }
    const std::vector<Action> actions{
        action::AddTopic{classroom::topic(name, 1)},
        action::Set{Scope::Group,
                    group,
                    {{"commit", "transactional"}, {"output", name}, {"isolation.level", "read_committed"}}}};
    QMetaObject::invokeMethod(this, [this, actions] { m_session.performAll(actions); }, Qt::QueuedConnection);
}

void Builder::performSoon(const Action& action)
{
    QMetaObject::invokeMethod(this, [this, action] { m_session.perform(action); }, Qt::QueuedConnection);
}

QMenu* addItemMenu(QBoxLayout& row, const UiContext& context, const Subject& subject)
{
    Builder* builder = context.builder;
    if (builder == nullptr) {
        return nullptr;
    }
    const QString purpose = phrase(Builder::tr("Settings and more for %1"), subject.name);
    QPushButton* button = makeQuietButton({}, purpose);
    button->setObjectName("itemMenu");
    button->setAccessibleName(purpose);
    button->setIcon(moreIcon(context.theme.colours.muted));
    button->setIconSize({context.theme.px(14), context.theme.px(14)});
    button->setFixedSize(context.theme.px(22), context.theme.px(19));

    auto* menu = new QMenu(button);
    menu->addAction(Builder::tr("Settings…"), builder, [builder, subject] { builder->showSettings(subject); });
    menu->addAction(Builder::tr("Rename…"), builder, [builder, subject] { builder->rename(subject); });
    menu->addAction(Builder::tr("Remove"), builder, [builder, subject] { builder->remove(subject); });
    menu->addSeparator();
    button->setMenu(menu);
    row.addWidget(button);
    return menu;
}

} // namespace offsetlab
