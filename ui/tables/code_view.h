#pragma once

#include "ui/session/ui_context.h"
#include "ui/text/java_source.h"

#include <QAbstractScrollArea>
#include <QPushButton>

namespace offsetlab {

/// The selected consumer as a Java program, with the line that it is on lit, and the line that it crashed on marked.
class CodeView : public QAbstractScrollArea {
    Q_OBJECT

public:
    struct Mark {
        JavaSource::Step step{};
        QString note;
        bool isCrash = false;

        bool operator==(const Mark&) const = default;
    };

    explicit CodeView(UiContext context, QWidget* parent = nullptr);

    void setTheme(const Theme& theme);
    void refresh();

    const QList<JavaSource::Line>& lines() const { return m_lines; }
    const QList<Mark>& marks() const { return m_marks; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    std::optional<ConsumerId> subject() const;
    QList<Mark> marksOf(ConsumerId consumer) const;
    void fitText();
    void follow();
    int lineHeight() const { return m_font.pixelSize() * 4 / 3; }
    int titleHeight() const { return m_context.theme.textPx(22); }
    int linesInView() const { return std::max(1, (viewport()->height() - titleHeight()) / lineHeight()); }

    UiContext m_context;
    QString m_title;
    QColor m_colour;
    QList<JavaSource::Line> m_lines;
    QList<Mark> m_marks;
    QFont m_font;
    QPushButton* m_copy;
    /// It keeps the loop in view until somebody scrolls.
    bool m_follows = true;
};

} // namespace offsetlab
