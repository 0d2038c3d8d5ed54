#include "ui/tables/output_lists.h"

#include "core/views/history.h"
#include "core/views/real_clients.h"
#include "ui/kit/rows_model.h"
#include "ui/kit/text_line.h"
#include "ui/tables/table_theme.h"
#include "ui/text/status_text.h"

#include <algorithm>
#include <optional>
#include <vector>

namespace offsetlab {

class OutputLists::List : public QWidget {
public:
    List(const UiContext& context, GroupId group)
        : m_context(context)
        , m_group(group)
        , m_name(new TextLine({}, {}, asText(nameOf(context.world(), group))))
        , m_summary(new TextLine({}, {}))
        , m_model(new RowsModel({OutputLists::tr("FROM"), OutputLists::tr("OUTPUT"), OutputLists::tr("REMARK")}, this))
        , m_table(makeTable(m_model, phrase(OutputLists::tr("Outputs of %1"), m_name->text()), 1, context.theme))
        , m_header(new QHBoxLayout)
    {
        m_table->horizontalHeader()->hide();
        m_table->horizontalHeader()->setMinimumSectionSize(1);
        followLastRow(m_table);
        m_header->addWidget(m_name);
        m_header->addWidget(m_summary, 1);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->setSpacing(0);
        column->addLayout(m_header);
        column->addWidget(m_table);
        followTheme();
        // With a second topic, every row says which it means.
        connect(context.session, &Session::structureChanged, this, [this] { m_shown.reset(); });
    }

    void followTheme()
    {
        const Theme& theme = m_context.theme;
        m_name->setFont(theme.font(13, QFont::Bold));
        m_name->setColour(theme.colours.group(m_context.world(), m_group));
        m_summary->setFont(theme.font(12));
        m_summary->setColour(theme.colours.muted);
        m_header->setSpacing(theme.px(6));
        m_table->setMinimumWidth(theme.px(60));
        resizeTable(m_table, theme);
        m_shown.reset();
    }

    void refresh()
    {
        const World& world = m_context.world();
        const Outcome outcome = groupStatus(world, m_group).outcome;
        const QString figures = hasHadRealClients(world, m_group)
                                    ? OutputLists::tr("effects %1, repeated %2, besides its real clients'")
                                    : OutputLists::tr("effects %1, repeated %2");
        m_summary->setText(isWhollyReal(world, m_group) ? OutputLists::tr("effects unknown")
                                                        : phrase(figures, outcome.effects, outcome.repeatedEffects));
        const auto& outputs = m_context.session->timeline().history().outputs(m_group);
        if (m_shown && std::ranges::equal(outputs, *m_shown)) {
            return;
        }
        m_shown.emplace(outputs.begin(), outputs.end());
        QList<RowsModel::Row> rows;
        for (const Output& output : *m_shown) {
            const auto [done, remark, tone] = StatusText::output(world, output);
            const bool counts = output.run.effect == Effect::Applied && !(output.run.wrong && output.corrected);
            rows.append(
                {{phrase(OutputLists::tr("%1:%2"), Words::partition(world, output.run.partition), output.run.offset),
                  done, remark},
                 counts ? m_context.theme.colours.tone(tone) : m_context.theme.colours.faded});
        }
        m_model->setRows(rows);
    }

private:
    const UiContext& m_context;
    GroupId m_group;
    TextLine* m_name;
    TextLine* m_summary;
    RowsModel* m_model;
    QTableView* m_table;
    QHBoxLayout* m_header;
    std::optional<std::vector<Output>> m_shown;
};

OutputLists::OutputLists(const UiContext& context, QWidget* parent)
    : QWidget(parent)
    , m_context(context)
    , m_lists(
          m_context, new QHBoxLayout(this), [](const World& world) { return namedKeys(world, groupIds(world)); },
          [this](std::size_t id) { return WidgetList::Made{new List(m_context, idAt<GroupId>(id)), 1}; })
{
    setTheme(context.theme);
}

void OutputLists::setTheme(const Theme& theme)
{
    m_context.theme = theme;
    layout()->setContentsMargins(0, theme.px(2), 0, 0);
    // While it is out of sight, it does not hear that a group has gone.
    m_lists.prune();
    std::ranges::for_each(lists(), &List::followTheme);
}

void OutputLists::refresh()
{
    m_lists.fill();
    std::ranges::for_each(lists(), &List::refresh);
}

QList<OutputLists::List*> OutputLists::lists() const
{
    QList<List*> all;
    for (int index = 0; index < layout()->count(); ++index) {
        all << static_cast<List*>(layout()->itemAt(index)->widget());
    }
    return all;
}

} // namespace offsetlab
