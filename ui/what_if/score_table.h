#pragma once

#include "core/experiment/what_if.h"
#include "ui/session/session.h"
#include "ui/theme/text_line.h"
#include "ui/theme/theme.h"

#include <QFrame>

namespace offsetlab {

/// One group's figures in two runs, side by side. Those that differ stand out.
class ScoreTable : public QFrame {
    Q_OBJECT

public:
    ScoreTable(std::array<const Session*, 2> runs, const WhatIf& whatIf, const Theme& theme, QWidget* parent = nullptr);

private:
    struct Column {
        std::int64_t Score::* figure = nullptr;
        std::array<TextLine*, 2> cells{};
    };

    void refresh();
    QString note() const;

    std::array<const Session*, 2> m_runs;
    std::string m_group;
    std::optional<TimedAction> m_addedCrash;
    bool m_keepsEverything;
    Colours m_colours;
    std::vector<Column> m_columns;
    TextLine* m_note;
};

} // namespace offsetlab
