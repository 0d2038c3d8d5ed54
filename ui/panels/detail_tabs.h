#pragma once

#include "ui/panels/offsets_model.h"
#include "ui/panels/record_details.h"

#include <QFrame>
#include <QTabWidget>

namespace offsetlab {

/// The event list, the offsets table and the selected record. A tab that is out of sight is not kept up to date.
class DetailTabs : public QFrame {
    Q_OBJECT

public:
    explicit DetailTabs(const UiContext& context, QWidget* parent = nullptr);

private:
    enum Tab : std::uint8_t { EventsTab, OffsetsTab, RecordTab };

    QWidget* makeOffsetsTable();
    QWidget* makeRoutineSwitch();
    void refresh();

    UiContext m_context;
    QTabWidget* m_tabs;
    OffsetsModel* m_offsets;
    RecordDetails* m_record;
};

} // namespace offsetlab
