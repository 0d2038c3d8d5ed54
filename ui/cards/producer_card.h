#pragma once

#include "ui/kit/text_line.h"
#include "ui/session/ui_context.h"

#include <QFrame>

namespace offsetlab {

/// A producer: its rate, how it chooses a partition, and a button that sends one record.
class ProducerCard : public QFrame {
    Q_OBJECT

public:
    ProducerCard(const UiContext& context, ProducerId producer, QWidget* parent = nullptr);

    ProducerId producer() const { return m_id; }

private:
    QString placement() const;
    void refresh();

    UiContext m_context;
    ProducerId m_id;
    TextLine* m_rate;
    TextLine* m_placement;
};

} // namespace offsetlab
