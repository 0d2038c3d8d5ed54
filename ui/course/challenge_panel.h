#pragma once

#include "ui/course/challenge_player.h"
#include "ui/course/guide_panel.h"

namespace offsetlab {

class TextLine;

/// A challenge: the incident, its goals as they stand, what may be changed, the hints and the verdict.
class ChallengePanel : public GuidePanel {
    Q_OBJECT

public:
    ChallengePanel(ChallengePlayer& player, const Theme& theme);

protected:
    void fill(const Page& page) override;
    void labelButtons() override;

private:
    void fillJudging(const Page& page);
    void fillVerdict(const Page& page, const Verdict& verdict);
    void fillGoals(const Page& page);
    void fillSettings(const Page& page);
    void showFigures();

    ChallengePlayer& m_player;
    QPushButton* m_hint;
    /// Those that follow the run, while there is no verdict.
    std::vector<std::pair<Goal, TextLine*>> m_figures;
};

} // namespace offsetlab
