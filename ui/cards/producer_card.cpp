#include "ui/cards/producer_card.h"

#include "core/views/directory.h"
#include "ui/kit/controls.h"
#include "ui/session/part_tag.h"
#include "ui/session/scene_controls.h"
#include "ui/text/copy_text.h"

#include <QBoxLayout>
#include <QMenu>

#include <set>

namespace offsetlab {

ProducerCard::ProducerCard(const UiContext& context, ProducerId producer, QWidget* parent)
    : QFrame(parent)
    , m_context(context)
    , m_id(producer)
    , m_rate(new TextLine(context.theme.font(13), context.theme.colours.muted))
    , m_placement(new TextLine(context.theme.font(12), context.theme.colours.muted))
{
    const Theme& theme = context.theme;
    const std::string name = nameOf(context.world(), producer);
    setObjectName("card");
    setAccessibleName(asText(name));
    setTag(this, tagOf(Spot::Kind::Producer, name));

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(theme.px(6), theme.px(7), theme.px(6), theme.px(7));
    layout->setSpacing(theme.px(3));
    auto* header = new QHBoxLayout;
    header->setSpacing(0);
    header->setContentsMargins(theme.px(4), 0, 0, 0);
    header->addWidget(new TextLine(theme.font(15, QFont::Bold), theme.colours.ink, asText(name)), 1);
    if (QMenu* menu = addItemMenu(*header, context, {Scope::Producer, name}, this)) {
        menu->addAction(tr("Lose its next acknowledgement"), this,
                        [run = context.session, name] { run->perform(action::LoseAck{name}); });
    }
    layout->addLayout(header);
    layout->addWidget(makeRateChoice(context, producer), 0, Qt::AlignLeft);
    for (TextLine* line : {m_rate, m_placement}) {
        line->setAlignment(Qt::AlignHCenter);
        layout->addWidget(line);
    }
    layout->addWidget(makeSendButton(context, producer));
    m_rate->setHidden(context.shows(Control::Send));

    context.keepFresh(this, &ProducerCard::refresh);
    refresh();
}

QString ProducerCard::placement() const
{
    const ProducerSettings& settings = settingsOf(m_context.world(), m_id);
    if (settings.partitioner == PartitionerKind::RoundRobin) {
        return tr("round robin");
    }
    const auto keys = std::ssize(std::set<std::string_view>(settings.keys.begin(), settings.keys.end()));
    if (keys > 0 && settings.ignoreKeys) {
        return tr("keys ignored, sticky");
    }
    if (keys == 0) {
        return tr("no key, sticky");
    }
    if (settings.keyHash() == KeyHash::Crc32) {
        return keys == 1 ? tr("1 key, by CRC-32") : phrase(tr("%1 keys, by CRC-32"), keys);
    }
    return keys == 1 ? tr("1 key, by hash") : phrase(tr("%1 keys, by hash"), keys);
}

void ProducerCard::refresh()
{
    const Colours& colours = m_context.theme.colours;
    const Sentence troubles = CopyText::troubles(sendOutcomeOf(m_context.world(), m_id));
    m_placement->setChoices(troubles.headline.isEmpty() ? QStringList{placement(), QString()}
                                                        : QStringList{troubles.headline, troubles.detail});
    m_placement->setColour(troubles.tone == Tone::Plain ? colours.muted : colours.tone(troubles.tone));
    m_rate->setText(Words::rate(settingsOf(m_context.world(), m_id).rate));
}

} // namespace offsetlab
