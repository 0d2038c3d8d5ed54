#include "ui/session/cluster_controls.h"

#include "core/views/copies.h"
#include "core/views/directory.h"
#include "core/views/sends.h"
#include "ui/kit/controls.h"
#include "ui/session/live_controls.h"
#include "ui/session/part_tag.h"
#include "ui/text/words.h"

#include <QHBoxLayout>

namespace offsetlab {
namespace {

struct ClusterControls {
    Q_DECLARE_TR_FUNCTIONS(ClusterControls)
};

/// What a broker's button would do and say now.
struct BrokerOffer {
    Action action;
    QString text;
    bool isEnabled = true;
};

QPushButton* makeBrokerButton(const UiContext& context, BrokerId broker, const QString& tip,
                              const std::function<BrokerOffer(const BrokerStatus&)>& offer)
{
    QPushButton* button = makeButton({}, tip);
    button->setAccessibleDescription(phrase(ClusterControls::tr("Broker %1"), broker));
    setTag(button, tagOf(offer({broker}).action));
    // As wide as its longest label, so that the second click lands where the first did.
    const QFontMetrics letters(context.theme.font(14, QFont::Medium));
    int width = 0;
    for (const auto state : {BrokerStatus::State::Up, BrokerStatus::State::Slowed, BrokerStatus::State::Crashed}) {
        width = std::max(width, letters.horizontalAdvance(offer({broker, state}).text));
    }
    button->setFixedWidth(width + context.theme.px(22));
    const auto now = [context, broker, offer] { return offer(brokerStatus(context.world(), broker)); };
    QObject::connect(button, &QPushButton::clicked, button,
                     [run = context.session, now] { run->perform(now().action); });
    return keptFresh(context, button, [now](QPushButton* self) {
        const BrokerOffer current = now();
        self->setText(current.text);
        self->setEnabled(current.isEnabled);
    });
}

SettingValue producerSetting(const UiContext& context, ProducerId producer, std::string_view name)
{
    return findSetting(producerSettings(), name)->get(settingsOf(context.world(), producer));
}

} // namespace

QWidget* makeBrokerButtons(const UiContext& context, BrokerId broker)
{
    using enum BrokerStatus::State;
    auto* buttons = new QWidget;
    auto* row = new QHBoxLayout(buttons);
    row->setContentsMargins({});
    row->setSpacing(context.theme.px(3));
    row->addWidget(makeBrokerButton(
        context, broker,
        ClusterControls::tr("Crash kills the broker without a word. Restart begins it again, with its logs."),
        [](const BrokerStatus& it) {
            return it.isUp()
                       ? BrokerOffer{action::CrashBroker{it.id}, ClusterControls::tr("Crash")}
                       : BrokerOffer{action::StartBroker{it.id}, ClusterControls::tr("Restart"), it.state != Starting};
        }));
    row->addWidget(makeBrokerButton(
        context, broker, ClusterControls::tr("A controlled shutdown: it hands over what it leads at once"),
        [](const BrokerStatus& it) {
            return BrokerOffer{action::StopBroker{it.id}, ClusterControls::tr("Stop"), it.isUp()};
        }));
    row->addWidget(makeBrokerButton(
        context, broker,
        phrase(ClusterControls::tr("It stops fetching as a follower for %1, or until you resume it"),
               Words::duration(brokerSlowness)),
        [](const BrokerStatus& it) {
            return it.state == Slowed ? BrokerOffer{action::FreezeBroker{it.id}, ClusterControls::tr("Resume")}
                                      : BrokerOffer{action::FreezeBroker{it.id, brokerSlowness},
                                                    ClusterControls::tr("Slow"), it.isUp()};
        }));
    setShown(buttons, context.shows(Control::Brokers));
    return buttons;
}

QPushButton* makeElectionButton(const UiContext& context, TopicPartition partition, ElectionType type)
{
    QPushButton* button =
        type == ElectionType::Unclean
            ? makeQuietButton(
                  ClusterControls::tr("Force an unclean election"),
                  ClusterControls::tr("kafka-leader-election: a copy that is behind leads, and what it lacks is lost"))
            : makeQuietButton(ClusterControls::tr("Elect the preferred leader"),
                              ClusterControls::tr("kafka-leader-election: the first replica leads again, without "
                                                  "waiting for the controller's check"));
    performing(context, button,
               action::ElectLeader{nameOf(context.world(), partition.topic), partition.partition, type});
    return keptFresh(context, button, [=](QPushButton* self) {
        setShown(self, !context.windowParts && canElect(context.world(), partition, type));
    });
}

ChoiceButton* makeAcksChoice(const UiContext& context, ProducerId producer)
{
    const auto acks = [context, producer] { return producerSetting(context, producer, "acks"); };
    return makeChoice(context, {"acks",
                                ClusterControls::tr("When it is told that a record is written"),
                                {Scope::Producer, nameOf(context.world(), producer), {{"acks"}}},
                                {{ClusterControls::tr("acks = 0: never"), "0"},
                                 {ClusterControls::tr("acks = 1: once the leader has it"), "1"},
                                 {ClusterControls::tr("acks = all: once every copy in sync has it"), "all"}},
                                acks,
                                [=] {
                                    return Face{phrase(ClusterControls::tr("acks = %1"), std::get<std::string>(acks())),
                                                context.shows(Control::Acks)};
                                }});
}

ChoiceButton* makeIdempotenceChoice(const UiContext& context, ProducerId producer)
{
    return makeChoice(context,
                      {"idempotence",
                       ClusterControls::tr("enable.idempotence, which needs acks = all"),
                       {Scope::Producer, nameOf(context.world(), producer), {{"enable.idempotence"}}},
                       {{ClusterControls::tr("On: a retry is written once"), true},
                        {ClusterControls::tr("Off: a retry is written again"), false}},
                       [context, producer] { return producerSetting(context, producer, "enable.idempotence"); },
                       [=] {
                           const ProducerSettings& settings = settingsOf(context.world(), producer);
                           return Face{settings.isIdempotent() ? ClusterControls::tr("idempotence on")
                                                               : ClusterControls::tr("idempotence off"),
                                       context.shows(Control::Acks) && settings.acks == Acks::All};
                       }});
}

QPushButton* makeLoseAckButton(const UiContext& context, ProducerId producer)
{
    QPushButton* button =
        makeButton(ClusterControls::tr("Lose next ack"),
                   ClusterControls::tr("The leader writes its next batch, and the answer never arrives"));
    setShown(button, context.shows(Control::LoseAck));
    performing(context, button, action::LoseAck{nameOf(context.world(), producer)});
    return keptFresh(context, button, [=](QPushButton* self) {
        self->setEnabled(!sendOutcomeOf(context.world(), producer).willLoseAck);
    });
}

} // namespace offsetlab
