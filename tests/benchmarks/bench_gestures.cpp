#include "core/views/directory.h"
#include "tests/benchmarks/scenes.h"
#include "ui/course/course.h"
#include "ui/export/animation.h"
#include "ui/shell/main_window.h"
#include "ui/stage/log_view.h"

#include <QAbstractButton>
#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenuBar>
#include <QTemporaryDir>
#include <QTest>

#include <map>

using namespace offsetlab;
using namespace std::chrono_literals;

namespace {

/// Uses every command, button and flag of a window, and notes for how long each keeps input waiting.
class Tour {
public:
    Tour()
        : m_session({}, Session::Start::Paused)
        , m_window(m_session, {.zoomPercent = Preferences::zoomFor({1920, 1080})})
    {
        m_window.resize(1920, 1080);
        m_window.show();
        QCoreApplication::processEvents();
    }

    void visit(const ScenarioFile& file, Millis time)
    {
        m_file = file;
        m_time = time;
        measure("opening", [this] { open(); });
        for (const StageView view : {StageView::Map, StageView::CloseUp, StageView::Logs}) {
            m_view = view;
            arrive();
            for (QAction* menu : m_window.menuBar()->actions()) {
                useCommands(*menu->menu());
            }
            useButtons();
            dragAFlag();
            // A lesson chooses its own view.
            if (file.isGuided()) {
                break;
            }
        }
    }

    void report(benchmark::State& state) const
    {
        std::multimap<double, QString, std::greater<>> slowest;
        for (const auto& [gesture, hold] : m_longest) {
            slowest.emplace(hold.first, gesture + " in " + hold.second);
        }
        QStringList named;
        for (auto each = slowest.begin(); each != slowest.end() && named.size() < 20; ++each) {
            named << QString("\n%1 ms  %2").arg(each->first, 8, 'f', 0).arg(each->second);
        }
        state.SetLabel(named.join("").toStdString());
        state.counters["gestures"] = static_cast<double>(m_holds.size());
        reportSpread(state, m_holds);
    }

private:
    void open() { m_window.files().open(m_file, Session::Start::Paused); }

    void arrive()
    {
        closeWhatIsOpen();
        if (!m_file.isGuided()) {
            m_session.goTo(m_time);
            m_session.finishJobs();
        }
        QCoreApplication::processEvents();
        if (m_view != m_window.view().options().view && !m_file.isGuided()) {
            measure("changing the view", [this] { m_window.view().showView(m_view); });
        }
        m_scenario = m_session.timeline().scenario();
    }

    /// The gesture itself, and each turn of the event loop in the work that it starts.
    void measure(const QString& name, const std::function<void()>& gesture)
    {
        double longest = 0;
        for (int turn = 0; turn < 8; ++turn) {
            QElapsedTimer wall;
            wall.start();
            if (turn == 0) {
                gesture();
            } else {
                QCoreApplication::processEvents();
                QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
            }
            longest = std::max(longest, static_cast<double>(wall.nsecsElapsed()) / 1e6);
        }
        m_holds.push_back(longest);
        m_longest[name] =
            std::max(m_longest[name], {longest, m_file.name + u' ' + asText(stageViewNames.at(indexOf(m_view)))});
    }

    void use(const QString& name, const std::function<void()>& gesture)
    {
        measure(name, gesture);
        if (auto* span = qobject_cast<SpanDialog*>(QApplication::activeModalWidget())) {
            span->accept();
        }
        if (auto* chooser = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
            chooser != nullptr && chooser->acceptMode() == QFileDialog::AcceptSave) {
            chooser->findChild<QLineEdit*>()->setText(m_folder.filePath(QString::number(m_holds.size())));
            measure(name + " (writing)", [chooser] { static_cast<QDialog*>(chooser)->accept(); });
        }
        closeWhatIsOpen();
        m_session.player().setPlaying(false);
        m_session.player().setSpeed(1);
        while (m_session.timeline().nextUndo() != nullptr && !m_file.isGuided()) {
            measure("Undo", [this] { m_session.undo(); });
        }
        if (m_session.timeline().scenario() != m_scenario) {
            open();
        }
        arrive();
    }

    void closeWhatIsOpen()
    {
        // Closing an export takes its slide with it.
        const QWidgetList open = QApplication::topLevelWidgets();
        for (QWidget* each : QList<QPointer<QWidget>>(open.begin(), open.end())) {
            if (auto* question = qobject_cast<QMessageBox*>(each);
                question != nullptr && question->isVisible() && question->button(QMessageBox::Discard) != nullptr) {
                question->button(QMessageBox::Discard)->click();
            } else if (each != nullptr && each != &m_window && each->isVisible()) {
                each->close();
            }
        }
    }

    // NOLINTNEXTLINE(misc-no-recursion): menus nest.
    void useCommands(QMenu& menu)
    {
        measure(menu.title().remove(u'&'), [&] { menu.popup({}); });
        menu.close();
        // Every scene's opening is measured by itself.
        if (menu.title().contains("xamples") || menu.title().contains("ecent")) {
            return;
        }
        const QList<QAction*> commands = menu.actions();
        for (const QPointer<QAction>& command : QList<QPointer<QAction>>(commands.begin(), commands.end())) {
            if (command.isNull() || !command->isEnabled() || !command->isVisible() || command->isSeparator()
                || command->menuRole() == QAction::QuitRole || command->shortcut() == QKeySequence("Ctrl+Q")) {
                continue;
            }
            if (command->menu() != nullptr) {
                useCommands(*command->menu());
                continue;
            }
            const bool isSwitch = command->isCheckable() && command->actionGroup() == nullptr;
            for (int time = 0; time < (isSwitch ? 2 : 1); ++time) {
                use(command->text().remove(u'&'), [command] { command->trigger(); });
            }
        }
    }

    /// One of each kind, since the cards repeat theirs.
    void useButtons()
    {
        QSet<QString> used;
        const auto isNew = [&used](const QAbstractButton* each) {
            const auto* tool = qobject_cast<const QToolButton*>(each);
            return each->isVisible() && each->isEnabled() && !used.contains(each->text())
                   && (tool == nullptr || (tool->defaultAction() == nullptr && tool->menu() == nullptr));
        };
        for (int count = 0; count < 40; ++count) {
            const QList<QAbstractButton*> buttons = m_window.findChildren<QAbstractButton*>();
            const auto next = std::ranges::find_if(buttons, isNew);
            if (next == buttons.end()) {
                return;
            }
            used << (*next)->text();
            use("the button " + (*next)->text(), [next] { (*next)->click(); });
        }
    }

    void dragAFlag()
    {
        const auto* log = m_window.findChild<LogView*>();
        if (log == nullptr || log->stage().groups().empty()) {
            return;
        }
        QWindow* window = m_window.windowHandle();
        const QPoint from = log->mapTo(&m_window, log->stage().lane({}).tracks.front().flag.body.center().toPoint());
        const QPoint to(std::max(1, from.x() - 200), from.y());
        measure("holding a flag", [&] { QTest::mousePress(window, Qt::LeftButton, {}, from); });
        measure("dragging a flag", [&] { QTest::mouseMove(window, to); });
        use("dropping a flag", [&] { QTest::mouseRelease(window, Qt::LeftButton, {}, to); });
    }

    QTemporaryDir m_folder;
    Session m_session;
    MainWindow m_window;
    ScenarioFile m_file;
    Scenario m_scenario;
    Millis m_time{};
    StageView m_view{};
    std::vector<double> m_holds;
    /// With the scene in which it was.
    std::map<QString, std::pair<double, QString>> m_longest;
};

QList<ScenarioFile> classroomScenes()
{
    QList<ScenarioFile> files{ScenarioFile::openingScene(), ScenarioFile::firstLook()};
    for (const QList<ScenarioFile>& subject : ScenarioFile::examples()) {
        files << subject;
    }
    return files;
}

QList<ScenarioFile> course()
{
    return Course::lessons() + Course::challenges();
}

QList<ScenarioFile> large()
{
    return {ScenarioFile::parse(QByteArray::fromStdString(test::projectFile("resources/scenarios/large.toml")), "large")
                .value()};
}

void gestures(benchmark::State& state, QList<ScenarioFile> (*scenes)(), Millis time)
{
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    while (state.KeepRunning()) {
        Tour tour;
        for (const ScenarioFile& file : scenes()) {
            tour.visit(file, time);
        }
        tour.report(state);
    }
}

} // namespace

BENCHMARK_CAPTURE(gestures, classroom, classroomScenes, 30s)->Iterations(1);
BENCHMARK_CAPTURE(gestures, course, course, 0s)->Iterations(1);
BENCHMARK_CAPTURE(gestures, large, large, 11min)->Iterations(1);
