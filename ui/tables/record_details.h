#pragma once

#include "ui/kit/text_line.h"
#include "ui/session/widget_list.h"

#include <QWidget>

namespace offsetlab {

/// The selected record, and what each group did with it.
class RecordDetails : public QWidget {
    Q_OBJECT

public:
    explicit RecordDetails(const UiContext& context, QWidget* parent = nullptr);

    void setTheme(const Theme& theme);
    void refresh();

private:
    void makeFields();

    UiContext m_context;
    TextLine* m_prompt;
    QWidget* m_fields = nullptr;
    /// The groups that the fields were made for.
    WidgetList::Keys m_groups;
    TextLine* m_topic = nullptr;
    TextLine* m_partition = nullptr;
    TextLine* m_offset = nullptr;
    TextLine* m_key = nullptr;
    TextLine* m_value = nullptr;
    TextLine* m_age = nullptr;
    std::map<GroupId, TextLine*> m_fates;
};

} // namespace offsetlab
