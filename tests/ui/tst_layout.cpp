#include "tests/runner/suite.h"
#include "tests/ui/student.h"
#include "tests/ui/text_audit.h"
#include "ui/charts/lag_chart.h"
#include "ui/course/course.h"
#include "ui/course/course_commands.h"
#include "ui/course/lesson_player.h"
#include "ui/session/scenario_file.h"

#include <QApplication>
#include <QScrollArea>
#include <QScrollBar>

using namespace offsetlab;
using namespace std::chrono_literals;

namespace {

constexpr std::array screens{QSize(1366, 768), QSize(1920, 1080)};

QList<ScenarioFile> shippedScenes()
{
    QList<ScenarioFile> files;
    for (const QFileInfo& each : QDir(":/scenarios").entryInfoList()) {
        files << ScenarioFile::load(each.filePath()).value();
    }
    for (const QList<ScenarioFile>& subject : ScenarioFile::examples()) {
        files << subject;
    }
    return files;
}

/// The offscreen screen is smaller than a projector's.
void present(Classroom& room, QSize size)
{
    room.command("Present");
    for (int zoom = 100; zoom < Preferences::zoomFor(size); zoom += Preferences::zoomStep) {
        room.command("Zoom in");
    }
    room.window.showNormal();
    room.window.resize(size);
    settleEvents();
}

/// Keeps a picture of what has failed in the folder that OFFSETLAB_FAULT_PICTURES names.
void noteFaults(Classroom& room, const QString& when, QStringList& faults)
{
    room.session.finishJobs();
    // A crowd's cards come one group at a time.
    for (qsizetype widgets = 0; widgets < QApplication::allWidgets().size();) {
        widgets = QApplication::allWidgets().size();
        settleEvents();
    }
    const QStringList found = textFaults(room.window);
    if (!found.isEmpty()) {
        faults << when + ": " + found.mid(0, 4).join("; ");
    }
    if (const QString folder = qEnvironmentVariable("OFFSETLAB_FAULT_PICTURES");
        !found.isEmpty() && !folder.isEmpty()) {
        room.window.grab().save(QString("%1/%2 %3.png").arg(folder, QTest::currentDataTag(), when));
    }
}

} // namespace

class LayoutTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { applyBaseLook(); }

    void theAuditFindsEachKindOfFault()
    {
        QWidget sheet;
        sheet.resize(300, 100);
        const auto write = [&sheet](const QString& words, const QRect& place) {
            (new TextLine(Theme().font(14), Qt::black, words, &sheet))->setGeometry(place);
        };
        write("fine", {0, 0, 100, 20});
        QCOMPARE(textFaults(sheet), QStringList());
        write("over", {4, 2, 100, 20});
        write("much too long for it", {0, 40, 50, 20});
        write("beyond", {280, 70, 100, 20});
        for (QWidget* line : sheet.findChildren<QWidget*>()) {
            line->show();
        }
        const QString faults = textFaults(sheet).join(u'\n');
        QVERIFY_CONTAINS(faults, "overprinted: fine and over");
        QVERIFY_CONTAINS(faults, "cut short: muc");
        QVERIFY_CONTAINS(faults, "cut off: beyond");
    }

    void noSceneHasTextClippedOrOverlapping_data()
    {
        QTest::addColumn<int>("index");
        QTest::addColumn<QSize>("size");
        QTest::addColumn<bool>("presenting");
        const QList<ScenarioFile> files = shippedScenes();
        for (int index = 0; index < files.size(); ++index) {
            for (const QSize size : screens) {
                QTest::addRow("%s %d", qPrintable(files[index].name), size.width()) << index << size << false;
                QTest::addRow("%s %d presenting", qPrintable(files[index].name), size.width()) << index << size << true;
            }
            QTest::addRow("%s in a browser", qPrintable(files[index].name)) << index << laptopBrowser << false;
        }
    }

    /// In each view: at the start, half way, just after a crash, and once that has had its effect.
    void noSceneHasTextClippedOrOverlapping()
    {
        QFETCH(const int, index);
        QFETCH(const QSize, size);
        QFETCH(const bool, presenting);
        static const QList<ScenarioFile> files = shippedScenes();
        const Scenario& scenario = files[index].scenario;
        Classroom room(scenario, size, {.zoomPercent = Preferences::zoomFor(size), .motion = false});
        if (presenting) {
            present(room, size);
        }
        QCOMPARE(room.window.size(), size);
        const bool isLarge = sizeOf(room.session.world()).consumers > 20;
        QStringList faults;
        const auto look = [&](const char* when) {
            for (const StageView view : {StageView::Map, StageView::CloseUp, StageView::Logs}) {
                room.window.view().showView(view);
                noteFaults(room, when + (u' ' + asText(stageViewNames.at(indexOf(view)))), faults);
                const int chart = showing<LagChart>(room.window)->viewport()->visibleRegion().boundingRect().height();
                if (presenting && chart < 150) {
                    faults << QString("%1: the chart is %2 px tall in view %3").arg(when).arg(chart).arg(number(view));
                }
            }
        };
        look("start");
        room.wait(isLarge ? 7s : std::min<Millis>(scenario.run.duration / 2 + 3300ms, 10min));
        room.session.perform(action::Crash{nameOf(room.session.world(), ConsumerId{0})});
        room.wait(1s);
        look("crashed");
        room.session.perform(action::Start{nameOf(room.session.world(), ConsumerId{0})});
        room.wait(isLarge ? 1s : 9s);
        look("restarted");
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join(u'\n')));
    }

    void noLessonHasTextClippedOrOverlapping_data()
    {
        QTest::addColumn<int>("index");
        const QList<ScenarioFile> files = Course::lessons() + Course::challenges();
        for (int index = 0; index < files.size(); ++index) {
            QTest::newRow(qPrintable(files[index].name)) << index;
        }
    }

    void noLessonHasTextClippedOrOverlapping()
    {
        QFETCH(const int, index);
        const ScenarioFile file = (Course::lessons() + Course::challenges())[index];
        Student student(file);
        QStringList faults;
        auto* lesson = qobject_cast<LessonPlayer*>(student.window.course().guide());
        for (std::size_t step = 0; lesson != nullptr && step < file.script->lesson().steps.size(); ++step) {
            lesson->goTo(step);
            if (lesson->step().unfolds()) {
                lesson->skip();
            }
            noteFaults(student, QString("step %1").arg(step + 1), faults);
        }
        if (lesson == nullptr) {
            noteFaults(student, "start", faults);
            student.wait(file.scenario.run.duration / 2);
            noteFaults(student, "half way", faults);
        }
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join(u'\n')));
    }
};

OFFSETLAB_SUITE("layout", LayoutTest)
#include "tst_layout.moc"
