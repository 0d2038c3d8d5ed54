#include "ui/text/markdown.h"

#include "ui/text/fonts.h"

#include <QFontInfo>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextCursor>

namespace offsetlab {

namespace {

struct Run {
    int start = 0;
    int length = 0;
    QTextCharFormat format;
};

/// The last first, so that changing one does not move the next.
std::vector<Run> runsOf(const QTextDocument& document)
{
    std::vector<Run> runs;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        for (auto part = block.begin(); !part.atEnd(); ++part) {
            runs.push_back({part.fragment().position(), part.fragment().length(), part.fragment().charFormat()});
        }
    }
    std::ranges::reverse(runs);
    return runs;
}

void disarm(QTextCursor& cursor, QTextCharFormat format)
{
    if (format.isImageFormat()) {
        cursor.insertText(format.stringProperty(QTextFormat::ImageAltText), {});
        return;
    }
    for (const auto property :
         {QTextFormat::IsAnchor, QTextFormat::AnchorHref, QTextFormat::TextToolTip, QTextFormat::ForegroundBrush,
          QTextFormat::FontPointSize, QTextFormat::FontPixelSize, QTextFormat::FontSizeAdjustment}) {
        format.clearProperty(property);
    }
    // Qt marks code only by giving it a family of its own.
    if (format.hasProperty(QTextFormat::FontFamilies)) {
        format = {};
        format.setFontFamilies(codeFont().families());
        format.setFontLetterSpacing(92);
    }
    cursor.setCharFormat(format);
}

} // namespace

void setInertMarkdown(QTextDocument& document, const QString& markdown)
{
    // Laying a picture out is what would load it.
    document.setLayoutEnabled(false);
    document.setMarkdown(markdown, QTextDocument::MarkdownFeatures(QTextDocument::MarkdownDialectCommonMark)
                                       | QTextDocument::MarkdownNoHTML);
    QTextCursor cursor(&document);
    cursor.beginEditBlock();
    for (const Run& run : runsOf(document)) {
        cursor.setPosition(run.start);
        cursor.setPosition(run.start + run.length, QTextCursor::KeepAnchor);
        disarm(cursor, run.format);
    }
    const double size = QFontInfo(document.defaultFont()).pixelSize();
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat format = block.blockFormat();
        const bool followsCode = format.hasProperty(QTextFormat::BlockCodeLanguage)
                                 && block.previous().blockFormat().hasProperty(QTextFormat::BlockCodeLanguage);
        format.setTopMargin(
            block == document.begin() || followsCode ? 0 : size * (block.textList() != nullptr ? 0.35 : 0.6));
        format.setBottomMargin(0);
        format.setNonBreakableLines(false);
        QTextCursor(block).setBlockFormat(format);
    }
    cursor.endEditBlock();
    document.setIndentWidth(size * 1.2);
    document.setDocumentMargin(0);
    document.setLayoutEnabled(true);
}

QString escapedForMarkdown(const QString& text)
{
    static const QRegularExpression punctuation(QStringLiteral("([[:punct:]])"));
    return text.simplified().replace(punctuation, QStringLiteral("\\\\1"));
}

} // namespace offsetlab
