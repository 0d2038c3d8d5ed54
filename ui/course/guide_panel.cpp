#include "ui/course/guide_panel.h"

#include "ui/course/course.h"
#include "ui/kit/controls.h"
#include "ui/kit/markdown_view.h"
#include "ui/kit/text_line.h"

#include <QApplication>
#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>

namespace offsetlab {

GuidePanel::Page::Page(GuidePanel& panel, int textSize, int width)
    : m_panel(panel)
    , m_textSize(textSize)
    , m_width(width)
    , m_widget(new QWidget)
{
    m_widget->setObjectName("surface");
    auto* column = new QVBoxLayout(m_widget);
    column->setContentsMargins({});
    column->setSpacing(textSize / 2);
    column->setAlignment(Qt::AlignTop | Qt::AlignLeft);
}

QFont GuidePanel::Page::font(double share, QFont::Weight weight) const
{
    QFont font = m_panel.theme().font(1, weight);
    font.setPixelSize(std::max(qRound(m_textSize * share), m_panel.theme().smallestText()));
    return font;
}

void GuidePanel::Page::add(QWidget* item) const
{
    m_widget->layout()->addWidget(item);
}

void GuidePanel::Page::addHeading(const QString& text) const
{
    if (!text.isEmpty()) {
        QLabel* heading = makeLabel(text.simplified());
        heading->setObjectName("heading");
        heading->setFont(font(1.25, QFont::Bold));
        heading->setFixedSize(m_width, heading->heightForWidth(m_width));
        add(heading);
    }
}

void GuidePanel::Page::addText(const char* name, const QString& markdown, const QFont& font) const
{
    if (!markdown.isEmpty()) {
        add(makeText(name, markdown, font, m_width));
    }
}

void GuidePanel::Page::addNote(const char* name, const QString& markdown, const QColor& fill) const
{
    if (markdown.isEmpty()) {
        return;
    }
    const int margin = m_panel.theme().px(8);
    auto* patch = new QFrame;
    patch->setObjectName("patch");
    patch->setStyleSheet(
        phrase(QStringLiteral("#patch { background: %1; border-radius: %2px; }"), fill.name(), margin));
    auto* inside = new QVBoxLayout(patch);
    inside->setContentsMargins(margin, margin * 3 / 4, margin, margin * 3 / 4);
    inside->addWidget(makeText(name, markdown, font(0.94), m_width - 2 * margin));
    patch->setFixedSize(inside->sizeHint());
    add(patch);
}

void GuidePanel::Page::addButton(const char* name, const QString& label, const std::function<void()>& command) const
{
    QPushButton* button = makeButton(label);
    button->setObjectName(name);
    button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    connect(button, &QPushButton::clicked, &m_panel, command);
    add(button);
}

QWidget* GuidePanel::Page::makeText(const char* name, const QString& markdown, const QFont& font, int width) const
{
    auto* view = new MarkdownView(markdown, font, width);
    view->setObjectName(name);
    connect(view, &MarkdownView::termChosen, &m_panel, &GuidePanel::termChosen);
    return view;
}

GuidePanel::GuidePanel(Guide& guide, const Theme& theme)
    : m_theme(theme)
    , m_occasion(guide.occasion())
    , m_scroller(makeScroller(new QVBoxLayout))
    , m_back(makeButton({}, tr("PageUp")))
    , m_next(makeButton({}, tr("PageDown")))
    , m_middle(new QHBoxLayout)
{
    setObjectName("card");
    const bool isLesson = static_cast<bool>(guide.file().script);
    setAccessibleName(isLesson ? tr("Lesson") : tr("Challenge"));
    setFixedWidth(theme.px(theme.isPresenting() ? 312 : 346));
    setFocusProxy(m_next);

    const int number = Course::numberOf(guide.file());
    const QString title = asText(guide.file().scenario.run.title);
    const QString numbered = isLesson ? tr("Lesson %1 · %2") : tr("Challenge %1 · %2");
    const QString name = number > 0 ? phrase(numbered, number, title) : title;
    auto* header = new QHBoxLayout;
    header->addWidget(new TextLine(theme.font(13, QFont::DemiBold), theme.colours.muted,
                                   m_occasion == Occasion::Showing ? phrase(tr("Preview · %1"), name) : name),
                      1);
    const QString leave = m_occasion == Occasion::Showing ? tr("End the preview") : tr("Leave for free play");
    QPushButton* close = makeQuietButton(QStringLiteral("✕"), leave);
    close->setObjectName("leave");
    close->setAccessibleName(leave);
    header->addWidget(close);

    m_scroller->setProperty("inCard", true);
    m_scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_scroller->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_back->setObjectName("back");
    m_next->setObjectName("next");
    m_next->setProperty("look", "primary");
    auto* footer = new QHBoxLayout;
    footer->setSpacing(theme.px(4));
    for (QPushButton* button : {m_back, m_next}) {
        button->setMinimumHeight(theme.px(36));
    }
    m_next->setMinimumWidth(theme.px(120));
    footer->addWidget(m_back);
    footer->addStretch();
    footer->addLayout(m_middle);
    footer->addStretch();
    footer->addWidget(m_next);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(theme.px(14), theme.px(6), theme.px(6), theme.px(9));
    layout->addLayout(header);
    layout->addWidget(m_scroller, 1);
    footer->setContentsMargins(0, 0, theme.px(8), 0);
    layout->addLayout(footer);

    connect(close, &QPushButton::clicked, this, &GuidePanel::closeWanted);
    connect(m_back, &QPushButton::clicked, &guide, &Guide::back);
    connect(m_next, &QPushButton::clicked, &guide, &Guide::next);
    connect(&guide, &Guide::changed, this, &GuidePanel::refresh);
}

QString GuidePanel::exitLabel() const
{
    switch (m_occasion) {
    case Occasion::Course: return tr("Free play");
    case Occasion::Practice: return tr("Next question");
    case Occasion::Classwork:
    case Occasion::Showing: break;
    }
    return tr("Done");
}

void GuidePanel::refresh()
{
    const QWidget* focused = QApplication::focusWidget();
    const bool hadFocus = m_scroller->isAncestorOf(focused);
    const QString focusName = hadFocus ? focused->objectName() : QString();
    // One of its buttons may be what asked for a new page.
    if (QWidget* old = m_scroller->takeWidget()) {
        old->deleteLater();
        connect(this, &QObject::destroyed, old, [old] { delete old; });
    }
    labelButtons();
    layout()->activate();

    const int smallest = m_theme.textPx(14);
    for (int size = m_theme.textPx(m_theme.isPresenting() ? 19 : 20); size >= smallest; --size) {
        // The margin leaves room for a scroll bar.
        const Page page(*this, size, m_scroller->width() - m_theme.px(9));
        fill(page);
        m_scroller->setWidget(page.widget());
        if (page.widget()->layout()->sizeHint().height() <= m_scroller->height()) {
            break;
        }
    }
    m_scroller->verticalScrollBar()->setValue(0);

    QWidget* previous = nullptr;
    const QList<QWidget*> items = m_scroller->widget()->findChildren<QWidget*>() << m_back << m_next;
    for (QWidget* item : items) {
        if (item->focusPolicy() != Qt::NoFocus && item->focusProxy() == nullptr && item->window() == window()) {
            if (previous != nullptr) {
                setTabOrder(previous, item);
            }
            previous = item;
        }
    }
    if (hadFocus) {
        auto* same = focusName.isEmpty() ? nullptr : m_scroller->findChild<QWidget*>(focusName);
        (same != nullptr ? same : m_next)->setFocus();
    }
}

void GuidePanel::resizeEvent(QResizeEvent* /*event*/)
{
    refresh();
}

} // namespace offsetlab
