#include "ui/what_if/score_table.h"

#include "core/events/event.h"
#include "core/scenario/roster.h"
#include "core/views/copies.h"
#include "ui/session/view_state.h"

#include <QGridLayout>

namespace offsetlab {

namespace {

bool sendsMayFail(const Scenario& scenario)
{
    return std::ranges::any_of(scenario.actions, [](const TimedAction& each) {
        return ClusterActions::visit(each.action, [](const auto&) { });
    });
}

} // namespace

ScoreTable::ScoreTable(std::array<const Session*, 2> runs, const WhatIf& whatIf, const QString& common,
                       const ViewState& view, const Theme& theme, QWidget* parent)
    : QFrame(parent)
    , m_runs(runs)
    , m_view(view)
    , m_group(whatIf.group)
    , m_addedCrash(whatIf.addedCrash)
    , m_colours(theme.colours)
    , m_note(new TextLine(theme.font(13), theme.colours.muted))
{
    setObjectName("card");
    m_note->setObjectName("note");
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(theme.px(12), theme.px(6), theme.px(12), theme.px(6));
    grid->setVerticalSpacing(theme.px(3));
    auto* shared = new TextLine(theme.font(13), m_colours.muted);
    shared->setObjectName("common");
    shared->setText(common.isEmpty() ? QString() : phrase(tr("Set in both: %1"), common));
    shared->setAlignment(Qt::AlignRight);
    auto* header = new QHBoxLayout;
    header->addWidget(new TextLine(theme.font(15, QFont::Bold), m_colours.ink, phrase(tr("%1, so far"), m_group)));
    header->addWidget(shared, 1);
    grid->addLayout(header, 0, 0, 1, -1);
    grid->addWidget(new TextLine(theme.font(24, QFont::Bold), theme.colours.run(0), tr("A")), 2, 0);
    grid->addWidget(new TextLine(theme.font(24, QFont::Bold), theme.colours.run(1), tr("B")), 3, 0);
    grid->setColumnMinimumWidth(0, theme.px(34));

    const auto addColumn = [&](const char* name, const QString& caption, std::int64_t Score::* figure) {
        Column& column = m_columns.emplace_back(Column{figure});
        const auto index = static_cast<int>(m_columns.size());
        grid->addWidget(new TextLine(theme.font(13), m_colours.muted, caption), 1, index);
        grid->setColumnStretch(index, 1);
        for (const std::size_t side : {0U, 1U}) {
            auto* cell = column.cells.at(side) = new TextLine(theme.font(24, QFont::Bold), m_colours.ink);
            cell->setObjectName(QLatin1String(name) + (side == 0 ? u'A' : u'B'));
            cell->setAccessibleDescription(caption);
            grid->addWidget(cell, 2 + static_cast<int>(side), index);
        }
    };
    addColumn("duplicates", tr("duplicates"), &Score::duplicates);
    addColumn("lost", tr("lost"), &Score::lost);
    // There is room for six columns.
    const bool hasSends =
        isReplicated(runs[0]->world()) || isReplicated(runs[1]->world()) || sendsMayFail(whatIf.scenario);
    if (hasSends) {
        addColumn("acknowledgedLost", tr("acked, lost"), &Score::acknowledgedLost);
        addColumn("writtenTwice", tr("written twice"), &Score::writtenTwice);
    }
    addColumn("peakLag", tr("peak lag"), &Score::peakLag);
    addColumn("stalled", tr("time paused"), &Score::stalledMillis);
    if (!hasSends) {
        addColumn("commits", tr("commits sent"), &Score::commitsSent);
        addColumn("bytes", tr("bytes stored"), &Score::bytesStored);
    }
    grid->addWidget(m_note, 4, 0, 1, -1);

    connect(runs[0], &Session::changed, this, &ScoreTable::refresh);
    connect(&view, &ViewState::optionsChanged, this, &ScoreTable::refresh);
    refresh();
}

void ScoreTable::refresh()
{
    const LagMeasure measure = m_view.options().chartMeasure;
    const std::array scores{scoreOf(m_runs[0]->timeline(), m_group, measure),
                            scoreOf(m_runs[1]->timeline(), m_group, measure)};
    for (const auto& [figure, cells] : m_columns) {
        const bool differ = scores[0] && scores[1] && (*scores[0]).*figure != (*scores[1]).*figure;
        for (const std::size_t side : {0U, 1U}) {
            const std::int64_t value = scores.at(side).value_or(Score{}).*figure;
            QColor colour = differ ? m_colours.ink : m_colours.faint;
            if (value > 0 && (figure == &Score::duplicates || figure == &Score::writtenTwice)) {
                colour = m_colours.caution;
            } else if (value > 0 && (figure == &Score::lost || figure == &Score::acknowledgedLost)) {
                colour = m_colours.harm;
            }
            cells.at(side)->setText(scores.at(side) ? wordsFor(figure, value) : QStringLiteral("-"));
            cells.at(side)->setColour(colour);
        }
    }
    m_note->setText(note());
}

QString ScoreTable::wordsFor(std::int64_t Score::* figure, std::int64_t value) const
{
    if (figure == &Score::stalledMillis) {
        // Minutes and seconds would not fit the column.
        return phrase(tr("%1 s"), Words::count(std::chrono::round<std::chrono::seconds>(Millis{value}).count()));
    }
    if (figure == &Score::peakLag && m_view.options().chartMeasure == LagMeasure::Seconds) {
        return phrase(tr("%1 s"), Words::count(value));
    }
    return figure == &Score::bytesStored ? Words::bytes(value) : Words::count(value);
}

QString ScoreTable::note() const
{
    const auto refusedInA = std::ssize(m_runs[0]->timeline().refusals());
    const auto refusedInB = std::ssize(m_runs[1]->timeline().refusals());
    if (refusedInA != refusedInB) {
        return phrase(tr("Some actions were refused, such as crashing a missing consumer: %1 in A, %2 in B."),
                      refusedInA, refusedInB);
    }
    const ActionLog& actions = m_runs[0]->timeline().actions();
    if (m_addedCrash && std::ranges::find(actions, *m_addedCrash) != actions.end()) {
        if (brokerNamedBy(m_addedCrash->action)) {
            return phrase(tr("Added to both: %1 crashes at %2, just after its followers have stalled."),
                          subjectOf(m_addedCrash->action).name, Words::clock(m_addedCrash->at));
        }
        return phrase(std::holds_alternative<action::Crash>(m_addedCrash->action)
                          ? tr("Added to both, to show the difference: %1 crashes at %2 and restarts.")
                          : tr("Added to both: at %2 a consumer joins, while %1 hangs for a few seconds."),
                      subjectOf(m_addedCrash->action).name, Words::clock(m_addedCrash->at));
    }
    return tr("What you do in either run is done in both.");
}

} // namespace offsetlab
