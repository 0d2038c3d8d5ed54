#include "ui/kit/markdown_view.h"

#include "ui/kit/controls.h"
#include "ui/text/glossary.h"
#include "ui/text/markdown.h"

#include <QContextMenuEvent>

namespace offsetlab {

MarkdownView::MarkdownView(const QString& markdown, const QFont& font, int width, QWidget* parent)
    : QTextBrowser(parent)
{
    setOpenLinks(false);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::TabFocus);
    setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFont(font);
    document()->setDefaultFont(font);
    setInertMarkdown(*document(), markdown);
    linkTerms();
    moveCursor(QTextCursor::Start);
    setLineWrapMode(QTextEdit::FixedPixelWidth);
    setLineWrapColumnOrWidth(width);
    setFixedSize(width, qCeil(document()->size().height()));
    setAccessibleName(toPlainText());
    connect(this, &QTextBrowser::anchorClicked, this,
            [this](const QUrl& link) { emit termChosen(link.fragment(QUrl::FullyDecoded)); });
}

// It never scrolls by itself, so these belong to whatever it is in.
void MarkdownView::wheelEvent(QWheelEvent* event)
{
    event->ignore();
}

void MarkdownView::contextMenuEvent(QContextMenuEvent* event)
{
    event->ignore();
}

void MarkdownView::linkTerms()
{
    QTextCursor cursor(document());
    for (const Glossary::Mention& mention : Glossary::builtIn().mentionsIn(document()->toRawText())) {
        QTextCharFormat link;
        link.setAnchor(true);
        link.setAnchorHref(u'#' + mention.entry->term);
        link.setUnderlineStyle(QTextCharFormat::DotLine);
        link.setUnderlineColor(palette().color(QPalette::PlaceholderText));
        QTextDocument meaning;
        setInertMarkdown(meaning, mention.entry->meaning);
        link.setToolTip(plainToolTip(meaning.toPlainText()));
        cursor.setPosition(mention.start);
        cursor.setPosition(mention.start + mention.length, QTextCursor::KeepAnchor);
        cursor.mergeCharFormat(link);
    }
}

} // namespace offsetlab
