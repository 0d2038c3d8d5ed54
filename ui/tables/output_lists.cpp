#include "ui/tables/output_lists.h"

#include "ui/text/status_text.h"
#include "core/views/directory.h"

#include <QBoxLayout>
#include <QHeaderView>

namespace offsetlab {

OutputLists::OutputLists(const UiContext& context, QWidget* parent)
    : QWidget(parent)
    , m_context(context)
{
    const Theme& theme = context.theme;
    auto* columns = new QHBoxLayout(this);
    columns->setContentsMargins(0, theme.px(2), 0, 0);
    for (const GroupId group : groupIds(context.world())) {
        const QString name = asText(nameOf(context.world(), group));
        const List& list = m_lists.emplace_back(List{group, new TextLine(theme.font(12), theme.colours.muted),
                                                     new RowsModel({tr("FROM"), tr("OUTPUT"), tr("REMARK")}, this)});
        QTableView* table = makeTable(list.model, phrase(tr("Outputs of %1"), name), 1, theme);
        table->horizontalHeader()->hide();
        table->horizontalHeader()->setMinimumSectionSize(1);
        table->setMinimumWidth(theme.px(60));
        followLastRow(table);

        auto* header = new QHBoxLayout;
        header->setSpacing(theme.px(6));
        header->addWidget(new TextLine(theme.font(13, QFont::Bold), theme.colours.group(group), name));
        header->addWidget(list.summary, 1);
        auto* column = new QVBoxLayout;
        column->setSpacing(0);
        column->addLayout(header);
        column->addWidget(table);
        columns->addLayout(column, 1);
    }
}

void OutputLists::refresh()
{
    const World& world = m_context.world();
    for (List& list : m_lists) {
        const Outcome outcome = groupStatus(world, list.group).outcome;
        list.summary->setText(phrase(tr("effects %1, repeated %2"), outcome.effects, outcome.repeatedEffects));
        const std::deque<Output>& outputs = m_context.session->timeline().history().outputs(list.group);
        if (outputs == list.shown) {
            continue;
        }
        list.shown = outputs;
        QList<RowsModel::Row> rows;
        for (const Output& output : outputs) {
            const auto [done, remark, tone] = StatusText::output(world, output);
            const bool counts = output.run.effect == Effect::Applied && !(output.run.wrong && output.corrected);
            rows.append(
                {{phrase(tr("%1:%2"), Words::partition(world, output.run.partition), output.run.offset), done, remark},
                 counts ? m_context.theme.colours.tone(tone) : m_context.theme.colours.faded});
        }
        list.model->setRows(rows);
    }
}

} // namespace offsetlab
