#pragma once

#include "ui/kit/theme.h"

#include <QAbstractButton>
#include <QTextDocument>

namespace offsetlab {

/// One answer to a question, with its letter. Its words wrap.
class AnswerButton : public QAbstractButton {
    Q_OBJECT

public:
    enum class Mark : std::uint8_t { Open, Chosen, Right, Wrong };

    AnswerButton(const QString& letter, const QString& markdown, Mark mark, const Theme& theme, const QFont& font,
                 int width);

    Mark mark() const { return m_mark; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QString m_letter;
    Mark m_mark;
    Theme m_theme;
    QTextDocument m_words;
    /// The square that the letter stands in.
    int m_badge;
};

} // namespace offsetlab
