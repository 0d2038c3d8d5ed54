#pragma once

#include <QTextBrowser>

namespace offsetlab {

/// Somebody's Markdown, as tall as it needs at a given width. The glossary's terms in it are its only links.
class MarkdownView : public QTextBrowser {
    Q_OBJECT

public:
    MarkdownView(const QString& markdown, const QFont& font, int width, QWidget* parent = nullptr);

signals:
    void termChosen(const QString& term);

protected:
    void wheelEvent(QWheelEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void linkTerms();
};

} // namespace offsetlab
