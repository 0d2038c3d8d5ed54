#include "ui/course/challenge_panel.h"

#include "ui/kit/choice_box.h"
#include "ui/kit/controls.h"
#include "ui/kit/text_line.h"
#include "ui/text/challenge_text.h"
#include "ui/text/markdown.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

namespace offsetlab {

ChallengePanel::ChallengePanel(ChallengePlayer& player, const Theme& theme)
    : GuidePanel(player, theme)
    , m_player(player)
    , m_hint(makeQuietButton(tr("Hint")))
{
    m_hint->setObjectName("hintButton");
    middle().addWidget(m_hint);
    connect(m_hint, &QPushButton::clicked, &player, &ChallengePlayer::showHint);
    // Queued, to come after the player has sampled the change.
    connect(&player.session(), &Session::changed, this, &ChallengePanel::showFigures, Qt::QueuedConnection);
    connect(&player.session().player(), &Player::playbackChanged, this, &ChallengePanel::labelButtons);
}

void ChallengePanel::fill(const Page& page)
{
    const Challenge& challenge = m_player.challenge();
    const std::optional<Verdict>& verdict = m_player.verdict();
    const std::optional<Breach> breach = verdict ? verdict->breach : m_player.breach();
    if (breach) {
        page.addNote("breach", escapedForMarkdown(ChallengeText::breach(*breach, challenge)),
                     theme().colours.cautionFill);
    }
    if (m_player.judging().isRunning() && !verdict) {
        fillJudging(page);
    }
    if (verdict && !breach) {
        fillVerdict(page, *verdict);
    }
    if (!verdict || breach) {
        page.addText("text", asText(challenge.text), page.font(0.94));
    }
    fillGoals(page);
    if (!verdict || !verdict->isSolved()) {
        page.addText(
            "limits",
            escapedForMarkdown(paragraph(
                {ChallengeText::limits(challenge),
                 phrase(tr("The run ends at %1."), Words::clockToTheSecond(m_player.file().scenario.run.duration))})),
            page.font(0.8));
    }
    fillSettings(page);
    if (challenge.moves.contains(Control::Reset)) {
        page.addButton("reset", tr("Reset offsets…"),
                       [this] { emit resetWanted(m_player.challenge().goals.front().group); });
    }
    if (const std::size_t shown = m_player.hintsShown(); shown > 0 && (!verdict || !verdict->isSolved())) {
        page.addNote("advice",
                     phrase(tr("**Hint %1.** %2"), static_cast<std::int64_t>(shown), challenge.hints[shown - 1]),
                     theme().colours.calmFill);
    }
}

void ChallengePanel::labelButtons()
{
    const std::optional<Verdict>& verdict = m_player.verdict();
    backButton().setText(tr("Start again"));
    backButton().setEnabled(m_player.hasBegun());
    m_hint->setEnabled(m_player.hintsShown() < m_player.challenge().hints.size());
    if (verdict) {
        nextButton().setText(verdict->isSolved() ? exitLabel() : tr("Try again"));
    } else if (m_player.hasEnded()) {
        nextButton().setText(m_player.judging().isRunning() ? tr("Judging…") : tr("Judge it"));
    } else if (m_player.session().player().isPlaying()) {
        nextButton().setText(tr("Skip to the end"));
    } else {
        nextButton().setText(m_player.hasBegun() ? tr("Run on") : tr("Run it"));
    }
}

void ChallengePanel::fillJudging(const Page& page)
{
    page.addNote("judging", tr("**Your attempt is being judged.**"), theme().colours.calmFill);
    auto* bar = new QProgressBar;
    bar->setAccessibleName(tr("Judging"));
    bar->setTextVisible(false);
    bar->setFixedSize(page.width(), theme().px(8));
    const auto showProgress = [this, bar] { bar->setValue(qRound(m_player.judging().progress() * bar->maximum())); };
    connect(&m_player.judging(), &Job::changed, bar, showProgress);
    showProgress();
    page.add(bar);
    page.addButton("cancel", tr("Cancel"), [this] { m_player.cancelJudging(); });
}

void ChallengePanel::fillVerdict(const Page& page, const Verdict& verdict)
{
    const QString headline = phrase(QStringLiteral("**%1**"), escapedForMarkdown(ChallengeText::verdict(verdict)));
    QStringList paragraphs{headline};
    if (verdict.isSolved()) {
        paragraphs << ChallengeText::debrief(m_player.file().scenario, m_player.challenge(), m_player.attempt(),
                                             verdict);
    }
    const std::optional<Setback>& setback = m_player.setback();
    if (setback) {
        paragraphs << ChallengeText::setback(m_player.file().scenario, m_player.challenge(), m_player.attempt(),
                                             *setback, m_player.session().world());
    }
    page.addNote("verdict", paragraphs.join(QLatin1String("\n\n")),
                 verdict.isSolved() ? theme().colours.goodFill : theme().colours.harmFill);
    if (setback && setback->at) {
        page.addButton("watch", tr("Watch it go wrong"), [this] { m_player.replaySetback(); });
    }
}

void ChallengePanel::fillGoals(const Page& page)
{
    const Challenge& challenge = m_player.challenge();
    const Colours& colours = theme().colours;
    const Verdict* verdict = m_player.verdict() && !m_player.verdict()->breach ? &*m_player.verdict() : nullptr;
    auto* table = new QFrame;
    table->setObjectName("inset");
    auto* grid = new QGridLayout(table);
    grid->setContentsMargins(theme().px(8), theme().px(5), theme().px(8), theme().px(6));
    grid->setSpacing(theme().px(4));
    grid->setColumnStretch(0, 1);
    const QString judged = challenge.seeds > 1 ? tr("worst run") : tr("result");
    grid->addWidget(new TextLine(page.font(0.72, QFont::DemiBold), colours.muted, tr("GOALS")), 0, 0);
    grid->addWidget(new TextLine(page.font(0.72), colours.muted, verdict != nullptr ? judged : tr("so far")), 0, 1,
                    Qt::AlignRight);

    m_figures.clear();
    const int figureWidth = QFontMetrics(page.font(0.9, QFont::Bold)).horizontalAdvance(QStringLiteral("✓ 000.0 kB"));
    for (std::size_t index = 0; index <= challenge.goals.size(); ++index) {
        const bool isPar = index == challenge.goals.size();
        const Goal& goal = isPar ? challenge.par : challenge.goals[index];
        const QString words = ChallengeText::goal(goal, ChallengeText::namesGroups(m_player.file().scenario));
        QLabel* label = makeLabel(isPar ? phrase(tr("Par. %1"), words) : words);
        label->setFont(page.font(0.9, isPar ? QFont::Normal : QFont::DemiBold));
        const int width = page.width() - figureWidth - theme().px(24);
        label->setFixedSize(width, label->heightForWidth(width));
        auto* figure = new TextLine(page.font(0.9, QFont::Bold), colours.ink);
        figure->setObjectName("figure");
        figure->setAccessibleDescription(words);
        figure->setAlignment(Qt::AlignRight);
        figure->setFixedWidth(figureWidth);
        if (verdict != nullptr && isPar && !verdict->isSolved()) {
            figure->setText(ChallengeText::figure(goal.measure, verdict->par.worst()));
        } else if (verdict != nullptr) {
            const Verdict::Finding& finding = isPar ? verdict->par : verdict->goals[index];
            figure->setText(phrase(finding.isMet() ? tr("✓ %1") : tr("✗ %1"),
                                   ChallengeText::figure(goal.measure, finding.worst())));
            figure->setColour(finding.isMet() ? colours.good : colours.harm);
        } else {
            m_figures.emplace_back(goal, figure);
        }
        grid->addWidget(label, grid->rowCount(), 0);
        grid->addWidget(figure, grid->rowCount() - 1, 1, Qt::AlignTop);
    }
    table->setFixedSize(page.width(), grid->sizeHint().height() + 2);
    page.add(table);
    showFigures();
}

void ChallengePanel::fillSettings(const Page& page)
{
    const std::vector<OfferedSetting>& offered = m_player.challenge().offered;
    for (std::size_t index = 0; index < offered.size(); ++index) {
        const OfferedSetting& offer = offered[index];
        const QString name = ChallengeText::settingName(m_player.challenge(), offer);
        const bool isChanged = m_player.value(index) != offer.declared;
        auto* label =
            new TextLine(page.font(0.8, QFont::DemiBold), isChanged ? theme().colours.accent : theme().colours.ink,
                         isChanged ? phrase(tr("● %1"), name) : name);
        auto* box = new ChoiceBox;
        box->setObjectName(phrase(QStringLiteral("setting %1"), static_cast<std::int64_t>(index)));
        box->setAccessibleName(name);
        box->setAccessibleDescription(asText(offer.setting->help));
        for (const SettingValue& choice : offer.choices) {
            box->addItem(ChallengeText::choice(*offer.setting, choice));
        }
        box->setCurrentIndex(
            static_cast<int>(std::ranges::find(offer.choices, m_player.value(index)) - offer.choices.begin()));
        connect(box, &QComboBox::activated, this,
                [this, index, &offer](int choice) { m_player.choose(index, offer.choices.at(indexOf(choice))); });

        auto* row = new QWidget;
        row->setToolTip(plainToolTip(asText(offer.setting->help)));
        // The style sheet has not reached it yet, so its width is worked out here.
        int widest = 0;
        for (int item = 0; item < box->count(); ++item) {
            widest = std::max(widest, QFontMetrics(theme().font(14)).horizontalAdvance(box->itemText(item)));
        }
        box->setFixedWidth(std::min(std::max(widest + theme().px(38), theme().px(100)), page.width()));
        const bool fitsInRow = label->sizeHint().width() + box->width() + theme().px(4) <= page.width();
        auto* layout = new QBoxLayout(fitsInRow ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom, row);
        layout->setContentsMargins({});
        layout->setSpacing(theme().px(2));
        layout->addWidget(label, 1);
        layout->addWidget(box, 0, Qt::AlignRight);
        row->setFixedWidth(page.width());
        row->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
        page.add(row);
    }
}

void ChallengePanel::showFigures()
{
    for (const auto& [goal, line] : m_figures) {
        line->setText(ChallengeText::figure(goal.measure, m_player.figure(goal)));
    }
}

} // namespace offsetlab
