#include "ui/dialogs/shortcut_sheet.h"

#include "ui/kit/controls.h"
#include "ui/kit/text_line.h"

#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>
#include <QMenu>
#include <QScreen>
#include <QScrollArea>

namespace offsetlab {

namespace {

struct KeyLine {
    QString keys;
    /// Empty for a heading.
    QString purpose;
};

void collectKeys(const QMenu& menu, QList<KeyLine>& lines)
{
    for (const QAction* command : menu.actions()) {
        if (const QMenu* submenu = command->menu()) {
            collectKeys(*submenu, lines);
        } else if (!command->shortcuts().isEmpty()) {
            QStringList keys;
            for (const QKeySequence& key : command->shortcuts().mid(0, 2)) {
                keys << key.toString(QKeySequence::NativeText);
            }
            lines.append({keys.join(QLatin1String("  ")), command->iconText()});
        }
    }
}

QList<KeyLine> keysOfTheFocus()
{
    return {
        {ShortcutSheet::tr("Anywhere")},
        {ShortcutSheet::tr("Tab"), ShortcutSheet::tr("Next log, card or button")},
        {ShortcutSheet::tr("Enter"), ShortcutSheet::tr("Press it, or select a consumer")},
        {ShortcutSheet::tr("Menu  Shift+F10"), ShortcutSheet::tr("Look up its terms; freeze")},
        {ShortcutSheet::tr("Esc"), ShortcutSheet::tr("Cancel, go back, or leave Present")},
        {ShortcutSheet::tr("In a log")},
        {QStringLiteral("↑  ↓"), ShortcutSheet::tr("Records, and each group's flag")},
        {ShortcutSheet::tr("←  →  Home  End"), ShortcutSheet::tr("Choose a record; move a flag")},
        {ShortcutSheet::tr("Enter"), ShortcutSheet::tr("Drop the flag, or go closer")},
        {QStringLiteral("W"), ShortcutSheet::tr("Why was it repeated or lost?")},
        {QStringLiteral("L"), ShortcutSheet::tr("Show the flag's lag as a sum")},
        {QStringLiteral("+  −"), ShortcutSheet::tr("Zoom the log")},
        {ShortcutSheet::tr("On the map")},
        {ShortcutSheet::tr("Arrows  Enter"), ShortcutSheet::tr("Choose a cell; open its log")},
        {ShortcutSheet::tr("In a lesson")},
        {ShortcutSheet::tr("A to E"), ShortcutSheet::tr("Choose an answer")},
        {ShortcutSheet::tr("Space"), ShortcutSheet::tr("Pause a step that is playing")},
        {ShortcutSheet::tr("On the timeline")},
        {ShortcutSheet::tr("←  →  Home  End"), ShortcutSheet::tr("A tick either way; time 0; now")},
    };
}

} // namespace

ShortcutSheet::ShortcutSheet(const QList<QAction*>& menus, const Theme& theme, QWidget* parent)
    : QDialog(parent)
{
    setWindowTitle(tr("Keys"));
    QList<KeyLine> lines = keysOfTheFocus();
    for (const QAction* menu : menus) {
        lines.append({menu->iconText()});
        collectKeys(*menu->menu(), lines);
        if (lines.last().purpose.isEmpty()) {
            lines.removeLast();
        }
    }

    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(theme.px(14));
    grid->setVerticalSpacing(theme.px(3));
    const int columns = std::clamp(screen()->availableSize().width() / theme.px(400), 1, 3);
    int column = 0;
    int row = 0;
    for (const auto& [keys, purpose] : std::as_const(lines)) {
        if (purpose.isEmpty() && row >= lines.size() / columns - 3 && column + 2 < 2 * columns) {
            column += 2;
            row = 0;
        }
        if (purpose.isEmpty()) {
            grid->addWidget(new TextLine(theme.font(15, QFont::Bold), theme.colours.accent, keys), row++, column, 1, 2);
        } else {
            grid->addWidget(new TextLine(theme.font(14, QFont::DemiBold), theme.colours.ink, keys), row, column);
            grid->addWidget(new TextLine(theme.font(14), theme.colours.muted, purpose), row++, column + 1);
        }
    }
    grid->setRowStretch(grid->rowCount(), 1);

    QScrollArea* scroller = makeScroller(grid);
    scroller->setProperty("inCard", true);
    scroller->setFocusPolicy(Qt::TabFocus);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(scroller);
    layout->addWidget(buttons);
    resize((grid->sizeHint() + QSize(theme.px(50), theme.px(70))).boundedTo(screen()->availableSize() * 0.95));
}

} // namespace offsetlab
