#include "ui/course/lab_panel.h"

#include "ui/host/host.h"
#include "ui/kit/controls.h"
#include "ui/kit/markdown_view.h"
#include "ui/kit/text_line.h"
#include "ui/text/words.h"

#include <QDir>
#include <QLabel>
#include <QVBoxLayout>

namespace offsetlab {

LabPanel::LabPanel(Lab& lab, const Theme& theme)
    : m_lab(lab)
    , m_theme(theme)
    , m_scroller(makeScroller(new QVBoxLayout))
{
    setObjectName("card");
    setAccessibleName(tr("Lab"));
    setFixedWidth(theme.px(330));
    m_scroller->setProperty("inCard", true);
    QPushButton* save = makeButton(tr("Save the starter programs…"), tr("A consumer in Python, and one in Java"));
    QPushButton* close = makeQuietButton(tr("Close"), tr("Close the lab, and keep its scene"));
    connect(save, &QPushButton::clicked, this, [this] {
        Host::current().chooseFolder(window(), {tr("A folder for the starter programs"), QDir::homePath()},
                                     [lab = &m_lab](const QString& folder) { lab->saveStartersIn(folder); });
    });
    connect(close, &QPushButton::clicked, &lab, &Lab::close, Qt::QueuedConnection);
    connect(&lab, &Lab::progressed, this, &LabPanel::refresh);

    auto* buttons = new QHBoxLayout;
    buttons->addWidget(save);
    buttons->addStretch();
    buttons->addWidget(close);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(theme.px(12), theme.px(10), theme.px(12), theme.px(10));
    layout->addWidget(new TextLine(theme.font(19, QFont::Bold), theme.colours.ink, tr("Bring your own consumer")));
    layout->addWidget(m_scroller, 1);
    layout->addLayout(buttons);
    refresh();
}

QString LabPanel::titleOf(LabStep step)
{
    return std::array{tr("Join"), tr("Commit"), tr("Die"), tr("Resume"), tr("Replay"), tr("All done")}.at(
        indexOf(step));
}

QString LabPanel::textOf(LabStep step) const
{
    if (m_lab.address().isEmpty() && step != LabStep::Done) {
        return tr("Nothing can connect now. Switch on Simulation > Accept real clients.");
    }
    switch (step) {
    case LabStep::Join:
        return phrase(tr("Save the starter programs, and run one in a terminal in their folder.\n\n"
                         "Python:\n\n`pip install confluent-kafka`\n\n`python consumer.py`\n\n"
                         "Java:\n\n`mvn -q compile exec:java`\n\n"
                         "Or use any consumer of `orders` at `%1`. It will arrive as a card, and take the partitions."),
                      m_lab.address());
    case LabStep::Commit: return tr("Let it read some orders and commit. Each commit moves its group's flag.");
    case LabStep::Die:
        return tr("Kill it with Ctrl+C, so that it never calls `close()`. Then watch its card: it stays a member until "
                  "its session runs out.\n\nIf the card says that it left, it did call `close()`. Run it again, and "
                  "end it by force: `kill\u00a0-9`, or End task on Windows.");
    case LabStep::Resume:
        return tr(
            "Orders have been piling up. Where will it begin? Note the number on each flag. Then run it again, and "
            "look at the first offset that it prints for each partition.");
    case LabStep::Replay:
        return tr(
            "Drag a flag back. Kafka resets only an empty group, so the move waits.\n\nKill the program, wait for "
            "the flag to move, and run it once more.");
    case LabStep::Done: break;
    }
    return tr("Kafka saw a member, its fetches and its commits. What your program did with the orders, it never knew."
              "\n\nTry next: run two at once. Or stop it, have orders keep 20 s, and come back a minute later.");
}

void LabPanel::refresh()
{
    if (!m_lab.isOpen()) {
        return;
    }
    const std::pair state(m_lab.step(), m_lab.address());
    if (std::exchange(m_shown, state) == state) {
        return;
    }
    const Colours& colours = m_theme.colours;
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins({});
    for (std::size_t index = 0; index <= std::max(indexOf(state.first), indexOf(LabStep::Replay)); ++index) {
        const auto step = idAt<LabStep>(index);
        const bool isNext = step == state.first;
        const QString numbered = phrase(tr("%1. %2"), static_cast<std::int64_t>(index) + 1, titleOf(step));
        const QString title = step < state.first ? phrase(tr("✓ %1"), titleOf(step)) : numbered;
        auto* heading =
            new TextLine(m_theme.font(16, isNext ? QFont::Bold : QFont::Normal), isNext ? colours.ink : colours.muted,
                         step == LabStep::Done ? titleOf(step) : title);
        column->addWidget(heading);
        if (step < state.first) {
            const Sentence& seen = m_lab.evidence().at(index);
            auto* evidence = new QLabel;
            evidence->setTextFormat(Qt::PlainText);
            evidence->setText(step == LabStep::Resume ? seen.whole() : seen.headline);
            evidence->setFont(m_theme.font(13));
            evidence->setWordWrap(true);
            column->addWidget(evidence);
        } else if (isNext) {
            heading->setObjectName("labStep");
            column->addWidget(new MarkdownView(textOf(step), m_theme.font(14), width() - m_theme.px(44)));
        }
    }
    column->addStretch();
    m_scroller->setWidget(page);
    page->setAutoFillBackground(false);
}

} // namespace offsetlab
