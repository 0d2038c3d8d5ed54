#pragma once

#include "core/teaching/question.h"

#include <QWidget>

class QLineEdit;

namespace offsetlab {

class Theme;

/// Takes a number or some records, by typing or with the mouse alone. It also shows what was answered on the stage.
class ReplyField : public QWidget {
    Q_OBJECT

public:
    ReplyField(Asking asking, const Theme& theme, const QFont& font, int width);

    /// What is being typed stays as it is spelt.
    void setReply(const std::optional<Reply>& reply);

signals:
    void edited(const offsetlab::Reply& reply);
    /// What has been typed is no answer.
    void withdrawn();
    void confirmed();

private:
    std::optional<Reply> typed() const;
    void step(std::int64_t by);

    Asking m_asking;
    QLineEdit* m_text;
};

} // namespace offsetlab
