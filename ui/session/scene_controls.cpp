#include "ui/session/scene_controls.h"

#include "core/settings/settings_table.h"
#include "core/views/consumer_memory.h"
#include "core/views/directory.h"
#include "core/views/lane.h"
#include "core/views/real_clients.h"
#include "core/views/wire.h"
#include "ui/kit/controls.h"
#include "ui/kit/text_line.h"
#include "ui/session/live_controls.h"
#include "ui/session/part_tag.h"
#include "ui/text/commit_mode_text.h"

#include <QBoxLayout>

namespace offsetlab {

namespace {

using namespace std::chrono_literals;

struct SceneControls {
    Q_DECLARE_TR_FUNCTIONS(SceneControls)
};

ChoiceButton* makeAcknowledgementChoice(const UiContext& context, GroupId group)
{
    const auto mode = [context, group] {
        return std::string(
            settingsOf(context.world(), group).acknowledgement == Acknowledgement::Implicit ? "implicit" : "explicit");
    };
    return makeChoice(context, {"acknowledgement",
                                SceneControls::tr("How a consumer acknowledges (a change restarts it)"),
                                {Scope::Group, nameOf(context.world(), group), {{"share.acknowledgement.mode"}}},
                                {{SceneControls::tr("Implicit: the next poll accepts the whole batch"), "implicit"},
                                 {SceneControls::tr("Explicit: accept, release or reject each record"), "explicit"}},
                                mode,
                                [=] { return Face{asText(mode()), context.shows(Control::CommitMode)}; }});
}

template <typename Id>
void addFocusCommands(QMenu& menu, const UiContext& context, Id id, std::set<Id> ViewOptions::* hidden)
{
    menu.addAction(SceneControls::tr("Show only this"), &menu,
                   [context, id] { context.view->showOnly(context.world(), id); });
    menu.addAction(SceneControls::tr("Hide"), &menu, [view = context.view, id, hidden] {
        std::set<Id> more = view->options().*hidden;
        more.insert(id);
        view->set(hidden, more);
    });
}

} // namespace

QPushButton* makeSendButton(const UiContext& context, ProducerId producer)
{
    const World& world = context.world();
    QPushButton* send =
        makeButton(SceneControls::tr("Send one"),
                   phrase(SceneControls::tr("Append one record to %1 now"), nameOf(world, topicOf(world, producer))));
    setShown(send, context.shows(Control::Send));
    return performing(context, send, action::Produce{.producer = nameOf(world, producer)});
}

ChoiceButton* makeRateChoice(const UiContext& context, ProducerId producer)
{
    const auto rate = [context, producer] { return settingsOf(context.world(), producer).rate; };
    SettingMenu menu{"rate",
                     SceneControls::tr("How many records it sends"),
                     {Scope::Producer, nameOf(context.world(), producer), {{"rate"}}},
                     {},
                     rate,
                     [context, rate] { return Face{Words::rate(rate()), context.shows(Control::Send)}; }};
    for (const double each : {0.0, 0.2, 0.5, 1.0, 1.5, 2.0, 3.0, 5.0, 10.0, 20.0, 50.0, 100.0}) {
        menu.values.emplace_back(Words::rate(each), each);
    }
    return makeChoice(context, menu);
}

ChoiceButton* makeRetentionTimeChoice(const UiContext& context, TopicId topic)
{
    const auto time = [context, topic] { return settingsOf(context.world(), topic).retentionTime; };
    const QString noLimit = SceneControls::tr("no time limit");
    SettingMenu menu{"retentionTime",
                     SceneControls::tr("How long records are kept (retention.ms)"),
                     {Scope::Topic, nameOf(context.world(), topic), {{"retention.ms"}}},
                     {},
                     [time] { return time().count(); },
                     [=] {
                         return Face{time() == unlimitedTime
                                         ? noLimit
                                         : phrase(SceneControls::tr("keeps %1"), Words::duration(time())),
                                     settingsOf(context.world(), topic).deletes() && context.shows(Control::Retention)};
                     }};
    for (const Millis each :
         std::initializer_list<Millis>{5s, 10s, 20s, 30s, 1min, 10min, 1h, 24h, 168h, unlimitedTime}) {
        menu.values.emplace_back(each == unlimitedTime ? noLimit : Words::duration(each), each.count());
    }
    return makeChoice(context, menu);
}

ChoiceButton* makeRetentionSizeChoice(const UiContext& context, TopicId topic)
{
    const auto bytes = [context, topic] { return settingsOf(context.world(), topic).retentionBytes; };
    SettingMenu menu{"retentionSize",
                     SceneControls::tr("How much each partition keeps (retention.bytes)"),
                     {Scope::Topic, nameOf(context.world(), topic), {{"retention.bytes"}}},
                     {},
                     bytes,
                     [=] {
                         return Face{bytes() == unlimitedBytes
                                         ? SceneControls::tr("any size")
                                         : phrase(SceneControls::tr("trims each to %1"), Words::bytes(bytes())),
                                     settingsOf(context.world(), topic).deletes() && context.shows(Control::Retention)};
                     }};
    for (const std::int64_t each :
         std::initializer_list<std::int64_t>{500, 1000, 2000, 10'000, 1'000'000, unlimitedBytes}) {
        menu.values.emplace_back(each == unlimitedBytes ? SceneControls::tr("no size limit") : Words::bytes(each),
                                 each);
    }
    return makeChoice(context, menu);
}

QWidget* makeTransactionButtons(const UiContext& context, TopicId topic)
{
    const Theme& theme = context.theme;
    const std::string& name = nameOf(context.world(), topic);
    auto* bar = new QWidget;
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins({});
    row->addWidget(
        new TextLine(theme.font(13, QFont::DemiBold), theme.colours.ink, SceneControls::tr("A transaction is open:")));
    for (const auto& [label, end] : {std::pair(SceneControls::tr("Commit it"), TransactionEnd::Commit),
                                     std::pair(SceneControls::tr("Abort it"), TransactionEnd::Abort)}) {
        row->addWidget(performing(context, makeButton(label), action::EndTransaction{name, end}));
    }
    row->addStretch();
    return keptFresh(context, bar, [context, topic](QWidget* self) {
        setShown(self, logsOf(context.world(), topic).awaitsEndOfTransaction && context.shows(Control::Transaction));
    });
}

ChoiceButton* makeCommitChoice(const UiContext& context, GroupId group)
{
    if (settingsOf(context.world(), group).isShare) {
        return makeAcknowledgementChoice(context, group);
    }
    const auto mode = [context, group] { return settingsOf(context.world(), group).commit; };
    // A lesson or a challenge takes the action as its file has it.
    const bool finishBatch = !context.windowParts;
    SettingMenu menu{"commitMode",
                     SceneControls::tr("When a consumer commits (a change restarts it)"),
                     {Scope::Group, nameOf(context.world(), group), {{"commit"}}, finishBatch},
                     {},
                     [mode] { return std::string(policyOf(mode()).name); },
                     [=] {
                         return Face{CommitModeText::of(mode()).name,
                                     context.shows(Control::CommitMode) && !isWhollyReal(context.world(), group)};
                     }};
    for (const CommitMode each : commitModes()) {
        menu.values.emplace_back(CommitModeText::of(each).choice, std::string(policyOf(each).name));
    }
    return makeChoice(context, menu);
}

ChoiceButton* makeProcessingChoice(const UiContext& context, GroupId group)
{
    const auto time = [context, group] { return settingsOf(context.world(), group).processing; };
    SettingMenu menu{"processing",
                     SceneControls::tr("Time to process one record"),
                     {Scope::Group, nameOf(context.world(), group), {{"processing"}}},
                     {},
                     [time] { return time().count(); },
                     [=] {
                         return Face{phrase(SceneControls::tr("%1 each"), Words::duration(time())),
                                     !settingsOf(context.world(), group).commitPolicy().isByHand
                                         && context.shows(Control::Processing)
                                         && !isWhollyReal(context.world(), group)};
                     }};
    for (const Millis each : std::initializer_list<Millis>{10ms, 100ms, 200ms, 500ms, 1s, 1500ms, 2s, 3s, 5s}) {
        menu.values.emplace_back(Words::duration(each), each.count());
    }
    return makeChoice(context, menu);
}

QPushButton* makeAddConsumerButton(const UiContext& context, GroupId group)
{
    QPushButton* add =
        makeQuietButton(SceneControls::tr("+ Consumer"), SceneControls::tr("Start another consumer in this group"));
    setShown(add, context.shows(Control::AddConsumer));
    return performing(context, add, action::AddConsumer{nameOf(context.world(), group)});
}

QPushButton* makeResetButton(const UiContext& context, GroupId group)
{
    QPushButton* reset = makeQuietButton(SceneControls::tr("Reset…"), SceneControls::tr("Reset this group's offsets"));
    setShown(reset, context.builder != nullptr);
    QObject::connect(reset, &QPushButton::clicked, reset,
                     [context, group] { context.builder->resetOffsets(nameOf(context.world(), group)); });
    return reset;
}

std::pair<Action, QString> powerActionOf(const World& world, ConsumerId consumer)
{
    const ConsumerMemory memory = memoryOf(world, consumer);
    const std::string& name = nameOf(world, consumer);
    if (memory.isRunning) {
        return {action::Crash{name}, SceneControls::tr("Crash")};
    }
    return {action::Start{name}, memory.isDead() ? SceneControls::tr("Restart") : SceneControls::tr("Start")};
}

QPushButton* makePowerButton(const UiContext& context, ConsumerId consumer)
{
    const std::string& name = nameOf(context.world(), consumer);
    QPushButton* power =
        makeButton({}, SceneControls::tr("Crash kills the process without a word. Restart begins a new one."));
    setTag(power, tagOf(action::Crash{name}));
    power->setAccessibleDescription(asText(name));
    // As wide as its longest label, so that the second click lands where the first did.
    power->setFixedWidth(
        QFontMetrics(context.theme.font(14, QFont::Medium)).horizontalAdvance(SceneControls::tr("Restart"))
        + context.theme.px(22));
    QObject::connect(power, &QPushButton::clicked, power, [context, consumer] {
        // So that the close-up will open on what the banner is about.
        const std::vector<TopicPartition> owned = assignedTo(context.world(), consumer);
        if (context.view->options().view != StageView::CloseUp && context.view->selection() == Selection()
            && !owned.empty()) {
            context.view->setFocus({groupOf(context.world(), consumer), owned.front(), consumer});
        }
        context.session->perform(powerActionOf(context.world(), consumer).first);
    });
    return keptFresh(context, power, [context, consumer](QPushButton* self) {
        self->setText(powerActionOf(context.world(), consumer).second);
        const bool isOffered =
            context.shows(Control::Crash) || (!isRunning(context.world(), consumer) && context.shows(Control::Stop));
        setShown(self, isOffered && !isReal(context.world(), consumer));
    });
}

QPushButton* makeStopButton(const UiContext& context, ConsumerId consumer)
{
    const std::string& name = nameOf(context.world(), consumer);
    QPushButton* stop =
        makeQuietButton(SceneControls::tr("Stop"),
                        SceneControls::tr("Close cleanly: tell the broker, and with auto-commit, commit first"));
    stop->setAccessibleDescription(asText(name));
    return keptFresh(context, performing(context, stop, action::Stop{name}), [context, consumer](QPushButton* self) {
        setShown(self, isRunning(context.world(), consumer) && context.shows(Control::Stop));
    });
}

void addFocusCommands(QMenu& menu, const UiContext& context, GroupId group)
{
    addFocusCommands(menu, context, group, &ViewOptions::hiddenGroups);
}

void addFocusCommands(QMenu& menu, const UiContext& context, TopicId topic)
{
    addFocusCommands(menu, context, topic, &ViewOptions::hiddenTopics);
}

} // namespace offsetlab
