#pragma once

#include "ui/kit/text_line.h"
#include "ui/session/ui_context.h"

#include <QFrame>
#include <QSlider>

namespace offsetlab {

/// A producer: its rate, how it places records, and a button to send one.
class ProducerCard : public QFrame {
    Q_OBJECT

public:
    ProducerCard(const UiContext& context, ProducerId producer, QWidget* parent = nullptr);

private:
    QString placement() const;
    void refresh();

    UiContext m_context;
    ProducerId m_id;
    TextLine* m_rate;
    QSlider* m_slider;
    TextLine* m_placement;
};

} // namespace offsetlab
