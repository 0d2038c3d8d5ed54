#include "core/files/report.h"
#include "core/files/scenario_reader.h"
#include "tests/core/support/scene.h"
#include "tests/runner/paths.h"
#include "tests/runner/suite.h"

#include <QDir>
#include <QJsonDocument>
#include <QTest>

using namespace offsetlab;
using namespace offsetlab::test;
using namespace std::chrono_literals;

namespace {

std::vector<Diagnostic> failuresOf(const std::string& expectations, Millis until)
{
    Timeline timeline(scenarioFrom(SceneText{.rest = expectations}.toml()));
    return playAndCheck(timeline, until);
}

} // namespace

class ReportTest : public QObject {
    Q_OBJECT

private slots:
    void everyCaseMeetsItsExpectations_data()
    {
        QTest::addColumn<QString>("path");
        for (const QString& folder : {test::projectPath("tests/cases"), test::projectPath("tests/conformance/cases")}) {
            const QFileInfoList files = QDir(folder).entryInfoList({"*.toml"});
            QVERIFY(!files.isEmpty());
            for (const QFileInfo& file : files) {
                QTest::newRow(qPrintable(file.baseName())) << file.filePath();
            }
        }
    }

    void everyCaseMeetsItsExpectations()
    {
        QFETCH(QString, path);
        QFile file(path);
        QVERIFY(file.open(QIODevice::ReadOnly));
        const auto loaded = readScenario(file.readAll().toStdString());
        QVERIFY2(loaded, loaded ? "" : loaded.error().message.c_str());
        QVERIFY(loaded->unsupported.empty());
        QVERIFY(!loaded->scenario.expectations.empty());
        QVERIFY(std::ranges::max(loaded->scenario.expectations, {}, &Expectation::at).at
                <= loaded->scenario.run.duration);

        Timeline timeline(loaded->scenario, Timeline::Keep::Nothing);
        std::string failures;
        for (const Diagnostic& failure : playAndCheck(timeline, loaded->scenario.run.duration)) {
            failures += "line " + std::to_string(failure.line) + ": " + failure.message + "\n";
        }
        QVERIFY2(failures.empty(), failures.c_str());
    }

    void aWrongExpectationFailsAtItsLine()
    {
        Timeline timeline(scenarioFrom("[[topic]]\nname = 'orders'\n[[producer]]\nname = 'shop'\n"
                                       "[[expect]]\nat = '3s'\npartition = 0\nlog_start = 0\nlog_end = 4"));
        const std::vector<Diagnostic> failures = playAndCheck(timeline, 10s);
        QCOMPARE(failures.size(), 1U);
        QCOMPARE(failures[0].line, 9U);
        QCOMPARE(failures[0].message, "at 3s, log_end is 3 and not the expected 4");
        QCOMPARE(timeline.now(), 10s);
    }

    void noneIsNotZero()
    {
        const std::string address = "[[expect]]\nat = '1s'\ngroup = 'billing'\npartition = 0\n";
        QVERIFY(failuresOf(address + "committed = 'none'\nposition = 0\nowner = 'billing-1'", 1s).empty());
        QCOMPARE(failuresOf(address + "committed = 0\nposition = 'none'\nowner = 'billing-2'", 1s).size(), 3U);
    }

    void aLaterExpectationIsCheckedWithoutMovingTheRun()
    {
        Timeline timeline(scenarioFrom("[[topic]]\nname = 'orders'\n[[producer]]\nname = 'shop'\n"
                                       "[[expect]]\nat = '90s'\npartition = 0\nlog_end = 4\n"
                                       "[[expect]]\nat = '4s'\npartition = 0\nlog_end = 4"));
        const std::vector<Diagnostic> failures = playAndCheck(timeline, 2s);
        QCOMPARE(failures.size(), 1U);
        QVERIFY(failures[0].message.ends_with("log_end is 90 and not the expected 4"));
        QCOMPARE(timeline.now(), 2s);
    }

    void anExpectationBeyondALimitFails()
    {
        std::string toml = "[[topic]]\nname = 't'\n[[expect]]\nat = '9s'\nrefused = 0\n";
        for (int burst = 0; burst < 21; ++burst) {
            toml += "[[action]]\nat = '2s'\ndo = 'produce'\ncount = 1000000\n";
        }
        Timeline timeline(scenarioFrom(toml), Timeline::Keep::Nothing);
        const std::vector<Diagnostic> failures = playAndCheck(timeline, 1s);
        QCOMPARE(failures.size(), 1U);
        QVERIFY(failures[0].message.ends_with("reaches a limit, so it never gets to this expectation at 9s"));
    }

    void theReportHasItsDocumentedShape()
    {
        Scene scene({.group = "commit = 'by-hand'", .topic = "partitions = 2"});
        scene.produce(5).poll().process(2).drag(1).poll().process(1).at(3s).reset(Offset{0}).at(4s);
        const std::string report = jsonReport(scene.timeline(), [](const Refusal& why) { return why.subject; });
        const QJsonDocument expected = QJsonDocument::fromJson(R"({"format": 1, "time_ms": 4000,
            "refused": [{"time_ms": 3000, "do": "reset-offsets", "reason": "billing"}],
            "topics": {"orders": [
                {"partition": 0, "log_start": 0, "log_end": 5, "records": 5, "last_stable": 5, "broker": 1,
                 "high_watermark": 5, "leader_epoch": 0, "isr": [1]},
                {"partition": 1, "log_start": 0, "log_end": 0, "records": 0, "last_stable": 0, "broker": 1,
                 "high_watermark": 0, "leader_epoch": 0, "isr": [1]}]},
            "producers": {},
            "groups": {"billing": {"state": "Stable", "members": 1, "generation": 1, "lag": 4, "processed": 3,
                "duplicates": 1, "lost": 0, "effects": 3, "repeated_effects": 1, "wrong": 0, "partitions": [
                {"topic": "orders", "partition": 0, "owner": "billing-1", "committed": 1, "position": 5, "lag": 4,
                 "processed": 3, "duplicates": 1, "lost": 0, "effects": 3, "repeated_effects": 1, "wrong": 0},
                {"topic": "orders", "partition": 1, "owner": "billing-1", "committed": null, "position": 0,
                 "lag": null, "processed": 0, "duplicates": 0, "lost": 0, "effects": 0, "repeated_effects": 0,
                 "wrong": 0}]}}})");
        QVERIFY(expected.isObject());
        QCOMPARE(QJsonDocument::fromJson(QByteArray::fromStdString(report)), expected);
    }
};

OFFSETLAB_SUITE("report", ReportTest)
#include "tst_report.moc"
