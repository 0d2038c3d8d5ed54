#include "ui/kit/theme.h"

#include "ui/text/fonts.h"

#include <QApplication>
#include <QPalette>
#include <QStyleFactory>

#include <array>

namespace offsetlab {

Theme Theme::zoomed(int percent, Scheme scheme)
{
    Theme theme;
    theme.colours = Colours::of(scheme);
    theme.m_scale = percent / 100.0;
    theme.m_smallestText = theme.px(10);
    return theme;
}

Theme Theme::presenting(int percent, Scheme scheme)
{
    Theme theme;
    theme.colours = Colours::of(scheme);
    theme.m_scale = 1.25 * percent / 100.0;
    theme.m_smallestText = std::max(18, theme.px(14.4));
    theme.m_presenting = true;
    return theme;
}

QFont Theme::font(double size, QFont::Weight weight) const
{
    QFont font = QApplication::font();
    font.setPixelSize(textPx(size));
    font.setWeight(weight);
    return font;
}

Theme Theme::enlarged(double factor) const
{
    Theme theme = *this;
    theme.m_scale *= factor;
    return theme;
}

QString Theme::styleSheet() const
{
    QString sheet = QStringLiteral(R"(
        QMainWindow, QScrollArea, #surface { background: @window; }
        QScrollArea[inCard="true"], QScrollArea[inCard="true"] #surface { background: @card; }
        QMainWindow::separator { width: 0; }
        QLabel, QMenuBar, QMenu, QAbstractItemView, QTextEdit, QPlainTextEdit { color: @ink; }
        QTextBrowser { background: transparent; border: none; }
        QDialog { background: @card; }
        QMessageBox { border: 1px solid @faint; }
        QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
        QDialog QLabel { font-size: @text; }
        QLabel[look="help"] { color: @muted; font-size: @small; }
        QLabel[look="note"] { color: @muted; font-size: @note; }
        QLabel[look="fault"] { color: @harm; font-size: @small; }
        QLabel[look="code"] { background: @inset; font-family: "@code"; font-size: @small; padding: @gap; }
        QLabel[look="name"] { font-weight: 600; }
        QLabel[look="changed"] { color: @accent; font-size: @small; font-weight: 600; }
        QLineEdit, QComboBox, QSpinBox { font-size: @text; padding: @hair; }
        QProgressBar { border: none; background: @grid; max-height: @gap; border-radius: 3px; }
        QProgressBar::chunk { background: @accent; border-radius: 3px; }
        QListWidget#subjects { background: @inset; font-size: @text; }
        QListWidget#subjects::item { padding: @hair @gap; }
        QListWidget#subjects::item:selected { background: @ink; color: @card; }
        QFrame#card { background: @card; border: 1px solid @border; border-radius: @radius; }
        QFrame#popover { background: @ink; border-radius: @radius; }
        QFrame#inset { background: @inset; border: 1px solid @border; border-radius: @corner; }
        QMenuBar { background: @card; font-size: @text; padding-left: @gap; }
        QMenuBar::item { background: transparent; padding: @hair @pad; border-radius: @hair; }
        QMenuBar::item:selected, QMenu::item:selected { background: @calmFill; color: @ink; }
        QMenu { background: @card; border: 1px solid @border; font-size: @text; padding: @hair; }
        QMenu::item { padding: @gap @wide @gap @pad; }
        QMenu::item:disabled { color: @muted; }
        QMenu#switches::indicator:unchecked { border: 1px solid @faint; border-radius: 2px; }
        QMenu::separator { height: 1px; background: @grid; margin: @hair 0; }
        QToolTip { background: @ink; color: @card; border: none; padding: @gap; font-size: @text; }
        QToolBar { background: @card; border: none; border-bottom: 1px solid @border; padding: @hair;
                   spacing: @gap; }
        QPushButton, QToolButton { background: @card; color: @ink; border: 1px solid @border; border-radius: @corner;
                                   font-size: @text; font-weight: 500; padding: @hair @pad; }
        QToolBar::separator { background: transparent; width: @gap; }
        QToolButton { padding: @gap @pad; }
        QToolButton#qt_toolbar_ext_button, QFileDialog QToolButton { padding: 0; border: none; }
        QPushButton:hover, QToolButton:hover { background: @calmFill; border-color: @calmBorder; }
        QPushButton:pressed, QToolButton:pressed { background: @calmBorder; }
        QPushButton:focus, QToolButton:focus { border-color: @accent; outline: none; }
        QPushButton:disabled { color: @faint; background: transparent; }
        QPushButton::menu-indicator, QToolButton::menu-indicator { image: none; width: 0; }
        QToolBar#timeline { border-bottom: none; border-top: 1px solid @border; padding: 0; spacing: @hair; }
        QToolBar#timeline QToolButton { padding: 2px @gap; font-size: @small; }
        QToolButton:disabled { color: @faint; }
        QToolButton[look="past"] { background: @ink; color: @card; border-color: @ink; font-weight: 700; }
        QToolButton[look="past"]:disabled { background: transparent; color: @muted; border-color: transparent;
                                            font-weight: 500; }
        QPushButton[look="primary"], QToolButton[look="primary"] { background: @ink; color: @card; border-color: @ink; }
        QPushButton[look="primary"]:disabled { background: @border; border-color: @border; }
        QPushButton[look="primary"]:hover, QToolButton[look="primary"]:hover { background: @muted; }
        QPushButton[look="primary"]:focus { border: 2px solid @accent; }
        QPushButton[look="quiet"] { background: transparent; color: @muted; border-color: transparent;
                                    font-size: @small; padding: 2px @hair; }
        QPushButton[look="quiet"]:hover, QPushButton[look="quiet"]:focus { background: @calmFill; color: @ink; }
        QPushButton[look="link"] { background: transparent; color: @accent; border: none; font-size: @small;
                                   font-weight: 700; padding: 0 2px; }
        QPushButton[look="link"]:hover, QPushButton[look="link"]:focus { background: @calmFill; }
        QPushButton[look="slim"] { padding: 2px @pad; }
        QPushButton[look="step"] { font-weight: 700; padding: @stepPad @pad; }
        QPushButton[look="step"]:disabled { background: transparent; color: @muted; }
        QPushButton[look="step"][lit="true"] { background: @ink; color: @card; border-color: @ink; }
        QToolButton[look="invite"] { background: @calmFill; color: @accent; border-color: @accent; font-weight: 600; }
        QFrame#views { background: @inset; border: 1px solid @border; border-radius: @corner; }
        QFrame#views QToolButton { background: transparent; color: @muted; border-color: transparent; font-weight: 600;
                                   padding: @hair @pad; }
        QFrame#views QToolButton:checked { background: @card; color: @ink; border-color: @ink; }
        QFrame#views QToolButton:focus { border-color: @accent; }
        QToolBar QCheckBox { color: @ink; font-size: @text; }
        QPushButton[look="term"] { background: transparent; border: none; padding: 0; font-weight: 600; }
        QPushButton[look="term"]:hover, QPushButton[look="term"]:focus { color: @accent; }
        QCheckBox { color: @muted; font-size: @small; }
        QCheckBox[look="item"], QRadioButton { color: @ink; font-size: @text; }
        QListWidget[look="items"], QTableWidget, QTreeWidget, QPlainTextEdit[look="field"] { font-size: @text; border: 1px solid @border; }
        QListWidget[look="items"] { qproperty-spacing: 2; }
        QListWidget[look="items"]::indicator:unchecked { border: 1px solid @faint; border-radius: 2px; }
        QCheckBox::indicator:unchecked { border: 1px solid @faint; border-radius: 2px; }
        QTabWidget::pane { border: none; }
        QTabBar { font-size: @text; font-weight: 600; }
        QTabBar::tab { color: @muted; padding: @hair 2px; margin-right: @wide; border-bottom: 2px solid transparent; }
        QTabBar::tab:selected { color: @ink; border-color: @ink; }
        QAbstractItemView { background: @card; border: none; font-size: @small; outline: none; }
        QHeaderView::section { background: @card; color: @muted; border: none; border-bottom: 1px solid @grid;
                               font-size: @tiny; font-weight: 600; padding: @hair 2px; }
        QPushButton[look="quiet"]:disabled { color: @faint; }
        QScrollBar { background: transparent; }
        QScrollBar:vertical { width: @pad; }
        QScrollBar:horizontal { height: @pad; }
        QScrollBar::handle { background: @faint; border-radius: 3px; margin: 1px; }
        QScrollBar::handle:vertical { min-height: @wide; }
        QScrollBar::handle:horizontal { min-width: @wide; }
        QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
        QScrollBar::add-page, QScrollBar::sub-page { background: none; }
    )");
    const auto pixels = [](int size) { return QStringLiteral("%1px").arg(size); };
    const std::initializer_list<std::pair<QLatin1String, QString>> values{
        {QLatin1String("@window"), colours.window.name()},
        {QLatin1String("@card"), colours.card.name()},
        {QLatin1String("@inset"), colours.inset.name()},
        {QLatin1String("@border"), colours.border.name()},
        {QLatin1String("@grid"), colours.grid.name()},
        {QLatin1String("@ink"), colours.ink.name()},
        {QLatin1String("@muted"), colours.muted.name()},
        {QLatin1String("@faint"), colours.faint.name()},
        {QLatin1String("@accent"), colours.accent.name()},
        {QLatin1String("@harm"), colours.harm.name()},
        {QLatin1String("@calmFill"), colours.calmFill.name()},
        {QLatin1String("@calmBorder"), colours.calmBorder.name()},
        {QLatin1String("@code"), codeFont().family()},
        {QLatin1String("@text"), pixels(textPx(14))},
        {QLatin1String("@small"), pixels(textPx(13))},
        {QLatin1String("@note"), pixels(textPx(12))},
        {QLatin1String("@tiny"), pixels(textPx(10))},
        {QLatin1String("@radius"), pixels(px(9))},
        {QLatin1String("@corner"), pixels(px(7))},
        {QLatin1String("@hair"), pixels(px(4))},
        {QLatin1String("@stepPad"), pixels(m_presenting ? 1 : px(4))},
        {QLatin1String("@gap"), pixels(px(6))},
        {QLatin1String("@pad"), pixels(px(9))},
        {QLatin1String("@wide"), pixels(px(18))},
    };
    for (const auto& [name, value] : values) {
        sheet.replace(name, value);
    }
    return sheet;
}

void applyBaseLook()
{
    QApplication::setStyle(QStyleFactory::create(QStringLiteral("Fusion")));
    applyPalette({});
    addTypefaces();
    QApplication::setFont(textFont());
}

void applyPalette(const Colours& colours)
{
    QPalette palette(colours.card, colours.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, colours.ink);
        palette.setColor(QPalette::Disabled, role, colours.faded);
    }
    palette.setColor(QPalette::Base, colours.card);
    palette.setColor(QPalette::PlaceholderText, colours.faded);
    palette.setColor(QPalette::Highlight, colours.accent);
    palette.setColor(QPalette::HighlightedText, colours.card);
    QApplication::setPalette(palette);
}

QColor withAlpha(QColor colour, double alpha)
{
    colour.setAlphaF(static_cast<float>(alpha));
    return colour;
}

} // namespace offsetlab
