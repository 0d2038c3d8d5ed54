#include "ui/shell/main_window.h"

#include "core/importing/description.h"
#include "core/views/view_choice.h"
#include "ui/authoring/author_commands.h"
#include "ui/classwork/class_commands.h"
#include "ui/course/course_commands.h"
#include "ui/course/guide_panel.h"
#include "ui/course/lab.h"
#include "ui/course/practice_commands.h"
#include "ui/documents/import_dialog.h"
#include "ui/export/export_commands.h"
#include "ui/kit/controls.h"
#include "ui/kit/icons.h"
#include "ui/session/real_clients.h"
#include "ui/shell/help_commands.h"
#include "ui/shell/link_commands.h"
#include "ui/shell/real_client_commands.h"
#include "ui/shell/view_commands.h"
#include "ui/text/words.h"
#include "ui/workspace/accessibility.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QDockWidget>
#include <QDropEvent>
#include <QMenuBar>
#include <QMimeData>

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
    , m_help(new HelpCommands(this))
    , m_viewCommands(new ViewCommands(session, m_view, m_preferences, this))
    , m_guideDock(new QDockWidget(this))
    , m_notInChallenge(new QActionGroup(this))
    , m_notInLesson(new QActionGroup(this))
{
    // Before the course hears of a new scene, so that a workspace which that leads to is not built twice.
    connect(&session, &Session::opened, this, [this] {
        dropWorkspace();
        chooseView();
    });
    chooseView();
    addCourse();
    installAccessibility();
    setWindowIcon(applicationIcon());
    setAcceptDrops(true);
    addToolBar(m_transport);
    addToolBar(Qt::BottomToolBarArea, m_timeline);
    m_guideDock->setFeatures(QDockWidget::NoDockWidgetFeatures);
    m_guideDock->setTitleBarWidget(new QWidget);
    (new QVBoxLayout(m_guideDock->titleBarWidget()))->setContentsMargins({});
    m_guideDock->hide();
    addDockWidget(Qt::LeftDockWidgetArea, m_guideDock);
    addMenus();

    connect(&session, &Session::opened, this, &MainWindow::arrangeWorkspace);
    connect(&session, &Session::structureChanged, this, &MainWindow::arrangeWorkspace);
    connect(&session, &Session::jumped, this, [this] { m_view.keepWithin(m_session.world()); });
    connect(&m_files->document(), &Document::stateChanged, this, &MainWindow::showTitle);
    connect(&session.realClients(), &RealClients::stateChanged, this, &MainWindow::offerLessons);
    connect(m_whatIf, &WhatIfCommands::runChosen, m_files, &FileCommands::openUnsaved);
    connect(m_viewCommands, &ViewCommands::themeChanged, this, &MainWindow::applyTheme);
    connect(m_viewCommands, &ViewCommands::preferencesChanged, this,
            [this] { emit preferencesChanged(m_preferences); });
    applyTheme();
    showTitle();
    resize(1366, 768);
}

// The panels and dialogs use the view state, which would otherwise be destroyed before them.
MainWindow::~MainWindow()
{
    delete m_workspace;
    delete m_guideDock;
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
}

void MainWindow::stopPresenting()
{
    m_viewCommands->setPresenting(false);
}

// No sooner, since whoever makes the window may open another scene first.
void MainWindow::setVisible(bool visible)
{
    if (visible) {
        arrangeWorkspace();
    }
    QMainWindow::setVisible(visible);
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
    if (event->mimeData()->urls().value(0).isLocalFile() || Link::isMeant(event->mimeData()->text())) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

QAction* MainWindow::makeImportCommand()
{
    const auto import = [this](const QString& table) {
        auto* dialog = new ImportDialog(table, panelContext().theme, this);
        connect(
            dialog, &ImportDialog::imported, m_files,
            [this](const Scenario& scene) { m_files->openUnsaved(scene, [] { }); }, Qt::QueuedConnection);
        dialog->open();
    };
    connect(m_links, &LinkCommands::otherTextPasted, this, [import](const QString& text) {
        if (std::cmp_less_equal(text.size(), largestPaste) && hasDescription(text.toStdString())) {
            import(text);
        }
    });
    auto* command = new QAction(tr("&Import from a real cluster…"), this);
    connect(command, &QAction::triggered, this, [import] { import({}); });
    return command;
}

void MainWindow::dropEvent(QDropEvent* event)
{
    // Queued, so that the program that the file comes from is not kept waiting by a question.
    const QString path = event->mimeData()->urls().value(0).toLocalFile();
    const QString link = event->mimeData()->text();
    QMetaObject::invokeMethod(
        this, [this, path, link] { path.isEmpty() ? m_links->open(link) : m_files->openFile(path); },
        Qt::QueuedConnection);
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void MainWindow::addCourse()
{
    m_course = new CourseCommands(m_session, *m_files, m_preferences.lessonFolder, this);
    m_practice = new PracticeCommands(*m_course, this);
    m_classwork = new ClassCommands(*m_files, *m_course, this);
    m_authoring = new AuthorCommands(m_session, m_view, *m_files, *m_course, this);
    m_links = new LinkCommands(m_session, m_view, *m_files, *m_course, m_preferences.site, this);
    m_realClients = new RealClientCommands(m_session, this);
    m_lab = new Lab(m_session, *m_files, this);
    connect(m_lab, &Lab::listeningWanted, m_realClients, qOverload<>(&RealClientCommands::listen));
    connect(m_lab, &Lab::panelChanged, this, [this] {
        offerLessons();
        buildGuidePanel();
    });
    connect(m_course, &CourseCommands::guideChanged, this, &MainWindow::showGuide);
    connect(m_authoring, &AuthorCommands::panelChanged, this, &MainWindow::showGuide);
    connect(m_course, &CourseCommands::sweepWanted, m_whatIf, &WhatIfCommands::sweep);
    connect(m_classwork, &ClassCommands::linkWanted, m_links, &LinkCommands::copyAssignment);
    connect(m_course, &CourseCommands::folderChosen, this, [this](const QString& folder) {
        m_preferences.lessonFolder = folder;
        emit preferencesChanged(m_preferences);
    });
    connect(m_links, &LinkCommands::siteChosen, this, [this](const QUrl& site) {
        m_preferences.site = site;
        emit preferencesChanged(m_preferences);
    });
}

void MainWindow::addLessonsMenu()
{
    QMenu& lessons = *menuBar()->addMenu(tr("&Lessons"));
    lessons.addAction(m_course->browseCommand());
    m_practice->fillMenu(lessons);
    m_lab->fillMenu(lessons);
    m_classwork->fillMenu(lessons);
    m_authoring->fillMenu(lessons);
    m_course->fillMenu(lessons);
}

Guide* MainWindow::guide() const
{
    return m_course->guide() != nullptr ? m_course->guide() : m_authoring->guide();
}

void MainWindow::addMenus()
{
    QMenu* exports = (new ExportCommands(m_session, [this] { return panelContext(); }, this))->menu();
    m_course->fillExports(*exports);
    m_practice->fillExports(*exports);
    // A narrow bar puts its last menus behind a button, which Qt would open in a nested event loop.
    attachMenu(*menuBar()->findChild<QToolButton*>(), *new QMenu(menuBar()));
    m_files->fillMenu(*menuBar()->addMenu(tr("&File")), {m_links->openCommand(), makeImportCommand()},
                      {m_links->copyCommand(), exports->menuAction(), m_classwork->reportCommand()});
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
    simulation->addAction(m_realClients->switchCommand());
    addLessonsMenu();
    m_files->fillExamples(*menuBar()->addMenu(tr("E&xamples")));
    m_viewCommands->fillMenu(*menuBar()->addMenu(tr("&View")));
    m_help->fillMenu(*menuBar()->addMenu(tr("&Help")));

    m_transport->addSteps(m_timeline->travelCommands(), m_timeline->pauseMenu());
    m_transport->addSign(m_realClients->sign());
    m_transport->addCentrepiece(m_viewCommands->makeViewSwitch());
    m_transport->addAction(m_course->startCommand());
    m_transport->widgetForAction(m_course->startCommand())->setProperty("look", "invite");
    m_transport->addActions(m_course->onwardCommands() + m_classwork->returnCommands());
    m_lessonsButton = m_transport->addAction(tr("Lessons"), m_course->browseCommand(), &QAction::trigger);
    m_lessonsButton->setVisible(false);
    QAction* whatIfButton = m_transport->addMenuButton(*m_whatIf->menu());
    m_transport->addAction(m_viewCommands->presentCommand());
    m_timeline->addAction(m_viewCommands->detailsCommand());

    const auto gather = [](QActionGroup* group, const QList<QAction*>& commands) {
        group->setExclusive(false);
        for (QAction* command : commands) {
            group->addAction(command);
        }
    };
    gather(m_notInChallenge, edit->actions().mid(m_timeline->undoCommands().size())
                                 << m_realClients->switchCommand() << m_whatIf->menu()->menuAction() << whatIfButton
                                 << m_viewCommands->tabCommands() << m_viewCommands->detailsCommand());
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

void MainWindow::showGuide()
{
    const Guide* guide = this->guide();
    Freedom freedom = Freedom::Whole;
    if (guide != nullptr) {
        m_session.realClients().stop();
        freedom = guide->file().script ? Freedom::Lesson : Freedom::Challenge;
        connect(guide, &Guide::changed, this, &MainWindow::followGuide, Qt::UniqueConnection);
        connect(guide, &Guide::pointingChanged, this, &MainWindow::followGuide, Qt::UniqueConnection);
    }
    dropWorkspace();
    m_view.forgetWorld();
    m_view.set(&ViewOptions::tab, DetailTab::Events);
    m_view.set(&ViewOptions::onlyWhatKafkaKnows, false);
    m_view.set(&ViewOptions::chartWholeRun, freedom == Freedom::Challenge);
    m_builder->closeDialogs();
    m_transport->setFreedom(freedom, freedom == Freedom::Whole && !m_course->hasClicker());
    m_viewCommands->setViewsOffered(freedom != Freedom::Lesson);
    offerLessons();
    m_timeline->setVisible(freedom != Freedom::Lesson);
    m_notInChallenge->setVisible(freedom == Freedom::Whole);
    m_notInLesson->setVisible(freedom != Freedom::Lesson);
    arrangeWorkspace();
    buildGuidePanel();
}

// A teacher who presents has no need of the invitation, and neither has someone who has taken it up.
void MainWindow::offerLessons()
{
    const bool isPresenting = m_viewCommands->theme().isPresenting();
    m_course->startCommand()->setVisible(m_course->file() == nullptr && !isPresenting && !m_lab->isOpen()
                                         && !m_session.realClients().isListening() && m_authoring->author() == nullptr
                                         && !m_classwork->returnCommands().first()->isVisible());
    m_lessonsButton->setVisible(m_course->file() != nullptr && (m_course->guide() != nullptr || !isPresenting));
}

void MainWindow::buildGuidePanel()
{
    delete m_guideDock->widget();
    const bool hasPanel = m_course->guide() != nullptr || m_authoring->author() != nullptr || m_lab->isOpen();
    m_guideDock->setVisible(hasPanel);
    if (!hasPanel) {
        return;
    }
    const Theme theme = m_viewCommands->theme();
    QWidget* panel = nullptr;
    if (m_course->guide() != nullptr) {
        panel = m_course->makePanel();
    } else {
        panel = m_authoring->author() != nullptr ? m_authoring->makePanel(theme) : m_lab->makePanel(theme);
    }
    if (const auto* guided = qobject_cast<GuidePanel*>(panel)) {
        connect(guided, &GuidePanel::termChosen, m_help, &HelpCommands::lookUp);
        connect(guided, &GuidePanel::resetWanted, m_builder, &Builder::resetOffsets);
    }
    auto* frame = new QWidget;
    auto* layout = new QVBoxLayout(frame);
    layout->setContentsMargins(theme.px(9), theme.px(7), 0, theme.px(7));
    layout->addWidget(panel);
    layout->setSizeConstraint(QLayout::SetMinAndMaxSize);
    frame->setFocusProxy(panel);
    m_guideDock->setWidget(frame);
    frame->show();
    panel->setFocus();
}

void MainWindow::followGuide()
{
    const Guide& guide = *this->guide();
    arrangeWorkspace();
    const Pointing pointing = guide.pointing();
    m_workspace->point(pointing);
    // A task has the keyboard, and its dialog, only for as long as it lasts.
    if (guide.file().script && !pointing.task && !guide.isOpenEnded()) {
        m_builder->closeDialogs();
        if (m_workspace->isAncestorOf(focusWidget())) {
            m_guideDock->widget()->setFocus();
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
    const Theme theme = m_viewCommands->theme();
    const bool hadWorkspace = m_workspace != nullptr;
    // Whatever will be replaced goes first, since a new style sheet costs time for every widget.
    if (hadWorkspace && m_workspace->suits(panelContext())) {
        m_workspace->dropStage();
    } else if (hadWorkspace) {
        m_workspace->finishTour();
        dropWorkspace();
    }
    // A step's form holds what has been typed into it.
    const bool keepsPanel = m_authoring->guide() != nullptr;
    if (!keepsPanel) {
        delete m_guideDock->widget();
    }
    applyPalette(theme.colours);
    setStyleSheet(theme.styleSheet());
    m_transport->setTheme(theme);
    m_timeline->setTheme(theme);
    m_builder->setTheme(theme);
    m_course->setTheme(theme);
    m_classwork->setTheme(theme);
    m_links->setTheme(theme);
    m_help->setTheme(theme);
    m_whatIf->setScheme(m_preferences.scheme);
    offerLessons();
    if (m_workspace != nullptr) {
        m_workspace->setTheme(theme);
    } else if (hadWorkspace) {
        arrangeWorkspace();
    }
    if (!keepsPanel) {
        buildGuidePanel();
    }
}

UiContext MainWindow::panelContext()
{
    const Guide* guide = this->guide();
    return {.session = &m_session,
            .view = &m_view,
            .theme = m_viewCommands->theme(),
            .builder = guide != nullptr ? nullptr : m_builder,
            .help = m_help,
            .windowParts = guide != nullptr ? std::optional(guide->windowParts()) : std::nullopt,
            .hasViews = guide == nullptr || !guide->file().script};
}

void MainWindow::dropWorkspace()
{
    retire(std::exchange(m_workspace, nullptr), {&m_session, &m_view});
}

void MainWindow::arrangeWorkspace()
{
    const UiContext context = panelContext();
    if (m_workspace != nullptr && m_workspace->suits(context)) {
        return;
    }
    dropWorkspace();
    m_view.keepWithin(m_session.world());
    // With its parent from the start, so that its widgets are styled only once.
    m_workspace = new Workspace(context, this);
    setCentralWidget(m_workspace);
    m_workspace->show();
    if (const Guide* guide = this->guide()) {
        connect(m_workspace, &Workspace::replied, guide, &Guide::reply);
        connect(m_workspace, &Workspace::picked, guide, &Guide::pick);
        m_workspace->point(guide->pointing());
    }
    // The timeline and a lesson's panel keep the keyboard while they carry the run into another arrangement.
    if (!m_timeline->findChild<Scrubber*>()->hasFocus() && !m_guideDock->isAncestorOf(focusWidget())) {
        m_workspace->setFocus();
    }
}

void MainWindow::chooseView()
{
    m_view.forgetWorld();
    m_view.set(&ViewOptions::view, viewFor(m_session.world(), m_session.timeline().scenario().run.view));
}

} // namespace offsetlab
