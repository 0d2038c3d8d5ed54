#include "ui/window/main_window.h"

#include "ui/panels/detail_tabs.h"
#include "ui/panels/legend.h"
#include "ui/theme/controls.h"
#include "ui/theme/icons.h"

#include <QDropEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QShortcut>

namespace offsetlab {

MainWindow::MainWindow(Session& session, const Preferences& preferences, QWidget* parent)
    : QMainWindow(parent)
    , m_session(session)
    , m_preferences(preferences)
    , m_transport(new TransportBar(session, m_view))
    , m_timeline(new TimelineBar(session))
    , m_files(new FileCommands(session, preferences.recentFiles, this))
    , m_builder(new Builder(session, m_view, this))
    , m_whatIf(new WhatIfCommands(session, this))
{
    setWindowIcon(applicationIcon());
    m_view.set(&ViewOptions::motion, preferences.motion);
    setAcceptDrops(true);
    addToolBar(m_transport);
    addToolBar(Qt::BottomToolBarArea, m_timeline);
    addMenus();
    new QShortcut(QKeySequence::Cancel, this, [this] {
        if (m_view.selection() != Selection()) {
            m_view.select({});
        } else if (m_presenting) {
            setPresenting(false);
        }
    });

    connect(&session, &Session::opened, this, [this] {
        dropWorkspace();
        m_view.forgetWorld();
        buildWorkspace();
    });
    connect(&session, &Session::recast, this, [this] {
        dropWorkspace();
        m_view.keepWithin(m_session.world());
        buildWorkspace();
    });
    connect(&session, &Session::jumped, this, [this] { m_view.keepWithin(m_session.world()); });
    connect(&m_files->document(), &Document::stateChanged, this, &MainWindow::showTitle);
    connect(m_whatIf, &WhatIfCommands::runChosen, m_files, &FileCommands::openUnsaved);
    connect(&session, &Session::performed, this, &MainWindow::noteGesture);
    applyTheme();
    showTitle();
    resize(1366, 768);
}

// The panels and dialogs use the view state, which would otherwise be destroyed before them.
MainWindow::~MainWindow()
{
    dropWorkspace();
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(m_files->mayClose());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (event->mimeData()->urls().value(0).isLocalFile()) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event)
{
    // Queued, so that the program that the file comes from is not kept waiting by a question.
    const QString path = event->mimeData()->urls().value(0).toLocalFile();
    QMetaObject::invokeMethod(m_files, [this, path] { m_files->openFile(path); }, Qt::QueuedConnection);
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void MainWindow::addMenus()
{
    m_files->fillMenu(*menuBar()->addMenu(tr("&File")));
    QMenu* edit = menuBar()->addMenu(tr("&Edit"));
    edit->addActions(m_timeline->undoCommands());
    edit->addSeparator();
    m_builder->fillMenu(*edit);
    QMenu* simulation = menuBar()->addMenu(tr("&Simulation"));
    m_transport->fillMenu(*simulation);
    simulation->addMenu(m_timeline->pauseMenu());
    simulation->addSeparator();
    simulation->addActions(m_timeline->travelCommands());
    simulation->addSeparator();
    simulation->addMenu(m_whatIf->menu());
    m_files->fillExamples(*menuBar()->addMenu(tr("E&xamples")));
    addViewMenu();
    addHelpMenu();

    m_transport->addMenuButton(*m_whatIf->menu());
    m_transport->addAction(m_showLegend);
    m_transport->addExtras(m_files->sceneCommands());
    m_transport->addAction(m_present);

    // Shortcuts must go on working while presenting hides the menu bar.
    for (const QMenu* menu : menuBar()->findChildren<QMenu*>()) {
        addActions(menu->actions());
    }
}

void MainWindow::addViewMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    const auto zoom = [this] { return m_presenting ? m_presentingZoom : m_preferences.zoomPercent; };
    menu->addAction(tr("Zoom &in"), this, [this, zoom] { setZoom(zoom() + Preferences::zoomStep); })
        ->setShortcuts({Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal});
    menu->addAction(tr("Zoom &out"), QKeySequence::ZoomOut, this,
                    [this, zoom] { setZoom(zoom() - Preferences::zoomStep); });
    menu->addAction(tr("&Actual size"), Qt::CTRL | Qt::Key_0, this, [this] { setZoom(100); });
    menu->addSeparator();
    for (const DetailTab tab : DetailTabs::all) {
        menu->addAction(DetailTabs::titleOf(tab), Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + number(tab)), this,
                        [this, tab] { m_view.set(&ViewOptions::tab, tab); });
    }
    menu->addSeparator();
    QAction* motion = menu->addAction(tr("&Motion"), this, [this](bool on) {
        m_view.set(&ViewOptions::motion, on);
        m_preferences.motion = on;
        emit preferencesChanged(m_preferences);
    });
    motion->setCheckable(true);
    motion->setChecked(m_preferences.motion);
    m_present = menu->addAction(tr("&Present"), this, [this] { setPresenting(!m_presenting); });
    m_present->setShortcuts({Qt::Key_F5, Qt::Key_F11});
    m_present->setToolTip(tr("Full screen, in large type (F5)"));
}

void MainWindow::addHelpMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&Help"));
    m_showLegend = menu->addAction(tr("&Legend"), Qt::Key_F1, this, &MainWindow::showLegend);
    m_showLegend->setToolTip(tr("What each mark means (F1)"));
    menu->addAction(tr("Show the &hint"), this, [this] { setHintShown(true); });
    menu->addSeparator();
    menu->addAction(tr("&About"), this, [this] {
        showMessage(this, phrase(tr("Offset Lab %1"), QCoreApplication::applicationVersion()),
                    tr("A classroom simulator for Kafka offsets, built with Qt and Qt Charts."));
    });
}

void MainWindow::showLegend()
{
    if (!m_legend) {
        m_legend = new Legend(theme(), this);
        m_legend->setAttribute(Qt::WA_DeleteOnClose);
    }
    m_legend->show();
    m_legend->raise();
}

void MainWindow::showTitle()
{
    const Document& document = m_files->document();
    const QString file = QFileInfo(document.origin().path).fileName();
    QString name = file.isEmpty() ? document.title() : phrase(tr("%1 (%2)"), document.title(), file);
    // Qt puts its mark for unsaved changes at [*], and takes two of those as text.
    setWindowTitle(phrase(tr("%1[*] – Offset Lab"), name.replace(QLatin1String("[*]"), QLatin1String("[*][*]"))));
    setWindowModified(document.isModified());
}

void MainWindow::applyTheme()
{
    dropWorkspace();
    delete m_legend;
    setStyleSheet(theme().styleSheet());
    m_transport->setTheme(theme());
    m_timeline->setTheme(theme());
    m_builder->setTheme(theme());

    buildWorkspace();
}

// Not by way of takeCentralWidget(), which would lay out panels whose world has already gone.
void MainWindow::dropWorkspace()
{
    delete centralWidget();
}

void MainWindow::buildWorkspace()
{
    m_workspace = new Workspace({&m_session, &m_view, theme(), m_presenting ? nullptr : m_builder});
    m_workspace->hint()->setVisible(m_preferences.showHint && !m_presenting);
    connect(m_workspace->hint(), &GestureHint::dismissed, this, [this] { setHintShown(false); });
    setCentralWidget(m_workspace);
    m_workspace->show();
    // The timeline keeps the keyboard while it carries the run past a change of cast.
    if (!m_timeline->findChild<Scrubber*>()->hasFocus()) {
        m_workspace->setFocus();
    }
}

void MainWindow::setZoom(int percent)
{
    if (m_presenting) {
        m_presentingZoom = std::clamp(percent, 100, Preferences::largestZoom);
    } else {
        m_preferences.zoomPercent = std::clamp(percent, Preferences::smallestZoom, Preferences::largestZoom);
        emit preferencesChanged(m_preferences);
    }
    applyTheme();
}

void MainWindow::setPresenting(bool presenting)
{
    m_presenting = presenting;
    m_presentingZoom = Preferences::zoomFor(screen()->size());
    m_present->setText(presenting ? tr("Leave") : tr("&Present"));
    menuBar()->setVisible(!presenting);
    setWindowState(windowState().setFlag(Qt::WindowFullScreen, presenting));
    applyTheme();
}

void MainWindow::setHintShown(bool shown)
{
    m_hasCrashed = m_hasDragged = false;
    m_preferences.showHint = shown;
    m_workspace->hint()->setVisible(shown && !m_presenting);
    emit preferencesChanged(m_preferences);
}

// Someone who has made both gestures needs the hint no more.
void MainWindow::noteGesture(const Action& action)
{
    m_hasCrashed = m_hasCrashed || std::holds_alternative<action::Crash>(action);
    m_hasDragged = m_hasDragged || std::holds_alternative<action::MoveBookmark>(action);
    if (m_preferences.showHint && m_hasCrashed && m_hasDragged) {
        setHintShown(false);
    }
}

Theme MainWindow::theme() const
{
    return m_presenting ? Theme::presenting(m_presentingZoom) : Theme::zoomed(m_preferences.zoomPercent);
}

} // namespace offsetlab
