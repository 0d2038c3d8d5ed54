#pragma once

#include <QWidget>

namespace offsetlab {

/// One line of plain text that may change every frame. Its size does not follow the text, so nothing around it jitters.
class TextLine : public QWidget {
    Q_OBJECT

public:
    TextLine(const QFont& font, const QColor& colour, const QString& text = {}, QWidget* parent = nullptr);

    const QString& text() const { return m_text; }
    void setText(const QString& text);
    /// The first is its text. Where that does not fit, the first of the others that does is painted.
    void setChoices(const QStringList& choices);
    void setColour(const QColor& colour);
    /// For a name, whose end is often all that tells it from the next.
    void elideInMiddle() { m_elision = Qt::ElideMiddle; }
    void setAlignment(Qt::Alignment alignment) { m_alignment = alignment; }
    /// Asks the layout for the width of this text. By default it is the text that it was made with.
    void reserveFor(const QString& sample);
    /// Gives every digit the same width, for a clock or a counter.
    void useTabularDigits() { m_tabular = true; }

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    QString m_text;
    QStringList m_shorter;
    QString m_sample;
    QColor m_colour;
    Qt::Alignment m_alignment = Qt::AlignLeft;
    Qt::TextElideMode m_elision = Qt::ElideRight;
    bool m_tabular = false;
};

} // namespace offsetlab
