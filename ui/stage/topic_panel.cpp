#include "ui/stage/topic_panel.h"

#include "core/views/directory.h"
#include "core/views/lane.h"
#include "ui/kit/controls.h"
#include "ui/session/part_tag.h"
#include "ui/session/setting_choice.h"

#include <QMenu>

namespace offsetlab {

using namespace std::chrono_literals;

TopicPanel::TopicPanel(const UiContext& context, TopicId topic, QWidget* parent)
    : QFrame(parent)
    , m_context(context)
    , m_id(topic)
    , m_name(nameOf(context.world(), topic))
    , m_header(new QHBoxLayout)
    , m_logView(new LogView(context, topic))
    , m_retentionTime(makeRetentionTimeButton())
    , m_retentionSize(makeRetentionSizeButton())
    , m_camera(makeCameraButton())
    , m_stored(new TextLine(context.theme.font(13), context.theme.colours.muted))
    , m_transaction(makeTransactionButtons())
{
    const Theme& theme = context.theme;
    setObjectName("card");
    setMinimumWidth(theme.px(300));
    m_stored->setObjectName("stored");

    auto* header = new QHBoxLayout;
    header->setSpacing(theme.px(6));
    auto* name = new TextLine(theme.font(17, QFont::Bold), theme.colours.ink, asText(m_name));
    name->setMinimumWidth(std::min(name->sizeHint().width(), theme.px(120)));
    header->addWidget(name);
    if (QMenu* menu = addItemMenu(*header, context, {Scope::Topic, m_name})) {
        menu->addAction(tr("Delete records…"), this, [this] { m_context.builder->deleteRecords(m_name); });
    }
    header->addWidget(m_retentionTime);
    header->addWidget(m_retentionSize);
    header->addSpacing(theme.px(6));
    header->addStretch();
    auto* summary = new QHBoxLayout;
    summary->setSpacing(theme.px(6));
    summary->addWidget(m_stored, 1);
    if (context.builder != nullptr) {
        QPushButton* send =
            makeQuietButton(tr("Send…"), tr("Type a key and a value, and see the hash choose a partition"));
        QPushButton* grow = makeQuietButton(tr("+ Partition"), tr("Add a partition. Kafka can never take one away."));
        connect(send, &QPushButton::clicked, this, [this] { m_context.builder->send(m_name); });
        connect(grow, &QPushButton::clicked, this, [this] { m_context.builder->addPartition(m_name); });
        summary->addWidget(send);
        summary->addWidget(grow);
    }
    summary->addWidget(m_camera);
    auto* lagHeading = new TextLine(theme.font(12, QFont::DemiBold), theme.colours.muted, tr("LAG"));
    lagHeading->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    summary->addWidget(lagHeading);
    m_header->setSpacing(0);
    m_header->addLayout(header);
    m_header->addLayout(summary, 1);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(theme.px(12), theme.px(4), theme.px(12), theme.px(3));
    layout->setSpacing(0);
    layout->addLayout(m_header);
    layout->addWidget(m_transaction);
    layout->addWidget(m_logView, 1);

    setTag(this, tagOf(Spot::Kind::Topic, m_name));
    setTag(m_retentionTime, tagOf(action::Set{Scope::Topic, m_name, {{"retention.ms"}}}));
    setTag(m_retentionSize, tagOf(action::Set{Scope::Topic, m_name, {{"retention.bytes"}}}));
    setTag(m_transaction, tagOf(action::EndTransaction{m_name}));
    m_camera->setVisible(!context.windowParts);
    lagHeading->setVisible(!m_logView->stage().groups().empty());

    connect(context.session, &Session::changed, this, &TopicPanel::refresh);
    connect(m_logView, &LogView::cameraChanged, this, &TopicPanel::refresh);
    refresh();
}

void TopicPanel::resizeEvent(QResizeEvent* /*event*/)
{
    const int withoutBuilder = m_context.shows(Control::Retention) ? 560 : 300;
    m_header->setDirection(width() < m_context.theme.px(m_context.builder != nullptr ? 720 : withoutBuilder)
                               ? QBoxLayout::TopToBottom
                               : QBoxLayout::LeftToRight);
}

ChoiceButton* TopicPanel::makeRetentionTimeButton()
{
    std::vector<ChoiceButton::Choice> choices;
    for (const Millis time :
         std::initializer_list<Millis>{5s, 10s, 20s, 30s, 1min, 10min, 1h, 24h, 168h, unlimitedTime}) {
        choices.push_back(settingChoice(*m_context.session,
                                        time == unlimitedTime ? tr("no time limit") : Words::duration(time),
                                        {Scope::Topic, m_name, {{"retention.ms", time.count()}}},
                                        [this] { return settings().retentionTime.count(); }));
    }
    auto* button = new ChoiceButton(tr("How long records are kept (retention.ms)"), choices);
    button->setObjectName("retentionTime");
    return button;
}

ChoiceButton* TopicPanel::makeRetentionSizeButton()
{
    std::vector<ChoiceButton::Choice> choices;
    for (const std::int64_t bytes :
         std::initializer_list<std::int64_t>{500, 1000, 2000, 10'000, 1'000'000, unlimitedBytes}) {
        choices.push_back(settingChoice(
            *m_context.session, bytes == unlimitedBytes ? tr("no size limit") : Words::bytes(bytes),
            {Scope::Topic, m_name, {{"retention.bytes", bytes}}}, [this] { return settings().retentionBytes; }));
    }
    auto* button = new ChoiceButton(tr("How much each partition keeps (retention.bytes)"), choices);
    button->setObjectName("retentionSize");
    return button;
}

ChoiceButton* TopicPanel::makeCameraButton()
{
    const LogCamera* camera = &m_logView->stage().camera();
    auto* button = new ChoiceButton(
        tr("Ctrl+wheel zooms a log, Shift+wheel scrolls it"),
        {{tr("whole log"), [camera] { return camera->showsWholeLog(); }, [this] { m_logView->showWholeLog(); }},
         {tr("follow the end"), [camera] { return camera->followsEnd(); }, [this] { m_logView->followEnd(); }}});
    button->setObjectName("camera");
    return button;
}

QWidget* TopicPanel::makeTransactionButtons()
{
    const Theme& theme = m_context.theme;
    auto* bar = new QWidget;
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins({});
    row->addWidget(new TextLine(theme.font(13, QFont::DemiBold), theme.colours.ink, tr("A transaction is open:")));
    for (const auto& [label, end] :
         {std::pair(tr("Commit it"), TransactionEnd::Commit), std::pair(tr("Abort it"), TransactionEnd::Abort)}) {
        QPushButton* button = makeButton(label);
        connect(button, &QPushButton::clicked, this,
                [this, action = action::EndTransaction{m_name, end}] { m_context.session->perform(action); });
        row->addWidget(button);
    }
    row->addStretch();
    return bar;
}

const TopicSettings& TopicPanel::settings() const
{
    return settingsOf(m_context.world(), m_id);
}

void TopicPanel::refresh()
{
    const TopicLogs logs = logsOf(m_context.world(), m_id);
    m_retentionTime->setValueText(settings().retentionTime == unlimitedTime
                                      ? tr("no time limit")
                                      : phrase(tr("keeps %1"), Words::duration(settings().retentionTime)));
    m_retentionSize->setValueText(settings().retentionBytes == unlimitedBytes
                                      ? tr("any size")
                                      : phrase(tr("trims each to %1"), Words::bytes(settings().retentionBytes)));
    m_retentionTime->setVisible(settings().deletes() && m_context.shows(Control::Retention));
    m_retentionSize->setVisible(settings().deletes() && m_context.shows(Control::Retention));
    m_transaction->setVisible(logs.awaitsEndOfTransaction && m_context.shows(Control::Transaction));
    m_stored->setText(phrase(settings().compacts() ? tr("compacted · %1 stored · %2") : tr("%1 stored · %2"),
                             logs.records, Words::bytes(logs.bytes)));

    const LogCamera& camera = m_logView->stage().camera();
    const QString zoomed = camera.followsEnd() ? tr("follow the end") : tr("zoomed in");
    m_camera->setValueText(camera.showsWholeLog() ? tr("whole log") : zoomed);
}

} // namespace offsetlab
