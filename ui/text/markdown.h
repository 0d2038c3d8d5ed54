#pragma once

#include <QTextDocument>

namespace offsetlab {

/// Replaces a document's text. HTML stays as it was typed, and of pictures and links only the words are kept, so that
/// nothing in someone's file can be loaded or opened.
void setInertMarkdown(QTextDocument& document, const QString& markdown);

/// Markdown that shows this text as it is.
QString escapedForMarkdown(const QString& text);

} // namespace offsetlab
