#include "ui/cards/banner.h"

#include "ui/kit/controls.h"
#include "ui/session/part_tag.h"

#include <QMouseEvent>
#include <QPainter>

namespace offsetlab {

Banner::Banner(const UiContext& context, QWidget* parent)
    : QWidget(parent)
    , m_context(context)
{
    m_text.setCacheEnabled(true);
    setTag(this, tagOf(Spot::Kind::Banner));
    setMouseTracking(true);
    setAttribute(Qt::WA_Hover);
    connect(context.session, &Session::changed, this, &Banner::refresh);
    connect(context.view, &ViewState::optionsChanged, this, &Banner::refresh);
    setTheme(context.theme);
    refresh();
}

void Banner::setTheme(const Theme& theme)
{
    m_context.theme = theme;
    setContentsMargins(theme.px(14), theme.px(3), theme.px(14), theme.px(3));
    setFixedHeight(2 * QFontMetrics(theme.font(16)).height() + theme.px(8));
    layOutText();
    update();
}

void Banner::paintEvent(QPaintEvent* /*event*/)
{
    const Colours& colours = m_context.theme.colours;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    switch (m_sentence.tone) {
    case Tone::Plain:
        painter.setPen(colours.calmBorder);
        painter.setBrush(colours.calmFill);
        break;
    case Tone::Caution:
        painter.setPen(colours.cautionBorder);
        painter.setBrush(colours.cautionFill);
        break;
    case Tone::Harm:
        painter.setPen(colours.harmBorder);
        painter.setBrush(colours.harmFill);
        break;
    }
    const int corner = m_context.theme.px(9);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), corner, corner);

    // Only under the pointer, since underlining would make it harder to read from afar.
    QList<QTextLayout::FormatRange> terms;
    if (underMouse() && m_context.help != nullptr) {
        QTextCharFormat underlined;
        underlined.setUnderlineStyle(QTextCharFormat::DotLine);
        for (const Glossary::Mention& mention : Glossary::builtIn().mentionsIn(m_text.text())) {
            terms.append({mention.start, mention.length, underlined});
        }
    }
    painter.setClipRect(contentsRect());
    painter.setPen(colours.ink);
    m_text.draw(&painter, textOrigin(), terms);
}

void Banner::mouseMoveEvent(QMouseEvent* event)
{
    setCursor(mentionAt(event->position()) ? Qt::WhatsThisCursor : Qt::ArrowCursor);
}

void Banner::mousePressEvent(QMouseEvent* event)
{
    if (const auto mention = mentionAt(event->position()); mention && event->button() == Qt::LeftButton) {
        m_context.help->lookUp(mention->entry->term);
    }
}

QPointF Banner::textOrigin() const
{
    const QRectF room = contentsRect();
    return {room.left(), room.top() + std::max(0.0, (room.height() - m_text.boundingRect().height()) / 2)};
}

std::optional<Glossary::Mention> Banner::mentionAt(QPointF point) const
{
    point -= textOrigin();
    for (int index = 0; m_context.help != nullptr && index < m_text.lineCount(); ++index) {
        const QTextLine line = m_text.lineAt(index);
        const int at =
            line.naturalTextRect().contains(point) ? line.xToCursor(point.x(), QTextLine::CursorOnCharacter) : -1;
        for (const Glossary::Mention& mention : Glossary::builtIn().mentionsIn(m_text.text())) {
            if (at >= mention.start && at < mention.start + mention.length) {
                return mention;
            }
        }
    }
    return std::nullopt;
}

void Banner::resizeEvent(QResizeEvent* /*event*/)
{
    layOutText();
}

void Banner::refresh()
{
    // The narrator knows everything.
    const Sentence latest =
        m_context.showsOnlyWhatKafkaKnows()
            ? Sentence{tr("This is all that Kafka knows."),
                       tr("It has the logs, the bookmarks and who is a member. It cannot see into a consumer or the "
                          "world, so lag 0 means committed, and not done.")}
            : m_context.session->banner();
    if (latest != m_sentence) {
        m_sentence = latest;
        setAccessibleName(m_sentence.whole());
        layOutText();
        update();
    }
}

// A long sentence shrinks to fit. If even that fails, the tool tip has all of it.
void Banner::layOutText()
{
    int size = m_context.theme.textPx(16);
    bool fits = layOutAt(size);
    while (!fits && size > m_context.theme.smallestText()) {
        fits = layOutAt(--size);
    }
    setToolTip(fits ? QString() : plainToolTip(m_sentence.whole()));
}

bool Banner::layOutAt(int pixelSize)
{
    QFont font = m_context.theme.font(16);
    font.setPixelSize(pixelSize);
    QTextCharFormat bold;
    bold.setFontWeight(QFont::Bold);
    // Far more than could ever fit, and little enough to lay out at once.
    constexpr qsizetype longest = 2000;
    m_text.setText(m_sentence.whole().left(longest));
    m_text.setFont(font);
    m_text.setFormats({{0, static_cast<int>(m_sentence.headline.size()), bold}});

    qreal height = 0;
    m_text.beginLayout();
    for (QTextLine line = m_text.createLine(); line.isValid(); line = m_text.createLine()) {
        line.setLineWidth(contentsRect().width());
        line.setPosition({0, height});
        height += line.height();
    }
    m_text.endLayout();
    return height <= contentsRect().height();
}

} // namespace offsetlab
