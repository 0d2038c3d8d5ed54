#include "ui/shell/help_commands.h"

#include "ui/dialogs/glossary_dialog.h"
#include "ui/dialogs/shortcut_sheet.h"
#include "ui/kit/controls.h"
#include "ui/stage/legend.h"
#include "ui/text/glossary.h"
#include "ui/text/words.h"

#include <QAbstractButton>
#include <QHeaderView>
#include <QLabel>
#include <QMainWindow>
#include <QMenuBar>
#include <QTabBar>

namespace offsetlab {

namespace {

void bringUp(QDialog& sheet)
{
    sheet.setAttribute(Qt::WA_DeleteOnClose);
    sheet.show();
    sheet.raise();
    sheet.activateWindow();
}

QString wordsAt(const QWidget& widget, QPoint point)
{
    if (const auto* header = qobject_cast<const QHeaderView*>(widget.parentWidget())) {
        return header->model()->headerData(header->logicalIndexAt(point), header->orientation()).toString();
    }
    if (const auto* view = qobject_cast<const QAbstractItemView*>(widget.parentWidget())) {
        return view->indexAt(point).data().toString();
    }
    if (const auto* tabs = qobject_cast<const QTabBar*>(&widget)) {
        return tabs->tabText(tabs->tabAt(point));
    }
    // A label or a button has text, and a viewport goes by its parent's name.
    return QStringList{widget.property("text").toString(), widget.accessibleName(), widget.accessibleDescription(),
                       widget.parentWidget()->accessibleName()}
        .join(QLatin1String(", "));
}

} // namespace

HelpCommands::HelpCommands(QMainWindow* window)
    : QObject(window)
    , m_window(window)
{
}

void HelpCommands::setTheme(const Theme& theme)
{
    m_theme = theme;
    delete m_legend;
    delete m_keys;
    delete m_glossary;
}

void HelpCommands::fillMenu(QMenu& menu)
{
    menu.addAction(tr("&Legend"), Qt::Key_F1, this, &HelpCommands::showLegend);
    menu.addAction(tr("&Glossary"), Qt::CTRL | Qt::Key_G, this, [this] { lookUp({}); });
    menu.addAction(tr("&Keys"), Qt::Key_F2, this, &HelpCommands::showKeys);
    menu.addSeparator();
    menu.addAction(tr("&About"), this, [this] {
        showMessage(
            m_window, phrase(tr("Offset Lab %1"), QCoreApplication::applicationVersion()),
            tr("A classroom simulator for Kafka offsets, built with Qt and Qt Charts.\n\nIt is passed on under "
               "the GNU General Public License, version 3, with no warranty. A site, an installer or an archive "
               "has the licences and the source in its folder “licences”."));
    });
}

void HelpCommands::lookUp(const QString& term)
{
    if (!m_glossary) {
        m_glossary = new GlossaryDialog(m_theme, m_window);
    }
    bringUp(*m_glossary);
    m_glossary->showTerm(term);
}

void HelpCommands::addTerms(QMenu& menu, const QString& text)
{
    constexpr std::size_t most = 10;
    std::vector<Glossary::Mention> mentions = Glossary::builtIn().mentionsIn(text);
    mentions.resize(std::min(mentions.size(), most));
    for (const Glossary::Mention& mention : mentions) {
        menu.addAction(phrase(tr("Look up “%1”"), mention.entry->term), this,
                       [this, term = mention.entry->term] { lookUp(term); });
    }
    menu.addAction(tr("Glossary…"), this, [this] { lookUp({}); });
}

void HelpCommands::offerTerms(const QString& text, QPoint onScreen)
{
    auto* menu = new QMenu(m_window);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    addTerms(*menu, text);
    menu->popup(onScreen);
}

void HelpCommands::offerTermsAt(QPoint inWindow)
{
    const QWidget* under = m_window->childAt(inWindow);
    offerTerms(under != nullptr ? wordsAt(*under, under->mapFrom(m_window, inWindow)) : QString(),
               m_window->mapToGlobal(inWindow));
}

void HelpCommands::showLegend()
{
    if (!m_legend) {
        auto* legend = new Legend(m_theme, m_window);
        connect(legend, &Legend::termChosen, this, &HelpCommands::lookUp);
        m_legend = legend;
    }
    bringUp(*m_legend);
}

void HelpCommands::showKeys()
{
    delete m_keys;
    m_keys = new ShortcutSheet(m_window->menuBar()->actions(), m_theme, m_window);
    bringUp(*m_keys);
}

} // namespace offsetlab
