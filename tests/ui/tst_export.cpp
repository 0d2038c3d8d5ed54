#include "core/events/event.h"
#include "core/timeline/rerun.h"
#include "core/views/directory.h"
#include "tests/runner/suite.h"
#include "tests/ui/scratch.h"
#include "tests/ui/student.h"
#include "ui/course/step_picture.h"
#include "ui/course/worksheet.h"
#include "ui/documents/saving.h"
#include "ui/export/animation.h"
#include "ui/export/csv.h"
#include "ui/export/run_tables.h"
#include "ui/session/job_dialog.h"
#include "ui/text/markdown.h"
#include "ui/workspace/workspace.h"

#include <QBuffer>
#include <QFileDialog>
#include <QImageReader>
#include <QPainter>
#include <QProcess>
#include <QScrollArea>
#include <QScrollBar>
#include <QSvgRenderer>
#include <QTemporaryDir>
#include <QTextDocument>
#include <QXmlStreamReader>

using namespace offsetlab;
using namespace std::chrono_literals;

namespace {

QString outputOf(const QString& tool, const QStringList& arguments)
{
    QProcess process;
    process.start(tool, arguments);
    process.waitForFinished();
    return QString::fromUtf8(process.readAllStandardOutput());
}

/// Lines break anywhere on paper, so only the letters and digits are compared.
QString lettersOf(const QString& text)
{
    return text.normalized(QString::NormalizationForm_KC).remove(QRegularExpression("[^A-Za-z0-9]"));
}

QString lettersOfMarkdown(const std::string& markdown)
{
    QTextDocument document;
    setInertMarkdown(document, asText(markdown));
    return lettersOf(document.toPlainText());
}

} // namespace

class ExportTest : public QObject {
    Q_OBJECT

    /// Uses the Export menu's entry that has these words.
    void beginExport(Classroom& room, const QString& words, const QString& name)
    {
        for (QAction* command : room.window.findChild<QMenu*>("export")->actions()) {
            if (command->text().remove(u'&').contains(words)) {
                command->trigger();
            }
        }
        saveAs(room, name);
    }

    void saveAs(const Classroom& room, const QString& name)
    {
        auto* dialog = showing<QFileDialog>(room.window);
        dialog->setOption(QFileDialog::DontConfirmOverwrite);
        // Typing the name of a file that is there would open the completer, which takes the next click.
        dialog->findChild<QLineEdit*>()->setText(m_folder.filePath(name));
        clickOn(buttonIn(*dialog, "Save"));
        settleEvents();
    }

    /// The same to its end. Returns the path of the file.
    QString exportFrom(Classroom& room, const QString& words, const QString& name)
    {
        beginExport(room, words, name);
        while (showing<JobDialog>(room.window) != nullptr) { }
        return m_folder.filePath(name);
    }

    QTemporaryDir m_folder;

private slots:
    void initTestCase()
    {
        applyBaseLook();
        QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    }

    void init() { m_folder = QTemporaryDir(); }

    void typedTextStaysTextInASpreadsheet_data()
    {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("cell");
        for (const char* risky :
             {"=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "＝1", "007", "1e5", "1/2", "TRUE", "Mar-1"}) {
            QTest::newRow(risky) << risky << "\"'" + QString(risky) + '"';
        }
        for (const char* plain : {"billing", "zoë", "订单", "a,b", "a\nb", "marketing-1", ""}) {
            QTest::addRow("plain %s", plain) << plain << '"' + QString(plain) + '"';
        }
        QTest::newRow("quotes") << R"(a "b")" << R"("a ""b""")";
    }

    void typedTextStaysTextInASpreadsheet()
    {
        QFETCH(const QString, typed);
        QFETCH(const QString, cell);
        QCOMPARE(QString::fromUtf8(csvRow({typed, std::int64_t{-3}})), cell + ",-3\r\n");
    }

    void theLagHistoryHasEachChange()
    {
        Classroom room(tenRecords("commit = 'after-batch'\nprocessing = '1s'\nmax.poll.records = 5"));
        room.wait(12s);
        QCOMPARE(test::bytesIn(exportFrom(room, "Lag history", "lag.csv")),
                 "\xEF\xBB\xBFtime_ms,group,topic,partition,committed,position,log_end,lag\r\n"
                 "0,\"billing\",\"orders\",0,,5,10,\r\n"
                 "5000,\"billing\",\"orders\",0,5,10,10,5\r\n"
                 "10000,\"billing\",\"orders\",0,10,10,10,0\r\n");
    }

    void theEventsIncludeWhatWasClicked()
    {
        Classroom room(tenRecords());
        room.wait(5s);
        room.press("Crash");
        const QString events = QString::fromUtf8(test::bytesIn(exportFrom(room, "Events", "events.csv")));
        QVERIFY_CONTAINS(events, "5000,\"milestone\",\"billing\",\"billing-1 crashed");
    }

    void theViewGoesToSlidesAsPngAndSvg()
    {
        Classroom room(tenRecords());
        room.wait(5s);
        const QWidget* view = room.window.centralWidget();
        const QPoint flag =
            room.log().mapTo(view, (room.lane().track(billing).flag.body.topLeft() + QPointF(4, 5)).toPoint());
        const QColor blue = Colours().series(0);
        const QImage png(exportFrom(room, "view as PNG", "view.png"));
        QCOMPARE(png.size(), view->size() * 2);
        QCOMPARE(png.pixelColor(flag * 2), blue);

        const QByteArray svg = test::bytesIn(exportFrom(room, "view as SVG", "view.svg"));
        QVERIFY(svg.contains(">billing-1</text>"));
        QImage drawn(view->size(), QImage::Format_RGB32);
        QPainter painter(&drawn);
        QSvgRenderer(svg).render(&painter);
        QCOMPARE(drawn.pixelColor(flag), blue);
    }

    void theStageAloneHasNoControls_data()
    {
        QTest::addColumn<int>("view");
        QTest::addColumn<QString>("words");
        QTest::newRow("close-up") << static_cast<int>(StageView::CloseUp) << "bookmark";
        QTest::newRow("logs") << static_cast<int>(StageView::Logs) << "billing-1";
        QTest::newRow("map") << static_cast<int>(StageView::Map) << "billing";
    }

    void theStageAloneHasNoControls()
    {
        QFETCH(const int, view);
        QFETCH(const QString, words);
        Classroom room(tenRecords());
        room.wait(5s);
        room.show(static_cast<StageView>(view));
        const QByteArray svg = test::bytesIn(exportFrom(room, "alone as SVG", "stage.svg"));
        QVERIFY(QSvgRenderer(svg).isValid());
        QVERIFY(svg.contains('>' + words.toUtf8()));
        for (const char* unwanted : {"<image", ">Crash<", ">Play<", "▾", ">+ Consumer<"}) {
            QVERIFY2(!svg.contains(unwanted), unwanted);
        }
        const QImage png(exportFrom(room, "alone as PNG", "stage.png"));
        QCOMPARE(png.size(), QSvgRenderer(svg).viewBox().size() * 2);
    }

    void anAnimationCoversTheChosenSpanAndLeavesTheRunAlone()
    {
        Classroom room(tenRecords("processing = '500ms'"));
        room.wait(5s);
        room.command("An animation");
        auto* span = showing<SpanDialog>(room.window);
        const auto refusalOf = [span](const char* from, const char* to) {
            fillIn(span->findChildren<QLineEdit*>().first(), from);
            fillIn(span->findChildren<QLineEdit*>().last(), to);
            const QPointer fault = span->findChild<QLabel*>("fault");
            clickOn(buttonIn(*span, "OK"));
            return fault && fault->isVisible() ? fault->text() : QString();
        };
        QVERIFY_CONTAINS(refusalOf("soon", "2s"), "“soon” is not a time");
        QVERIFY_CONTAINS(refusalOf("1s", "9s"), "played only to 00:05.0");
        QVERIFY_CONTAINS(refusalOf("3s", "2s"), "must end later");
        QCOMPARE(refusalOf("1s", "00:02"), "");

        saveAs(room, "span.gif");
        while (showing<JobDialog>(room.window) != nullptr) { }
        QImageReader gif(m_folder.filePath("span.gif"));
        int duration = 0;
        QList<QImage> frames;
        while (gif.canRead()) {
            frames << gif.read();
            duration += gif.nextImageDelay();
        }
        // The last frame is held for two seconds.
        QCOMPARE(duration, 3000);
        QVERIFY(frames.first() != frames.last());
        QCOMPARE(room.text("clock"), "00:05.0");
    }

    void whatScrollsStaysInItsPanelInSvg()
    {
        Scenario scenario = tenRecords();
        scenario.topics.front().settings.partitions = 64;
        Classroom room(scenario);
        room.wait(5s);
        const QByteArray svg = test::bytesIn(exportFrom(room, "view as SVG", "view.svg"));
        QVERIFY(svg.contains(">billing-1</text>"));
        QVERIFY(!svg.contains(">P0</text>"));

        const QWidget* view = room.window.centralWidget();
        QImage drawn(view->size(), QImage::Format_RGB32);
        QPainter painter(&drawn);
        QSvgRenderer(svg).render(&painter);
        const QRect lane(room.log().mapTo(view, QPoint()), room.lane().bounds.size().toSize());
        const QImage firstLane = drawn.copy(lane);
        QImage blank = firstLane;
        blank.fill(Colours().card);
        QCOMPARE_NE(firstLane, blank);
    }

    void theWorksheetAsksAndOnlyTheKeyAnswers()
    {
        Student student("03-poll-process-commit");
        const QString sheetPath = exportFrom(student, "worksheet", "sheet.pdf");
        const QString sheet = lettersOf(outputOf("pdftotext", {"-raw", sheetPath, "-"}));
        const QString key =
            lettersOf(outputOf("pdftotext", {"-raw", exportFrom(student, "answer key", "key.pdf"), "-"}));
        const std::vector<Step>& steps = student.window.course().file()->script->lesson().steps;
        for (const Step& step : steps) {
            QVERIFY_CONTAINS(sheet, lettersOfMarkdown(step.text));
            for (const Answer& answer : step.question.value_or(Question()).answers) {
                QVERIFY_CONTAINS(sheet, lettersOfMarkdown(step.question->text));
                QVERIFY(!sheet.contains(lettersOfMarkdown(answer.why)));
                QVERIFY_CONTAINS(key, lettersOfMarkdown(answer.why));
            }
        }
        QCOMPARE(outputOf("pdfimages", {"-list", sheetPath}).count(" image "), std::ssize(steps) - 1);
    }

    void aQuestionEndsItsPageIfTheNextPictureWouldAnswerIt()
    {
        Student student("09-lag");
        const QString sheet = exportFrom(student, "worksheet", "lag.pdf");
        const QString page = lettersOf(outputOf("pdftotext", {"-raw", "-l", "1", sheet, "-"}));
        const Script& script = *student.window.course().file()->script;
        QVERIFY_CONTAINS(page, lettersOfMarkdown(script.step(0).question->text));
        QVERIFY(!page.contains(lettersOfMarkdown(script.step(1).text)));
    }

    void aPictureHidesNothingBehindAScrollBar()
    {
        for (const ScenarioFile& file : Course::lessons()) {
            for (std::size_t step = 0; step < file.script->size(); step += 3) {
                Session session({}, Session::Start::Paused);
                session.restage(file.script->before(step));
                ViewState view;
                Workspace workspace(
                    {.session = &session,
                     .view = &view,
                     .windowParts = WindowParts{{Control::Producers, Control::Groups}, Panel::None, StageView::Logs}});
                workspace.resize(stepPictureWidth, stepPictureWidth);
                workspace.show();
                workspace.fitHeight();
                for (const QScrollArea* column : workspace.findChildren<QScrollArea*>()) {
                    QVERIFY2(column->verticalScrollBar()->maximum() == 0 && !column->verticalScrollBar()->isVisible(),
                             qPrintable(file.name));
                }
            }
        }
    }

    void aCancelledExportLeavesTheOldFile()
    {
        Student student("07-guarantees");
        const QString path = test::putBytes(m_folder.filePath("old.pdf"), "the good file");
        beginExport(student, "worksheet", "old.pdf");
        auto* dialog = showing<JobDialog>(student.window);
        QVERIFY(dialog != nullptr);
        buttonIn(*dialog, "Cancel")->click();
        QCOMPARE(showing<QDialog>(student.window), nullptr);
        QCOMPARE(test::bytesIn(path), "the good file");
        QCOMPARE(QDir(m_folder.path()).entryList(QDir::Files), QStringList("old.pdf"));
    }

    void aBusyRunIsWrittenInSmallPartsWithEveryEvent()
    {
        const Scenario scenario = scenarioFrom(R"(tick = "1s"
            broker.group.initial.rebalance.delay.ms = 0
            topic = [{name = "t"}]
            producer = [{name = "p", rate = 1000}]
            group = [{name = "g", processing = 0}])");
        std::int64_t events = 0;
        for (Rerun run(scenario); timeOf(run.world()) < 3s;) {
            run.step(3s,
                     [&events](const Event& event) { events += importanceOf(event) != Importance::Silent ? 1 : 0; });
        }
        QBuffer out;
        QVERIFY(out.open(QIODevice::WriteOnly));
        Task<bool> writing = writeRunTable(RunTable::Events, scenario, 3s, out);
        int parts = 0;
        while (writing.advance()) {
            ++parts;
        }
        QVERIFY(writing.finish());
        QCOMPARE(out.data().count("\r\n") - 1, events);
        QVERIFY(parts > 10);
    }

    void aFileThatCannotBeWrittenIsReported()
    {
        Classroom room(tenRecords());
        QVERIFY(QFile::link(m_folder.filePath("gone/lag.csv"), m_folder.filePath("link.csv")));
        exportFrom(room, "Lag history", "link.csv");
        QVERIFY_CONTAINS(room.answer("OK"), "link.csv: No such file");
    }

    void everyExportLeavesTheOldFileOnAFullDisk()
    {
        Student student("03-poll-process-commit");
        for (const char* words :
             {"view as PNG", "view as SVG", "alone as PNG", "alone as SVG", "Lag history", "Events", "worksheet"}) {
            const QString path = test::putBytes(m_folder.filePath("old.file"), "the good file");
            {
                const test::FullDisk full(20);
                exportFrom(student, words, "old.file");
            }
            QVERIFY_CONTAINS(student.answer("OK"), "old.file: File too large");
            QCOMPARE(test::bytesIn(path), "the good file");
        }
    }

    void anExportNeverReplacesAFileInUse()
    {
        Classroom room(tenRecords());
        const auto isRefused = [&](const QString& name) {
            const QByteArray before = test::bytesIn(m_folder.filePath(name));
            return !before.isEmpty() && test::bytesIn(exportFrom(room, "Events", name)) == before
                   && room.answer("OK").contains("this window is using that file");
        };
        room.window.files().saveTo(m_folder.filePath("scene.toml"));
        QVERIFY(QFile::link("scene.toml", m_folder.filePath("link.csv")));
        QVERIFY(isRefused("scene.toml"));
        QVERIFY(isRefused("link.csv"));

        room.window.course().progress().keepIn(m_folder.filePath("progress.ini"));
        room.window.files().openFile(test::putBytes(m_folder.filePath("mine.toml"), Course::lessons().first().text));
        QVERIFY(isRefused("mine.toml"));
        QVERIFY(isRefused("progress.ini"));
    }

    void aControlCharacterLeavesTheSvgValid()
    {
        Classroom room(scenarioFrom(R"(title = "zq\u0001\uFFFF<&"
            topic = [{name = "t"}]
            action = [{at = 0, do = "produce", key = "\u0002"}])"));
        QXmlStreamReader reader(test::bytesIn(exportFrom(room, "view as SVG", "view.svg")));
        QString words;
        while (!reader.atEnd()) {
            words += reader.readNext() == QXmlStreamReader::Characters ? reader.text() : QStringView();
        }
        QVERIFY2(!reader.hasError(), qPrintable(reader.errorString()));
        QVERIFY(words.contains(QChar(QChar::ReplacementCharacter)));
    }

    void aWriterThatFailsIsReportedAndOneThatGivesUpIsNot()
    {
        const QString path = m_folder.filePath("kept.txt");
        QVERIFY(writeFile(path, [](QIODevice& out) { return out.write("old") > 0; }));
        const auto failed = writeFile(path, [](QIODevice& out) { return out.write("half") < 0; });
        QVERIFY(!failed);
        QVERIFY_CONTAINS(failed.error(), "kept.txt: its contents could not be made");
        QVERIFY(writeFile(path, [](QIODevice& out) {
            out.write("half");
            return Written(tl::unexpect, GivenUp());
        }));
        QCOMPARE(test::bytesIn(path), "old");
    }
};

OFFSETLAB_SUITE("export", ExportTest)
#include "tst_export.moc"
