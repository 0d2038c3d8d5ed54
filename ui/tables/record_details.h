#pragma once

#include "ui/session/ui_context.h"
#include "ui/kit/text_line.h"

#include <QWidget>

namespace offsetlab {

/// The selected record, and what each group did with it.
class RecordDetails : public QWidget {
    Q_OBJECT

public:
    explicit RecordDetails(const UiContext& context, QWidget* parent = nullptr);

    void refresh();

private:
    UiContext m_context;
    TextLine* m_prompt;
    QWidget* m_fields;
    TextLine* m_topic = nullptr;
    TextLine* m_partition = nullptr;
    TextLine* m_offset = nullptr;
    TextLine* m_key = nullptr;
    TextLine* m_value = nullptr;
    TextLine* m_age = nullptr;
    std::map<GroupId, TextLine*> m_fates;
};

} // namespace offsetlab
