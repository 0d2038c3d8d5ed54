#include "ui/shell/main_window.h"

#include "ui/export/export_commands.h"
#include "ui/workspace/accessibility.h"
#include "ui/shell/help_commands.h"
#include "ui/course/course_commands.h"
#include "ui/course/guide_panel.h"
#include "ui/tables/detail_tabs.h"
#include "ui/kit/controls.h"
#include "ui/kit/icons.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QDockWidget>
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
    , m_whatIf(new WhatIfCommands(
          session, [this] { return m_files->mayRun(); }, this))
    , m_course(new CourseCommands(session, *m_files, preferences.lessonFolder, this))
    , m_help(new HelpCommands(this))
    , m_guideDock(new QDockWidget(this))
    , m_notInChallenge(new QActionGroup(this))
    , m_notInLesson(new QActionGroup(this))
{
    installAccessibility();
    setWindowIcon(applicationIcon());
    m_view.set(&ViewOptions::motion, preferences.motion);
    setAcceptDrops(true);
    addToolBar(m_transport);
    addToolBar(Qt::BottomToolBarArea, m_timeline);
    m_guideDock->setFeatures(QDockWidget::NoDockWidgetFeatures);
    m_guideDock->setTitleBarWidget(new QWidget);
    (new QVBoxLayout(m_guideDock->titleBarWidget()))->setContentsMargins({});
    m_guideDock->hide();
    addDockWidget(Qt::LeftDockWidgetArea, m_guideDock);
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
    connect(&session, &Session::structureChanged, this, [this] {
        dropWorkspace();
        m_view.keepWithin(m_session.world());
        buildWorkspace();
    });
    connect(&session, &Session::jumped, this, [this] { m_view.keepWithin(m_session.world()); });
    connect(&m_files->document(), &Document::stateChanged, this, &MainWindow::showTitle);
    connect(m_whatIf, &WhatIfCommands::runChosen, m_files, &FileCommands::openUnsaved);
    connect(&session, &Session::performed, this, &MainWindow::noteGesture);
    connect(m_help, &HelpCommands::hintWanted, this, [this] { setHintShown(true); });
    connect(m_course, &CourseCommands::guideChanged, this, &MainWindow::showGuide);
    connect(m_course, &CourseCommands::folderChosen, this, [this](const QString& folder) {
        m_preferences.lessonFolder = folder;
        emit preferencesChanged(m_preferences);
    });
    applyTheme();
    showTitle();
    resize(1366, 768);
}

// The panels and dialogs use the view state, which would otherwise be destroyed before them.
MainWindow::~MainWindow()
{
    dropWorkspace();
    delete m_guideDock;
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(m_files->mayClose());
}

void MainWindow::contextMenuEvent(QContextMenuEvent* event)
{
    m_help->offerTermsAt(event->pos());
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
    m_files->fillMenu(*menuBar()->addMenu(tr("&File")),
                      (new ExportCommands(m_session, m_files->document(), *m_course, this))->menu());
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
    m_course->fillMenu(*menuBar()->addMenu(tr("&Lessons")));
    m_files->fillExamples(*menuBar()->addMenu(tr("E&xamples")));
    addViewMenu();
    m_help->fillMenu(*menuBar()->addMenu(tr("&Help")));

    QAction* whatIfButton = m_transport->addMenuButton(*m_whatIf->menu());
    m_transport->addAction(m_help->legendCommand());
    m_transport->addExtras(m_files->sceneCommands());
    m_transport->addActions(m_course->onwardCommands());
    m_transport->addActions({m_course->browseCommand(), m_present});

    const auto gather = [](QActionGroup* group, const QList<QAction*>& commands) {
        group->setExclusive(false);
        for (QAction* command : commands) {
            group->addAction(command);
        }
    };
    gather(m_notInChallenge, edit->actions().mid(m_timeline->undoCommands().size())
                                 << m_whatIf->menu()->menuAction() << whatIfButton);
    gather(m_notInLesson, (m_timeline->undoCommands() + m_timeline->travelCommands())
                              << edit->menuAction() << simulation->menuAction());

    // Shortcuts must go on working while presenting hides the menu bar.
    for (const QMenu* menu : findChildren<QMenu*>()) {
        for (QAction* command : menu->actions()) {
            if (!command->shortcuts().isEmpty()) {
                addAction(command);
            }
        }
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
        m_notInChallenge->addAction(menu->addAction(DetailTabs::titleOf(tab),
                                                    Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + number(tab)), this,
                                                    [this, tab] { m_view.set(&ViewOptions::tab, tab); }));
    }
    menu->addSeparator();
    addThemeMenu(*menu);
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

void MainWindow::addThemeMenu(QMenu& view)
{
    QMenu* menu = view.addMenu(tr("&Theme"));
    auto* choices = new QActionGroup(menu);
    for (const auto& [name, value] : {std::pair(tr("&Light"), Scheme::Light), std::pair(tr("&Dark"), Scheme::Dark),
                                      std::pair(tr("&High contrast"), Scheme::HighContrast)}) {
        QAction* choice = choices->addAction(menu->addAction(name, this, [this, scheme = value] {
            m_preferences.scheme = scheme;
            emit preferencesChanged(m_preferences);
            applyTheme();
        }));
        choice->setCheckable(true);
        choice->setChecked(m_preferences.scheme == value);
    }
}

void MainWindow::showGuide()
{
    const Guide* guide = m_course->guide();
    Freedom freedom = Freedom::Whole;
    if (guide != nullptr) {
        freedom = guide->file().script ? Freedom::Lesson : Freedom::Challenge;
        connect(guide, &Guide::changed, this, &MainWindow::followGuide);
    }
    dropWorkspace();
    m_view.forgetWorld();
    m_view.set(&ViewOptions::tab, DetailTab::Events);
    m_view.set(&ViewOptions::chartWholeRun, freedom == Freedom::Challenge);
    m_builder->closeDialogs();
    m_transport->setFreedom(freedom);
    m_transport->setExtrasWanted(m_course->file() == nullptr);
    m_timeline->setVisible(freedom != Freedom::Lesson);
    m_notInChallenge->setVisible(freedom == Freedom::Whole);
    m_notInLesson->setVisible(freedom != Freedom::Lesson);
    buildWorkspace();
    buildGuidePanel();
}

void MainWindow::buildGuidePanel()
{
    delete m_guideDock->widget();
    m_guideDock->setVisible(m_course->guide() != nullptr);
    if (m_course->guide() == nullptr) {
        return;
    }
    GuidePanel* panel = m_course->makePanel();
    connect(panel, &GuidePanel::termChosen, m_help, &HelpCommands::lookUp);
    connect(panel, &GuidePanel::resetWanted, m_builder, &Builder::resetOffsets);
    auto* frame = new QWidget;
    auto* layout = new QVBoxLayout(frame);
    layout->setContentsMargins(theme().px(9), theme().px(7), 0, theme().px(7));
    layout->addWidget(panel);
    layout->setSizeConstraint(QLayout::SetMinAndMaxSize);
    m_guideDock->setWidget(frame);
    frame->show();
    panel->setFocus();
}

void MainWindow::followGuide()
{
    const Guide& guide = *m_course->guide();
    if (guide.windowParts() != m_windowParts) {
        dropWorkspace();
        buildWorkspace();
    }
    const Pointing pointing = guide.pointing();
    m_workspace->point(pointing);
    // A task has the keyboard, and its dialog, only for as long as it lasts.
    if (guide.file().script && !pointing.task) {
        m_builder->closeDialogs();
        if (m_workspace->isAncestorOf(focusWidget())) {
            m_guideDock->findChild<GuidePanel*>()->setFocus();
        }
    }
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
    applyPalette(theme().colours);
    setStyleSheet(theme().styleSheet());
    m_transport->setTheme(theme());
    m_timeline->setTheme(theme());
    m_builder->setTheme(theme());
    m_course->setTheme(theme());
    m_help->setTheme(theme());
    m_whatIf->setScheme(m_preferences.scheme);
    buildWorkspace();
    buildGuidePanel();
}

// Not by way of takeCentralWidget(), which would lay out panels whose world has already gone.
void MainWindow::dropWorkspace()
{
    delete centralWidget();
}

void MainWindow::buildWorkspace()
{
    const Guide* guide = m_course->guide();
    m_windowParts = guide != nullptr ? std::optional(guide->windowParts()) : std::nullopt;
    m_workspace =
        new Workspace({&m_session, &m_view, theme(), m_presenting || m_windowParts ? nullptr : m_builder, m_help, m_windowParts});
    m_workspace->hint()->setVisible(m_preferences.showHint && !m_presenting && m_course->file() == nullptr);
    connect(m_workspace->hint(), &GestureHint::dismissed, this, [this] { setHintShown(false); });
    setCentralWidget(m_workspace);
    m_workspace->show();
    if (guide != nullptr) {
        m_workspace->point(guide->pointing());
    }
    // The timeline and a lesson's panel keep the keyboard while they carry the run past a change of cast.
    if (!m_timeline->findChild<Scrubber*>()->hasFocus() && !m_guideDock->isAncestorOf(focusWidget())) {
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
    m_workspace->hint()->setVisible(shown && !m_presenting && !m_windowParts);
    emit preferencesChanged(m_preferences);
}

// Someone who has made both gestures needs the hint no more.
void MainWindow::noteGesture(const Action& action)
{
    if (m_windowParts) {
        return;
    }
    m_hasCrashed = m_hasCrashed || std::holds_alternative<action::Crash>(action);
    m_hasDragged = m_hasDragged || std::holds_alternative<action::MoveBookmark>(action);
    if (m_preferences.showHint && m_hasCrashed && m_hasDragged) {
        setHintShown(false);
    }
}

Theme MainWindow::theme() const
{
    return m_presenting ? Theme::presenting(m_presentingZoom, m_preferences.scheme)
                        : Theme::zoomed(m_preferences.zoomPercent, m_preferences.scheme);
}

} // namespace offsetlab
