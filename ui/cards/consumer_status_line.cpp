#include "ui/cards/consumer_status_line.h"

#include "core/views/consumer_memory.h"
#include "core/views/directory.h"
#include "core/views/real_clients.h"
#include "core/views/wire.h"
#include "ui/text/status_text.h"

#include <QBoxLayout>

namespace offsetlab {

ConsumerStatusLine::ConsumerStatusLine(const UiContext& context, ConsumerId consumer, QWidget* parent)
    : QWidget(parent)
    , m_context(context)
    , m_id(consumer)
    , m_ring(new TimerRing(context.theme))
    , m_words(new TextLine(context.theme.font(12.5), context.theme.colours.muted))
{
    m_words->setObjectName("status");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(context.theme.px(4));
    row->addWidget(m_ring);
    row->addWidget(m_words, 1);
    context.keepFresh(this, &ConsumerStatusLine::refresh);
    connect(context.view, &ViewState::optionsChanged, this, &ConsumerStatusLine::refresh);
    refresh();
}

QString ConsumerStatusLine::spoken() const
{
    return m_crashGoesUnsaid ? phrase(tr("crashed · %1"), m_words->text()) : m_words->text();
}

void ConsumerStatusLine::refresh()
{
    const World& world = m_context.world();
    const Colours& colours = m_context.theme.colours;
    const ConsumerMemory memory = memoryOf(world, m_id);
    const ConsumerStatus status = consumerStatus(world, m_id);
    const std::optional<RealStatus> real = realStatusOf(world, m_id);
    if (m_context.showsOnlyWhatKafkaKnows() && !real) {
        m_crashGoesUnsaid = false;
        m_ring->setTimer({}, colours.muted);
        const QString owned = Words::partitions(world, assignedTo(world, m_id));
        m_words->setChoices(owned.isEmpty() ? QStringList{tr("owns nothing")}
                                            : QStringList{phrase(tr("a member: owns %1"), owned), tr("a member")});
        m_words->setColour(colours.muted);
        return;
    }
    const bool isDead = memory.isDead() || (real && real->standing == RealStatus::Standing::Silent);
    m_crashGoesUnsaid = memory.thrown || (memory.hasCrashed && status.timer && !status.partitions.empty());
    m_ring->setTimer(status.timer, isDead ? colours.harm : m_context.colourOf(groupOf(world, m_id)));
    m_words->setChoices(StatusText::consumer(world, m_id, status));
    m_words->setColour(isDead ? colours.harm : colours.muted);
}

} // namespace offsetlab
