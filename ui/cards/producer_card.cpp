#include "ui/cards/producer_card.h"

#include "core/views/directory.h"
#include "ui/kit/controls.h"
#include "ui/session/part_tag.h"
#include "ui/text/words.h"

#include <QBoxLayout>
#include <QWheelEvent>

#include <array>
#include <set>

namespace offsetlab {
namespace {

constexpr std::array rates{0.0, 0.2, 0.5, 1.0, 1.5, 2.0, 3.0, 5.0, 10.0, 20.0, 50.0, 100.0};

/// Leaves the wheel to the column that it sits in, so that scrolling never changes a rate.
class RateSlider : public QSlider {
public:
    using QSlider::QSlider;

protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

double rateAt(int notch)
{
    return rates.at(static_cast<std::size_t>(notch));
}

} // namespace

ProducerCard::ProducerCard(const UiContext& context, ProducerId producer, QWidget* parent)
    : QFrame(parent)
    , m_context(context)
    , m_id(producer)
    , m_rate(new TextLine(context.theme.font(13), context.theme.colours.muted))
    , m_slider(new RateSlider(Qt::Horizontal))
    , m_placement(new TextLine(context.theme.font(12), context.theme.colours.muted))
{
    const Theme& theme = context.theme;
    const std::string name = nameOf(context.world(), producer);
    const std::string topic = nameOf(context.world(), topicOf(context.world(), producer));
    setObjectName("inset");

    // Without tracking, one drag of the slider is one action.
    m_slider->setTracking(false);
    m_slider->setRange(0, static_cast<int>(rates.size()) - 1);
    m_slider->setPageStep(1);
    m_slider->setFocusPolicy(Qt::TabFocus);
    m_slider->setMinimumHeight(20);
    m_slider->setAccessibleName(phrase(tr("Rate of %1"), name));
    connect(m_slider, &QSlider::sliderMoved, this, [this](int notch) { m_rate->setText(Words::rate(rateAt(notch))); });
    connect(m_slider, &QSlider::valueChanged, this, [this, name](int notch) {
        m_context.session->perform(action::Set{Scope::Producer, name, {{"rate", rateAt(notch)}}});
    });

    QPushButton* send = makeButton(tr("Send one"), phrase(tr("Append one record to %1 now"), topic));
    connect(send, &QPushButton::clicked, this,
            [this, name] { m_context.session->perform(action::Produce{.producer = name}); });

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(theme.px(8), theme.px(7), theme.px(8), theme.px(8));
    layout->setSpacing(theme.px(4));
    auto* header = new QHBoxLayout;
    header->setSpacing(0);
    header->addWidget(new TextLine(theme.font(15, QFont::Bold), theme.colours.ink, asText(name)), 1);
    addItemMenu(*header, context, {Scope::Producer, name});
    layout->addLayout(header);
    if (topicIds(context.world()).size() > 1) {
        layout->addWidget(new TextLine(theme.font(12), theme.colours.muted, phrase(tr("to %1"), topic)));
    }
    layout->addWidget(m_rate);
    layout->addWidget(m_slider);
    layout->addWidget(m_placement);
    layout->addWidget(send);

    setTag(this, tagOf(Spot::Kind::Producer, name));
    setTag(send, tagOf(action::Produce{.producer = name}));
    setTag(m_slider, tagOf(action::Set{Scope::Producer, name, {{"rate"}}}));
    send->setVisible(context.shows(Control::Send));
    m_slider->setVisible(context.shows(Control::Send));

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
    return keys == 1 ? tr("1 key, by hash") : phrase(tr("%1 keys, by hash"), keys);
}

void ProducerCard::refresh()
{
    m_placement->setText(placement());
    if (!m_slider->isSliderDown()) {
        const double rate = settingsOf(m_context.world(), m_id).rate;
        const QSignalBlocker blocker(m_slider);
        m_slider->setValue(static_cast<int>(std::ranges::lower_bound(rates, rate) - rates.begin()));
        m_rate->setText(Words::rate(rate));
    }
}

} // namespace offsetlab
