#include "ui/stage/topic_panel.h"

#include "core/views/directory.h"
#include "core/views/lane.h"
#include "ui/kit/controls.h"
#include "ui/session/part_tag.h"
#include "ui/session/scene_controls.h"

#include <QBoxLayout>

namespace offsetlab {

TopicPanel::TopicPanel(const UiContext& context, const LaneChoice& choice, const Traffic* traffic, QWidget* parent)
    : QFrame(parent)
    , m_context(context)
    , m_id(choice.topic)
    , m_logView(new LogView(context, choice, traffic))
    , m_camera(makeCameraButton())
    , m_stored(new TextLine(context.theme.font(13), context.theme.colours.muted))
{
    const Theme& theme = context.theme;
    const std::string name = nameOf(context.world(), m_id);
    setObjectName("card");
    setAccessibleName(asText(name));
    setMinimumWidth(theme.px(280));
    setTag(this, tagOf(Spot::Kind::Topic, name));
    m_stored->setObjectName("stored");

    auto* header = new QHBoxLayout;
    header->setSpacing(theme.px(6));
    auto* title = new TextLine(theme.font(17, QFont::Bold), theme.colours.ink, asText(name));
    title->setMinimumWidth(std::min(title->sizeHint().width(), theme.px(160)));
    header->addWidget(title);
    header->addWidget(makeRetentionTimeChoice(context, m_id));
    header->addWidget(m_stored, 1);
    ChoiceButton* size = makeRetentionSizeChoice(context, m_id);
    header->addWidget(size);
    header->addWidget(m_camera);
    if (QMenu* menu = addItemMenu(*header, context, {Scope::Topic, name}, this)) {
        fillMenu(*menu, name);
    }
    auto* lagHeading = new TextLine(theme.font(13, QFont::DemiBold), theme.colours.muted, tr("lag"));
    lagHeading->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    header->addWidget(lagHeading);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(theme.px(12), theme.px(4), theme.px(10), theme.px(3));
    layout->setSpacing(0);
    layout->addLayout(header);
    layout->addWidget(makeTransactionButtons(context, m_id));
    layout->addWidget(m_logView, 1);

    if (!context.windowParts) {
        concealUntilHover(size, this,
                          [this] { return settingsOf(m_context.world(), m_id).retentionBytes == unlimitedBytes; });
    }
    concealUntilHover(m_camera, this, [this] { return m_logView->stage().camera().mode() == LogCamera::Mode::Folded; });
    m_camera->setVisible(!context.windowParts);
    lagHeading->setVisible(!choice.groups.empty());

    connect(context.session, &Session::changed, this, &TopicPanel::refresh);
    connect(m_logView, &LogView::cameraChanged, this, &TopicPanel::refresh);
    refresh();
}

void TopicPanel::fillMenu(QMenu& menu, const std::string& name)
{
    SceneCommands* builder = m_context.builder;
    menu.addAction(tr("Send a record…"), this, [builder, name] { builder->send(name); });
    menu.addAction(tr("Add a partition"), this, [builder, name] { builder->addPartition(name); });
    menu.addAction(tr("Delete records…"), this, [builder, name] { builder->deleteRecords(name); });
    QAction* life = menu.addAction(QString(), this, [this, name] {
        m_context.session->perform(isDeleted(m_context.world(), m_id) ? Action(action::CreateTopic{name})
                                                                      : action::DeleteTopic{name});
    });
    connect(&menu, &QMenu::aboutToShow, this, [this, life] {
        life->setText(isDeleted(m_context.world(), m_id) ? tr("Create it again")
                                                         : tr("Delete it in Kafka, under its clients"));
    });
    menu.addSeparator();
    addFocusCommands(menu, m_context, m_id);
}

ChoiceButton* TopicPanel::makeCameraButton()
{
    using enum LogCamera::Mode;
    const auto choice = [this](const QString& label, LogCamera::Mode mode) {
        const LogCamera* camera = &m_logView->stage().camera();
        return ChoiceButton::Choice{label,
                                    [=] { return camera->mode() == mode && (mode != Zoomed || camera->followsEnd()); },
                                    [this, mode] { m_logView->setCameraMode(mode); }};
    };
    auto* button = new ChoiceButton(
        tr("Ctrl+wheel zooms a log, Shift+wheel scrolls it"),
        {choice(tr("folded"), Folded), choice(tr("whole log"), WholeLog), choice(tr("the end"), Zoomed)});
    button->setObjectName("camera");
    return button;
}

void TopicPanel::refresh()
{
    const TopicLogs logs = logsOf(m_context.world(), m_id);
    const QString bytes = Words::bytes(logs.bytes);
    const bool compacts = settingsOf(m_context.world(), m_id).compacts();
    m_stored->setChoices(
        {phrase(compacts ? tr("compacted · %1 stored · %2") : tr("%1 stored · %2"), logs.records, bytes),
         compacts ? tr("compacted") : bytes, QString()});
    if (isDeleted(m_context.world(), m_id)) {
        m_stored->setChoices({tr("deleted: Kafka has no such topic"), tr("deleted"), QString()});
    }
    m_stored->setColour(isDeleted(m_context.world(), m_id) ? m_context.theme.colours.harm
                                                           : m_context.theme.colours.muted);
    const LogCamera& camera = m_logView->stage().camera();
    if (camera.mode() == LogCamera::Mode::Zoomed && !camera.followsEnd()) {
        m_camera->setValueText(tr("zoomed in"));
    } else {
        m_camera->showCurrent();
    }
}

} // namespace offsetlab
