#include "core/views/setting_sheet.h"
#include "tests/core/support/visitors.h"
#include "tests/runner/suite.h"
#include "tests/ui/student.h"
#include "ui/server/cluster_server.h"
#include "ui/session/real_clients.h"
#include "ui/transport/scrubber.h"

#include <QAbstractItemView>
#include <QFileDialog>
#include <QLineEdit>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <QThread>

using namespace offsetlab;
using namespace std::chrono_literals;

namespace {

QPoint within(const QWidget& window, QPoint point)
{
    const QSize size = window.windowHandle()->size();
    return {std::max(1, std::min(point.x(), size.width() - 1)), std::max(1, std::min(point.y(), size.height() - 1))};
}

/// Does to the real window whatever a mouse and a keyboard can, in an order that a seed decides.
class Monkey {
public:
    explicit Monkey(Random& dice)
        : m_dice(dice)
    {
        QObject::connect(&m_nestedLoopWatch, &QTimer::timeout, &m_nestedLoopWatch, [] {
            if (QThread::currentThread()->loopLevel() > 0) {
                qFatal("Something is running a nested event loop");
            }
        });
        m_nestedLoopWatch.start();
        m_room.session.realClients().setFactory(
            [](Timeline& timeline, quint16) { return ClusterServer::start(timeline, 0); });
    }

    void act()
    {
        if (QApplication::activePopupWidget() != nullptr) {
            usePopup();
        } else if (auto* chooser = qobject_cast<QFileDialog*>(QApplication::activeModalWidget())) {
            chooseFile(*chooser);
        } else {
            actOn(anyWindow());
        }
        letTimePass();
        QCoreApplication::processEvents();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

    bool hasQuit() const { return !m_room.window.isVisible(); }

    /// Why what would be saved now does not open to the same scene; empty if it does.
    QString savingFault() const
    {
        const auto file = ScenarioFile::parse(m_room.window.files().document().text(), "saved");
        if (!file) {
            return file.error();
        }
        return file->scenario.actions == m_room.session.timeline().scenario().actions
                   ? QString()
                   : "its actions differ:\n" + QString::fromUtf8(file->text);
    }

private:
    bool oneIn(int chances) { return m_dice.below(chances) == 0; }

    template <typename List>
    auto pick(const List& list)
    {
        return *std::next(std::begin(list), m_dice.below(std::ssize(list)));
    }

    QPoint pointIn(const QWidget& widget)
    {
        const int x = m_dice.below(widget.width() + 1);
        return within(*widget.window(), widget.mapTo(widget.window(), QPoint(x, m_dice.below(widget.height() + 1))));
    }

    QWidget& anyWindow()
    {
        if (QWidget* modal = QApplication::activeModalWidget()) {
            return *modal;
        }
        QWidgetList windows = QApplication::topLevelWidgets();
        windows.removeIf([](const QWidget* each) { return !each->isVisible() || each->windowType() == Qt::ToolTip; });
        std::ranges::sort(windows, {}, &QWidget::windowTitle);
        return oneIn(2) ? m_room.window : *pick(windows);
    }

    template <typename Widget>
    Widget* anyIn(const QWidget& window)
    {
        QList<Widget*> all = window.findChildren<Widget*>();
        all.removeIf(
            [&window](const QWidget* each) { return each->window() != &window || each->visibleRegion().isEmpty(); });
        return all.isEmpty() ? nullptr : pick(all);
    }

    void actOn(QWidget& window)
    {
        if (window.width() < 50) {
            qFatal("A stray %s is showing as a window", window.metaObject()->className());
        }
        const int kind = m_dice.below(100);
        if (&window != &m_room.window && oneIn(7)) {
            window.close();
        } else if (kind < 30) {
            click(anyIn<QAbstractButton>(window));
        } else if (kind < 48) {
            click(anyIn<QWidget>(window));
        } else if (kind < 60) {
            drag(window);
        } else if (kind < 90) {
            pressKey(window);
        } else if (kind < 93) {
            turnWheel(window);
        } else if (kind < 96) {
            fillInAField(window);
        } else if (kind < 97) {
            window.resize(500 + m_dice.below(1000), 400 + m_dice.below(500));
        } else {
            interrupt();
        }
    }

    void click(const QWidget* widget)
    {
        if (widget == nullptr) {
            return;
        }
        QWindow* window = widget->window()->windowHandle();
        const QPoint point = pointIn(*widget);
        if (oneIn(15)) {
            QContextMenuEvent menu(QContextMenuEvent::Mouse, point, window->mapToGlobal(point));
            QApplication::sendEvent(window, &menu);
            return;
        }
        if (oneIn(10)) {
            QTest::mouseDClick(window, Qt::LeftButton, {}, point);
            return;
        }
        const QPointer alive(window);
        QTest::mousePress(window, Qt::LeftButton, {}, point);
        if (alive) {
            QTest::mouseRelease(window, Qt::LeftButton, {}, point);
        }
    }

    /// Of a flag where it can, and otherwise of anything, the timeline included. Things happen before it lets go.
    void drag(QWidget& window)
    {
        const LogView* log = anyIn<LogView>(window);
        const QWidget* other = oneIn(2) ? anyIn<Scrubber>(window) : anyIn<QWidget>(window);
        QPoint from = other != nullptr ? pointIn(*other) : QPoint();
        if (log != nullptr && !log->stage().groups().empty() && !oneIn(3)) {
            const LaneLayout lane = log->stage().lane(pick(log->stage().lanes()));
            from = log->mapTo(&window, pick(lane.tracks).flag.body.center().toPoint());
        }
        from = within(window, from);
        const QPoint to = within(window, from + QPoint(m_dice.below(500) - 300, 0));
        const QPointer handle(window.windowHandle());
        const std::array<std::function<void()>, 5> parts{
            [&] { QTest::mousePress(handle, Qt::LeftButton, {}, from); },
            [&] { QTest::mouseMove(handle, (from + to) / 2); }, [&] { oneIn(4) ? interrupt() : void(); },
            [&] { QTest::mouseMove(handle, to); }, [&] { QTest::mouseRelease(handle, Qt::LeftButton, {}, to); }};
        for (const auto& part : parts) {
            if (handle) {
                part();
            }
        }
    }

    void pressKey(QWidget& window)
    {
        constexpr std::array keys{Qt::Key_Tab,   Qt::Key_Backtab, Qt::Key_Return,   Qt::Key_Escape,   Qt::Key_Left,
                                  Qt::Key_Right, Qt::Key_Up,      Qt::Key_Down,     Qt::Key_Home,     Qt::Key_End,
                                  Qt::Key_Space, Qt::Key_Space,   Qt::Key_PageDown, Qt::Key_PageDown, Qt::Key_PageUp,
                                  Qt::Key_A,     Qt::Key_B,       Qt::Key_L,        Qt::Key_Plus,     Qt::Key_Minus,
                                  Qt::Key_N,     Qt::Key_1,       Qt::Key_2,        Qt::Key_2,        Qt::Key_3,
                                  Qt::Key_W};
        const QList<QAction*> commands = m_room.window.actions();
        const QKeySequence shortcut = oneIn(4) ? pick(commands)->shortcut() : QKeySequence();
        const QKeyCombination key = shortcut.isEmpty() ? pick(keys) : shortcut[0];
        const QPointer handle(window.windowHandle());
        window.activateWindow();
        QCoreApplication::processEvents();
        if (handle) {
            QTest::keyPress(handle, key.key(), key.keyboardModifiers());
        }
    }

    void turnWheel(QWidget& window)
    {
        const QPoint point = pointIn(window);
        QWheelEvent event(point, window.mapToGlobal(point), {}, {0, 120 * (m_dice.below(9) - 4)}, {},
                          pick(std::array{Qt::NoModifier, Qt::ControlModifier, Qt::ShiftModifier}), Qt::NoScrollPhase,
                          false);
        QApplication::sendEvent(window.windowHandle(), &event);
    }

    void fillInAField(const QWidget& window)
    {
        if (const QPointer field = anyIn<QLineEdit>(window); field && field->isEnabled()) {
            field->selectAll();
            field->insert(pick(std::array{"", "0", "1", "3", "-1", "12", "500ms", "3650d", "99999999999999999999", "x",
                                          "zoë", "<b>&a", "=1", "a \"b\" 'c'"}));
            QTest::keyPress(field, Qt::Key_Return);
        }
    }

    /// What can come from outside a gesture: another file, or a change to who is in the scene.
    void interrupt()
    {
        Session& session = m_room.session;
        const std::vector<Subject> subjects = subjectsOf(session.world());
        const auto [scope, name] = pick(subjects);
        const std::map<Scope, Action> removals{{Scope::Topic, action::RemoveTopic{name}},
                                               {Scope::Producer, action::RemoveProducer{name}},
                                               {Scope::Group, action::RemoveGroup{name}},
                                               {Scope::Consumer, action::RemoveConsumer{name}}};
        if (oneIn(3)) {
            m_room.window.files().open(anyScene(), Session::Start::Playing);
        } else if (m_room.window.course().guide() == nullptr) {
            removals.contains(scope) ? session.perform(removals.at(scope)) : session.undo();
        }
    }

    ScenarioFile anyScene()
    {
        if (oneIn(4)) {
            return {test::visited(ScenarioFile::openingScene().scenario, m_dice.below(1000), 200)};
        }
        static const QList<QList<ScenarioFile>> examples = ScenarioFile::examples();
        return pick(pick(std::array{Course::lessons(), Course::challenges(), pick(examples), pick(examples),
                                    QList{ScenarioFile::openingScene()}}));
    }

    void usePopup()
    {
        QWidget* popup = QApplication::activePopupWidget();
        auto* menu = qobject_cast<QMenu*>(popup);
        if (menu != nullptr && !menu->isEmpty() && !oneIn(8)) {
            menu->setActiveAction(pick(menu->actions()));
            QTest::keyPress(QApplication::activePopupWidget(), Qt::Key_Return);
        } else if (auto* list = popup != nullptr ? popup->findChild<QAbstractItemView*>() : nullptr;
                   list != nullptr && !oneIn(4)) {
            QTest::keyPress(list, pick(std::array{Qt::Key_Up, Qt::Key_Down, Qt::Key_Down, Qt::Key_Return}));
        } else if (popup != nullptr) {
            popup->close();
        }
    }

    /// Only ever in its own folder.
    void chooseFile(QFileDialog& chooser)
    {
        const QString suffix = chooser.defaultSuffix().isEmpty() ? "toml" : chooser.defaultSuffix();
        chooser.findChild<QLineEdit*>()->setText(
            m_folder.filePath(QString("file %1.%2").arg(m_dice.below(3)).arg(suffix)));
        chooser.setOption(QFileDialog::DontConfirmOverwrite);
        const bool canBeChosen =
            chooser.acceptMode() == QFileDialog::AcceptSave || QFile::exists(chooser.selectedFiles().value(0));
        canBeChosen && !oneIn(3) ? static_cast<QDialog&>(chooser).accept() : chooser.reject();
    }

    /// In place of the wall clock, and a few simulated seconds at most.
    void letTimePass()
    {
        if (Session& session = m_room.session; session.player().isPlaying()) {
            session.player().playFor(
                Millis{1 + std::llround(m_dice.below(1500) / std::max(session.player().speed(), 1.0))});
        }
    }

    Random& m_dice;
    QTemporaryDir m_folder;
    Classroom m_room{ScenarioFile::openingScene().scenario, {1366, 768}, {}};
    Player::Hold m_hold{m_room.session.player()};
    QTimer m_nestedLoopWatch;
};

} // namespace

class MonkeyTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        applyBaseLook();
        QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        QStandardPaths::setTestModeEnabled(true);
    }

    // A new window for every few hundred, so that a finding can be repeated from its seed alone.
    void nothingBreaks_data()
    {
        QTest::addColumn<int>("seed");
        const int rounds = std::max(qEnvironmentVariableIntValue("OFFSETLAB_GESTURES") / gesturesInRound, 1);
        const int first = std::max(qEnvironmentVariableIntValue("OFFSETLAB_SEED"), 1);
        for (int seed = first; seed < first + (qEnvironmentVariableIsSet("OFFSETLAB_GESTURES") ? rounds : 3); ++seed) {
            QTest::addRow("seed %d", seed) << seed;
        }
    }

    void nothingBreaks()
    {
        QFETCH(const int, seed);
        QTest::failOnWarning(
            QRegularExpression("^Q(Object|Painter|Layout|Widget|Accessible|AbstractItem|String|Font|TextCursor)"));
        Random dice(seed, "monkey");
        auto monkey = std::make_unique<Monkey>(dice);
        for (int gesture = 1; gesture <= gesturesInRound; ++gesture) {
            monkey->act();
            if (gesture % 100 == 0 || monkey->hasQuit()) {
                const QString fault = monkey->savingFault();
                QVERIFY2(fault.isEmpty(), qPrintable(fault));
            }
            if (monkey->hasQuit()) {
                monkey.reset();
                monkey = std::make_unique<Monkey>(dice);
            }
        }
    }

private:
    static constexpr int gesturesInRound = 500;
};

OFFSETLAB_SUITE("monkey", MonkeyTest)
#include "tst_monkey.moc"
