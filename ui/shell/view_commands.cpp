#include "ui/shell/view_commands.h"

#include "ui/tables/detail_tabs.h"

#include <QActionGroup>
#include <QMainWindow>
#include <QMenuBar>
#include <QScreen>
#include <QShortcut>

#include <algorithm>
#include <utility>

namespace offsetlab {

ViewCommands::ViewCommands(ViewState& view, Preferences& preferences, QMainWindow* window)
    : QObject(window)
    , m_view(view)
    , m_preferences(preferences)
    , m_window(window)
{
    m_view.set(&ViewOptions::motion, preferences.motion);
    new QShortcut(QKeySequence::Cancel, window, [this] {
        if (m_view.selection() != Selection()) {
            m_view.select({});
        } else if (m_presenting) {
            setPresenting(false);
        }
    });
}

void ViewCommands::fillMenu(QMenu& menu)
{
    menu.addAction(tr("Zoom &in"), this, [this] { setZoom(zoom() + Preferences::zoomStep); })
        ->setShortcuts({Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal});
    menu.addAction(tr("Zoom &out"), QKeySequence::ZoomOut, this, [this] { setZoom(zoom() - Preferences::zoomStep); });
    menu.addAction(tr("&Actual size"), Qt::CTRL | Qt::Key_0, this, [this] { setZoom(100); });
    menu.addSeparator();
    for (const DetailTab tab : DetailTabs::all) {
        m_tabs.append(menu.addAction(DetailTabs::titleOf(tab), Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + number(tab)),
                                     this, [this, tab] { m_view.set(&ViewOptions::tab, tab); }));
    }
    menu.addSeparator();
    addThemeMenu(menu);
    QAction* motion = menu.addAction(tr("&Motion"), this, [this](bool on) {
        m_view.set(&ViewOptions::motion, on);
        m_preferences.motion = on;
        emit preferencesChanged();
    });
    motion->setCheckable(true);
    motion->setChecked(m_preferences.motion);
    m_present = menu.addAction(tr("&Present"), this, [this] { setPresenting(!m_presenting); });
    m_present->setShortcuts({Qt::Key_F5, Qt::Key_F11});
    m_present->setToolTip(tr("Full screen, in large type (F5)"));
}

void ViewCommands::addThemeMenu(QMenu& view)
{
    QMenu* menu = view.addMenu(tr("&Theme"));
    auto* choices = new QActionGroup(menu);
    for (const auto& [name, value] : {std::pair(tr("&Light"), Scheme::Light), std::pair(tr("&Dark"), Scheme::Dark),
                                      std::pair(tr("&High contrast"), Scheme::HighContrast)}) {
        QAction* choice = choices->addAction(menu->addAction(name, this, [this, scheme = value] {
            m_preferences.scheme = scheme;
            emit preferencesChanged();
            emit themeChanged();
        }));
        choice->setCheckable(true);
        choice->setChecked(m_preferences.scheme == value);
    }
}

void ViewCommands::setZoom(int percent)
{
    const int before = zoom();
    if (m_presenting) {
        m_presentingZoom = std::clamp(percent, 100, Preferences::largestZoom);
    } else {
        m_preferences.zoomPercent = std::clamp(percent, Preferences::smallestZoom, Preferences::largestZoom);
        emit preferencesChanged();
    }
    if (zoom() != before) {
        emit themeChanged();
    }
}

void ViewCommands::setPresenting(bool presenting)
{
    m_presenting = presenting;
    m_presentingZoom = Preferences::zoomFor(m_window->screen()->size());
    m_present->setText(presenting ? tr("Leave") : tr("&Present"));
    m_window->menuBar()->setVisible(!presenting);
    m_window->setWindowState(m_window->windowState().setFlag(Qt::WindowFullScreen, presenting));
    emit themeChanged();
}

Theme ViewCommands::theme() const
{
    return m_presenting ? Theme::presenting(zoom(), m_preferences.scheme) : Theme::zoomed(zoom(), m_preferences.scheme);
}

} // namespace offsetlab
