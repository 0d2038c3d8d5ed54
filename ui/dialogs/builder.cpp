#include "ui/dialogs/builder.h"

#include "core/views/directory.h"
#include "core/views/prospect.h"
#include "core/views/scene_plan.h"
#include "ui/dialogs/delete_records_dialog.h"
#include "ui/dialogs/item_dialog.h"
#include "ui/dialogs/reset_dialog.h"
#include "ui/dialogs/send_dialog.h"
#include "ui/dialogs/settings_dialog.h"
#include "ui/dialogs/subscribe_dialog.h"
#include "ui/kit/controls.h"
#include "ui/text/narrator.h"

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
        if (isSetFromTheStart(scope)) {
            return Builder::tr("A change here holds from time 0, so the whole run is worked out again.");
        }
        return scope == Scope::Group || scope == Scope::Consumer
                   ? Builder::tr("A change holds from now on. Running consumers restart if it is to something that a "
                                 "program reads only once, such as one of Kafka's settings.")
                   : Builder::tr("A change holds from now on.");
    }

    QString change(const Tweak& tweak) override
    {
        if (isSetFromTheStart(tweak.subject.scope)) {
            m_session.revise(tweaked(m_session.timeline().scenario(), {tweak}),
                             {Edit::Kind::Setting, tweak.change.name});
            return {};
        }
        const Action action = actionFor(tweak);
        if (const std::optional<Refusal> refusal = refusalOf(m_session.world(), action)) {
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
    const AdditionOffer offer = offerToAdd(m_session.timeline().scenario(), m_session.world(), scope);
    auto* dialog = new ItemDialog(m_session, offer, m_theme, m_window);
    if (offer.suggested.subject.scope != scope) {
        // What was asked for comes next, once this dialog has closed.
        connect(dialog, &QDialog::accepted, this, [this, scope] { add(scope); }, Qt::QueuedConnection);
    }
    dialog->open();
}

void Builder::addPartition(const std::string& topic)
{
    const World& world = m_session.world();
    if (const std::optional<Action> growth = onePartitionMore(world, *findTopic(world, topic))) {
        m_session.perform(*growth);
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
    if (const std::optional<Action> removal = removalOf(subject)) {
        m_session.perform(*removal);
    }
}

void Builder::send(const std::string& topic)
{
    delete m_sendDialog;
    m_sendDialog = new SendDialog({&m_session, &m_view, m_theme}, topic, m_window);
    m_sendDialog->show();
}

void Builder::subscribe(const Subject& who)
{
    delete m_toolDialog;
    m_toolDialog = new SubscribeDialog(m_session, who, m_theme, m_window);
    m_toolDialog->open();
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
    m_session.performAll(outputTopicFor(m_session.timeline().scenario(), group));
}

} // namespace offsetlab
