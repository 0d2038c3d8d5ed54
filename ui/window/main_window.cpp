#include "ui/window/main_window.h"

#include "ui/panels/legend.h"
#include "ui/session/scenario_file.h"
#include "ui/theme/icons.h"

#include <QFileDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QScreen>
#include <QShortcut>

namespace offsetlab {

MainWindow::MainWindow(Session& session, const Preferences& preferences, QWidget* parent)
    : QMainWindow(parent)
    , m_session(session)
    , m_preferences(preferences)
    , m_transport(new TransportBar(session, m_view))
{
    setWindowIcon(applicationIcon());
    m_view.set(&ViewOptions::motion, preferences.motion);
    addToolBar(m_transport);
    addFileMenu();
    m_transport->fillMenu(*menuBar()->addMenu(tr("&Simulation")));
    addViewMenu();
    addHelpMenu();
    m_transport->addActions({m_showLegend, m_openingScene, m_firstLook, m_present});
    // Shortcuts must go on working while presenting hides the menu bar.
    for (const QMenu* menu : menuBar()->findChildren<QMenu*>()) {
        addActions(menu->actions());
    }
    new QShortcut(QKeySequence::Cancel, this, [this] {
        if (m_view.selection() != Selection()) {
            m_view.select({});
        } else if (m_presenting) {
            setPresenting(false);
        }
    });

    connect(&session, &Session::aboutToOpen, this, [this] {
        m_view.forgetWorld();
        dropWorkspace();
    });
    connect(&session, &Session::opened, this, &MainWindow::buildWorkspace);
    connect(&session, &Session::performed, this, &MainWindow::noteGesture);
    applyTheme();
    resize(1366, 768);
}

// The panels use the view state, which would otherwise be destroyed before them.
MainWindow::~MainWindow()
{
    dropWorkspace();
}

void MainWindow::openFile(const QString& path)
{
    auto file = ScenarioFile::load(path);
    if (!file) {
        showMessage(tr("That scenario could not be opened."), file.error());
        return;
    }
    m_session.open(std::move(file->scenario), Session::Start::Playing);
    showWarnings(file->warnings);
}

void MainWindow::showWarnings(const QStringList& warnings)
{
    constexpr qsizetype mostShown = 8;
    if (warnings.isEmpty()) {
        return;
    }
    QStringList shown = warnings.mid(0, mostShown);
    if (warnings.size() > mostShown) {
        shown << phrase(tr("…and %1 more, which “offsetlab run” lists."), warnings.size() - mostShown);
    }
    showMessage(tr("The scenario runs, without some of its settings."), shown.join(u'\n'));
}

void MainWindow::addFileMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    menu->addAction(tr("&Open…"), QKeySequence::Open, this, &MainWindow::chooseFile);
    menu->addSeparator();
    m_openingScene = menu->addAction(tr("Online &shop"), this, [this] {
        m_session.open(ScenarioFile::openingScene().scenario, Session::Start::Playing);
    });
    m_openingScene->setToolTip(tr("The opening scene: three partitions and two groups"));
    m_firstLook = menu->addAction(tr("&First look"), this, [this] {
        m_session.open(ScenarioFile::firstLook().scenario, Session::Start::Paused);
    });
    m_firstLook->setToolTip(tr("One partition and one consumer, worked by hand"));
    menu->addSeparator();
    menu->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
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
        showMessage(phrase(tr("Offset Lab %1"), QCoreApplication::applicationVersion()),
                    tr("A classroom simulator for Kafka offsets, built with Qt and Qt Charts."));
    });
}

void MainWindow::chooseFile()
{
    auto* dialog = new QFileDialog(this, tr("Open a scenario"), {}, tr("Scenarios (*.toml);;All files (*)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);

    connect(dialog, &QFileDialog::fileSelected, this, &MainWindow::openFile, Qt::QueuedConnection);
    dialog->open();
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

void MainWindow::showMessage(const QString& headline, const QString& text)
{
    auto* box = new QMessageBox(QMessageBox::NoIcon, tr("Offset Lab"), headline + QStringLiteral("\n\n") + text,
                                QMessageBox::Ok, this);
    box->setTextFormat(Qt::PlainText);
    box->setTextInteractionFlags(Qt::TextSelectableByMouse);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

void MainWindow::applyTheme()
{
    dropWorkspace();
    delete m_legend;
    setStyleSheet(theme().styleSheet());
    m_transport->setTheme(theme());
    buildWorkspace();
}

void MainWindow::dropWorkspace()
{
    delete takeCentralWidget();
}

void MainWindow::buildWorkspace()
{
    setWindowTitle(phrase(tr("%1 – Offset Lab"), m_session.timeline().scenario().run.title));
    m_workspace = new Workspace({&m_session, &m_view, theme()});
    m_workspace->hint()->setVisible(m_preferences.showHint && !m_presenting);
    connect(m_workspace->hint(), &GestureHint::dismissed, this, [this] { setHintShown(false); });
    setCentralWidget(m_workspace);
    m_workspace->setFocus();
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
