#pragma once

#include "ui/session/ui_context.h"
#include "ui/text/glossary.h"
#include "ui/text/sentence.h"

#include <QTextLayout>
#include <QWidget>

namespace offsetlab {

/// The session's sentence on the last thing that mattered. Its height never follows the text, so the stage stays still.
class Banner : public QWidget {
    Q_OBJECT

public:
    explicit Banner(const UiContext& context, QWidget* parent = nullptr);

    void setTheme(const Theme& theme);
    const Sentence& sentence() const { return m_sentence; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    void refresh();
    QPointF textOrigin() const;
    std::optional<Glossary::Mention> mentionAt(QPointF point) const;
    void layOutText();
    /// Returns whether all of the text fitted.
    bool layOutAt(int pixelSize);

    UiContext m_context;
    Sentence m_sentence;
    QTextLayout m_text;
};

} // namespace offsetlab
