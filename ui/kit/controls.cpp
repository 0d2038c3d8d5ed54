#include "ui/kit/controls.h"

#include <QEvent>
#include <QLayout>
#include <QMenu>
#include <QScreen>
#include <QTextDocument>

namespace offsetlab {
namespace {

void popUpOnPress(QAbstractButton& button, QMenu& menu)
{
    QObject::disconnect(&button, &QAbstractButton::pressed, &button, nullptr);
    QObject::connect(&button, &QAbstractButton::pressed, &menu, [&button, &menu] {
        const QRect place(button.mapToGlobal(QPoint()), button.size());
        const int height = menu.sizeHint().height();
        const bool fitsBelow = place.bottom() + height < button.screen()->availableGeometry().bottom();
        // Otherwise the click that closes the menu would press the button again.
        menu.setAttribute(Qt::WA_NoMouseReplay);
        menu.popup({place.left(), fitsBelow ? place.bottom() + 1 : place.top() - height});
    });
    // While the menu is open, the button hears neither of the release nor of the pointer leaving.
    QObject::connect(&menu, &QMenu::aboutToHide, &button, [&button] {
        button.setDown(false);
        if (!button.rect().contains(button.mapFromGlobal(QCursor::pos()))) {
            button.setAttribute(Qt::WA_UnderMouse, false);
            button.update();
        }
    });
}

class Concealer : public QObject {
public:
    Concealer(QWidget* control, QWidget* card, std::function<bool()> isPlain)
        : QObject(control)
        , m_control(control)
        , m_card(card)
        , m_isPlain(std::move(isPlain))
    {
        control->installEventFilter(this);
        card->installEventFilter(this);
    }

    bool conceals() const
    {
        const QMenu* menu = m_control->findChild<QMenu*>();
        return !m_card->underMouse() && !m_control->hasFocus() && (menu == nullptr || !menu->isVisible())
               && (!m_isPlain || m_isPlain());
    }

    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (watched == m_card && (event->type() == QEvent::Enter || event->type() == QEvent::Leave)) {
            m_control->update();
        }
        return watched == m_control && event->type() == QEvent::Paint && conceals();
    }

private:
    QWidget* m_control;
    QWidget* m_card;
    std::function<bool()> m_isPlain;
};

} // namespace

void concealUntilHover(QWidget* control, QWidget* card, std::function<bool()> isPlain)
{
    new Concealer(control, card, std::move(isPlain));
}

void attachMenu(QPushButton& button, QMenu& menu)
{
    button.setMenu(&menu);
    popUpOnPress(button, menu);
}

void attachMenu(QToolButton& button, QMenu& menu)
{
    button.setMenu(&menu);
    button.setPopupMode(QToolButton::InstantPopup);
    popUpOnPress(button, menu);
}

QFrame* makeCard()
{
    auto* card = new QFrame;
    card->setObjectName("card");
    return card;
}

QPushButton* makeButton(const QString& text, const QString& toolTip)
{
    auto* button = new QPushButton(text);
    button->setToolTip(plainToolTip(toolTip));
    button->setCursor(Qt::PointingHandCursor);
    button->setFocusPolicy(Qt::TabFocus);
    // Space plays and pauses everywhere, so Enter is what presses a focused button.
    button->setAutoDefault(true);
    return button;
}

QPushButton* makeQuietButton(const QString& text, const QString& toolTip)
{
    QPushButton* button = makeButton(text, toolTip);
    button->setProperty("look", "quiet");
    return button;
}

QScrollArea* makeScroller(QLayout* content)
{
    auto* surface = new QWidget;
    surface->setObjectName("surface");
    surface->setLayout(content);
    content->setContentsMargins({});

    auto* scroller = new QScrollArea;
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setWidgetResizable(true);
    scroller->setWidget(surface);
    return scroller;
}

QLabel* makeLabel(const QString& text, const char* look)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setWordWrap(true);
    label->setProperty("look", look);
    return label;
}

QMessageBox* makeMessage(QWidget* parent, const QString& headline, const QString& text)
{
    auto* box = new QMessageBox(parent);
    box->setWindowTitle(QMessageBox::tr("Offset Lab"));
    box->setTextFormat(Qt::PlainText);
    box->setText(headline + QStringLiteral("\n\n") + text);
    box->setTextInteractionFlags(Qt::TextSelectableByMouse);
    box->setAttribute(Qt::WA_DeleteOnClose);
    return box;
}

void showMessage(QWidget* parent, const QString& headline, const QString& text)
{
    makeMessage(parent, headline, text)->open();
}

QString plainToolTip(const QString& text)
{
    return text.isEmpty() ? text : Qt::convertFromPlainText(text, Qt::WhiteSpaceNormal);
}

QString plainLabel(QString text)
{
    return text.replace(u'&', QLatin1String("&&")).simplified();
}

} // namespace offsetlab
