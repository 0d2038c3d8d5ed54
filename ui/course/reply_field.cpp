#include "ui/course/reply_field.h"

#include "ui/kit/controls.h"
#include "ui/kit/theme.h"
#include "ui/text/lesson_text.h"
#include "ui/text/words.h"

#include <QBoxLayout>
#include <QLineEdit>

namespace offsetlab {

ReplyField::ReplyField(Asking asking, const Theme& theme, const QFont& font, int width)
    : m_asking(asking)
    , m_text(new QLineEdit)
{
    const int height = QFontMetrics(font).height() + theme.px(16);
    setStyleSheet(phrase(QStringLiteral("QLineEdit, QPushButton { font-size: %1px; }"), font.pixelSize()));
    setFocusProxy(m_text);
    m_text->setObjectName("reply");
    m_text->setAccessibleName(tr("Your answer"));
    m_text->setAlignment(Qt::AlignCenter);
    m_text->setMaxLength(200);
    m_text->setFixedHeight(height);
    m_text->setPlaceholderText(QStringLiteral("?"));
    connect(m_text, &QLineEdit::textEdited, this, [this] {
        if (const std::optional<Reply> reply = typed()) {
            emit edited(*reply);
        } else {
            emit withdrawn();
        }
    });
    connect(m_text, &QLineEdit::returnPressed, this, [this] {
        if (typed()) {
            emit confirmed();
        }
    });

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(theme.px(4));
    row->addWidget(m_text, 1);
    const auto addButton = [&](const char* name, const QString& label, const QString& spoken, int place) {
        QPushButton* button = makeButton(label);
        button->setObjectName(name);
        button->setAccessibleName(spoken);
        button->setMinimumSize(height * 5 / 4, height);
        row->insertWidget(place, button);
        return button;
    };
    if (asking == Asking::Pick) {
        connect(addButton("none", tr("None"), tr("None of them"), 1), &QPushButton::clicked, this,
                [this] { emit edited(RangeSet()); });
    } else {
        for (const int by : {-1, 1}) {
            QPushButton* button = by < 0 ? addButton("less", QStringLiteral("−"), tr("One less"), 0)
                                         : addButton("more", QStringLiteral("+"), tr("One more"), 2);
            button->setAutoRepeat(true);
            connect(button, &QPushButton::clicked, this, [this, by] { step(by); });
        }
    }
    setFixedSize(width, height);
}

void ReplyField::setReply(const std::optional<Reply>& reply)
{
    if (reply != typed()) {
        m_text->setText(reply ? asText(inWords(*reply)) : QString());
    }
}

std::optional<Reply> ReplyField::typed() const
{
    return LessonText::readReply(m_text->text(), m_asking);
}

void ReplyField::step(std::int64_t by)
{
    const std::optional<Reply> present = typed();
    emit edited(Reply(std::max<std::int64_t>((present ? std::get<std::int64_t>(*present) : 0) + by, 0)));
}

} // namespace offsetlab
