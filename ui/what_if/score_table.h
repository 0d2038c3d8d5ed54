#pragma once

#include "core/timeline/what_if.h"
#include "ui/kit/text_line.h"
#include "ui/kit/theme.h"
#include "ui/session/session.h"

#include <QFrame>

namespace offsetlab {

class ViewState;

/// One group's figures in two runs, side by side. Those that differ stand out.
class ScoreTable : public QFrame {
    Q_OBJECT

public:
    /// `common` says what was changed in both runs, if anything was.
    ScoreTable(std::array<const Session*, 2> runs, const WhatIf& whatIf, const QString& common, const ViewState& view,
               const Theme& theme, QWidget* parent = nullptr);

private:
    struct Column {
        std::int64_t Score::* figure = nullptr;
        std::array<TextLine*, 2> cells{};
    };

    void refresh();
    QString wordsFor(std::int64_t Score::* figure, std::int64_t value) const;
    QString note() const;

    std::array<const Session*, 2> m_runs;
    /// Says what the chart measures, which the peak must follow.
    const ViewState& m_view;
    std::string m_group;
    std::optional<TimedAction> m_addedCrash;

    Colours m_colours;
    std::vector<Column> m_columns;
    TextLine* m_note;
};

} // namespace offsetlab
