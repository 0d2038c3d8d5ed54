#include "ui/tables/record_details.h"

#include "core/views/directory.h"
#include "ui/text/status_text.h"

#include <QGridLayout>

namespace offsetlab {

RecordDetails::RecordDetails(const UiContext& context, QWidget* parent)
    : QWidget(parent)
    , m_context(context)
    , m_prompt(
          new TextLine({}, {}, tr("Click a record in a log to see what is in it, and what each group did with it.")))
{
    auto* column = new QVBoxLayout(this);
    column->addWidget(m_prompt);
    column->addStretch();
    setTheme(context.theme);
}

void RecordDetails::setTheme(const Theme& theme)
{
    m_context.theme = theme;
    layout()->setContentsMargins(0, theme.px(6), 0, 0);
    m_prompt->setFont(theme.font(13.5));
    m_prompt->setColour(theme.colours.muted);
    delete std::exchange(m_fields, nullptr);
}

void RecordDetails::makeFields()
{
    const World& world = m_context.world();
    const Theme& theme = m_context.theme;
    m_fields = new QWidget;
    auto* grid = new QGridLayout(m_fields);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(theme.px(10));
    grid->setVerticalSpacing(theme.px(6));
    const auto addField = [&](const QString& caption, const QColor& colour, int row, int column, int span) {
        auto* label = new TextLine(theme.font(13, QFont::Medium), colour, caption);
        label->setMaximumWidth(theme.px(140));
        auto* value = new TextLine(theme.font(14, QFont::Medium), theme.colours.ink);
        value->setAccessibleDescription(caption);
        grid->addWidget(label, row, 2 * column);
        grid->addWidget(value, row, 2 * column + 1, 1, span);
        grid->setColumnStretch(2 * column + 1, 1);
        return value;
    };
    const QColor& muted = theme.colours.muted;
    m_topic = addField(tr("Topic"), muted, 0, 0, 1);
    m_partition = addField(tr("Partition"), muted, 0, 1, 1);
    m_offset = addField(tr("Offset"), muted, 0, 2, 1);
    m_key = addField(tr("Key"), muted, 1, 0, 3);
    m_age = addField(tr("Age"), muted, 1, 2, 1);
    m_value = addField(tr("Value"), muted, 2, 0, 5);
    m_fates.clear();
    for (const GroupId group : groupIds(world)) {
        m_fates[group] =
            addField(asText(nameOf(world, group)), theme.colours.group(world, group), grid->rowCount(), 0, 5);
    }

    static_cast<QBoxLayout*>(layout())->insertWidget(1, m_fields);
    m_fields->show();
}

void RecordDetails::refresh()
{
    const auto* selected = m_context.view->selected<SelectedRecord>();
    m_prompt->setVisible(selected == nullptr);
    const World& world = m_context.world();
    const WidgetList::Keys groups = namedKeys(world, groupIds(world));
    if (std::exchange(m_groups, groups) != groups || selected == nullptr) {
        delete std::exchange(m_fields, nullptr);
    }
    if (selected == nullptr) {
        return;
    }
    if (m_fields == nullptr) {
        makeFields();
    }
    const auto& [partition, offset, record] = *selected;
    const auto shown = [](const Payload& payload) {
        const QString absent = payload.isNull() ? tr("(none)") : tr("(empty)");
        return payload.bytes().empty() ? absent : Words::payload(payload, 1000);
    };
    m_topic->setText(asText(nameOf(world, partition.topic)));
    m_partition->setText(asText(number(partition.partition)));
    const QString kind = StatusText::kindAt(world, partition, offset);
    m_offset->setText(kind.isEmpty() ? asText(offset) : phrase(tr("%1 (%2)"), offset, kind));
    m_key->setText(record ? shown(record->key) : tr("(deleted)"));
    m_value->setText(record ? shown(record->value) : tr("(deleted)"));
    m_age->setText(record ? Words::countdown(timeOf(world) - record->timestamp) : tr("(deleted)"));
    for (const auto& [group, line] : m_fates) {
        line->setText(follows(world, group, partition.topic) ? StatusText::fate(world, group, partition, offset)
                                                             : tr("does not read this topic"));
    }
}

} // namespace offsetlab
