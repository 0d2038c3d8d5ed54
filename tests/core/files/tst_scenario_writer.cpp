#include "core/files/report.h"
#include "core/files/scenario_reader.h"
#include "core/files/scenario_writer.h"
#include "core/scenario/classroom.h"
#include "core/scenario/editing.h"
#include "tests/core/support/random_scenario.h"
#include "tests/core/support/scene.h"
#include "tests/core/support/seeded.h"
#include "tests/runner/paths.h"
#include "tests/runner/suite.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QTest>

#include <nlohmann/json.hpp>

using namespace offsetlab;
using namespace offsetlab::test;
using namespace std::chrono_literals;

namespace {

constexpr std::string_view fallbackNote = "This file was rewritten";

QStringList commentsOf(const std::string& text)
{
    static const QRegularExpression comment("# [^\r\n]*");
    QStringList comments;
    for (const QRegularExpressionMatch& match : comment.globalMatch(QString::fromStdString(text))) {
        comments << match.captured();
    }
    return comments;
}

/// The same scenario as another editor, or another writer, would have left it.
std::string restyled(const std::string& text, std::int64_t style)
{
    QString result = QString::fromStdString(text);
    if ((style & 1) != 0) {
        QStringList lines = result.split('\n');
        for (qsizetype i = 0; i < lines.size(); ++i) {
            const bool isStatement =
                lines[i].startsWith('[') || (lines[i].contains(" = ") && !lines[i].endsWith(QString(3, u'"')));
            lines[i] += isStatement && !lines[i].contains('#') ? QStringLiteral(" # note %1.").arg(i) : QString();
        }
        result = lines.join('\n');
    }
    result = (style & 2) != 0 ? result.trimmed() : result;
    result = (style & 4) != 0 ? result.replace("\n", "\r\n") : result;
    return ((style & 8) != 0 ? "\xef\xbb\xbf" : "") + result.toStdString();
}

std::string savedAndChecked(const Scenario& scenario, const std::string& original = {})
{
    std::string text = writeScenario(scenario, original);
    const auto loaded = readScenario(text);
    require(loaded.has_value(), loaded ? "" : loaded.error().message + " in\n" + text);
    require(loaded->scenario == scenario, "another scenario is read from\n" + text);
    require(writeScenario(scenario, text) == text, "saving twice changes\n" + text);
    return text;
}

void requireSameStateOnOpening(const Timeline& timeline, const std::string& text)
{
    const Scenario scenario = scenarioFrom(text);
    Timeline opened(scenario);
    opened.seek(scenario.clock->now);
    require(opened.playback() == timeline.playback() && opened.reached() == timeline.reached(), "the state differs");
}

void work(Timeline& timeline, Random& dice, int edits)
{
    for (; edits > 0; --edits) {
        timeline.seek(dice.below(4) == 0 ? randomTime(timeline.now(), dice) : timeline.now() + randomTime(3s, dice));
        if (dice.below(10) == 0) {
            timeline.edit(&EditedScenario::undo);
        } else {
            randomEdit(timeline, dice);
        }
    }
    timeline.seek(randomTime(timeline.reached() + 2s, dice));
}

void requireEditedInPlace(const std::string& original, const std::string& saved)
{
    require(saved.find(fallbackNote) == std::string::npos, "the text was not edited in place:\n" + saved);
    const QString kept = QString::fromStdString(saved).remove('\r') + '\n';
    for (const QString& comment : commentsOf(original)) {
        require(kept.contains(comment + '\n'), comment.toStdString() + " is gone from\n" + saved);
    }
    const QByteArray bytes = QByteArray::fromStdString(saved);
    require(bytes.count("\r\n") == (original.find('\r') == std::string::npos ? 0 : bytes.count('\n')),
            "the line endings are mixed");
    require(original.starts_with('\xef') == saved.starts_with('\xef'), "the byte order mark has moved");
}

/// With the values that were wrong about Kafka put right, by a JSON patch beside it that says why.
std::string releasedReport(const std::string& stem)
{
    const nlohmann::json report = nlohmann::json::parse(projectFile(stem + ".json"));
    const std::string corrections = stem + ".corrections.json";
    if (!QFile::exists(test::projectPath(QString::fromStdString(corrections)))) {
        return report.dump();
    }
    return report.patch(nlohmann::json::parse(projectFile(corrections), nullptr, true, true)).dump();
}

/// Drops the fields that later versions have added. Lists keep every item, and "topics" and "groups" every name.
QJsonValue withFieldsOf(const QJsonValue& older, const QJsonValue& value, bool holdsNames = false)
{
    if (value.isArray()) {
        QJsonArray items = value.toArray();
        for (qsizetype i = 0; i < items.size(); ++i) {
            items[i] = withFieldsOf(older[i], items.at(i));
        }
        return items;
    }
    QJsonObject fields;
    for (const QString& key : value.toObject().keys()) {
        if (holdsNames || older.toObject().contains(key)) {
            fields[key] = withFieldsOf(older[key], value[key], key == "topics" || key == "groups");
        }
    }
    return value.isObject() ? fields : value;
}

} // namespace

class ScenarioWriterTest : public QObject {
    Q_OBJECT

private slots:
    void savingThenOpeningIsTheIdentity()
    {
        // By kind, since a broker and a consumer share some verbs.
        std::set<std::size_t> verbs;
        const auto property = [&](std::int64_t seed) {
            Random dice(seed, "edits");
            const Scenario scenario = randomScenario(seed, {.actions = 12, .building = true, .extras = seed % 2 == 0});
            savedAndChecked(scenario);
            Timeline timeline(seed % 3 == 0 ? Scenario{.broker = classroom::broker} : scenario);
            savedAndChecked(timeline.snapshot());
            work(timeline, dice, 25);
            requireSameStateOnOpening(timeline, savedAndChecked(timeline.snapshot()));
            for (const TimedAction& each : timeline.actions()) {
                verbs.insert(each.action.index());
            }
            for (const TimedAction& each : scenario.actions) {
                verbs.insert(each.action.index());
            }
        };
        QCOMPARE(firstFailure(60, property), "");
        QCOMPARE(verbs.size(), std::variant_size_v<Action>);
    }

    void anyTextSurvives()
    {
        for (const std::string& text : awkwardTexts()) {
            const Scenario scenario{.run = {text, text + text},
                                    .topics = {{"orders"}},
                                    .producers = {{"p" + text, "orders", {.keys = {text}, .values = {text, text}}}},
                                    .groups = {{.name = text + "g", .consumerNames = {"c" + text}, .formerly = text}}};
            QCOMPARE(firstFailure(1, [&](std::int64_t) { savedAndChecked(scenario); }), "");
        }
    }

    void savingOverAFileEditsIt_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<int>("seeds");
        for (const auto& [folder, seeds] : {std::pair("tests/cases/", 4),
                                            {"tests/conformance/cases/", 4},
                                            {"resources/scenarios/", 8},
                                            {"tests/fixtures/layouts/", 40}}) {
            const QStringList names = QDir(test::projectPath(folder)).entryList({"*.toml"});
            QVERIFY(!names.isEmpty());
            for (const QString& name : names) {
                QTest::newRow(qPrintable(name))
                    << QByteArray::fromStdString(projectFile(folder + name.toStdString())) << seeds;
            }
        }
    }

    void savingOverAFileEditsIt()
    {
        QFETCH(QByteArray, text);
        QFETCH(int, seeds);
        const auto property = [&](std::int64_t seed) {
            Random dice(seed, QTest::currentDataTag());
            const std::string original = restyled(text.toStdString(), dice.below(16));
            Timeline timeline(scenarioFrom(original));
            require(writeScenario(scenarioFrom(original), original) == original, "an untouched file was changed");
            std::string saved = original;
            for (int save = 0; save < 2; ++save) {
                work(timeline, dice, 8);
                saved = savedAndChecked(timeline.snapshot(), saved);
                requireEditedInPlace(original, saved);
            }
            requireSameStateOnOpening(timeline, saved);
        };
        QCOMPARE(firstFailure(seeds, property), "");
    }

    void everySettingOfAnUnusualLayoutCanChange()
    {
        const std::string original = projectFile("tests/fixtures/layouts/unusual.toml");
        const Scenario scenario = scenarioFrom(original);
        const auto property = [&](std::int64_t) {
            for (const Tweak& tweak : std::vector<Tweak>{
                     {{Scope::Run}, {"title", "né"}},
                     {{Scope::Run}, {"description", ""}},
                     {{Scope::Run}, {"duration", 5000}},
                     {{Scope::Broker}, {"log.retention.check.interval.ms", 1000}},
                     {{Scope::Topic, "orders"}, {"retention.ms", -1}},
                     {{Scope::Producer, "shop"}, {"keys", std::vector<std::string>{}}},
                     {{Scope::Group, "billing"}, {"commit", "auto"}},
                     {{Scope::Group, "billing"}, {"commit", "after-batch"}},
                     {{Scope::Group, "billing"}, {"consumers", 0}},
                 }) {
                const std::string saved = savedAndChecked(tweaked(scenario, {tweak}), original);
                requireEditedInPlace(original, saved);
                require(readScenario(saved)->unsupported.size() == readScenario(original)->unsupported.size(),
                        "a Kafka setting that is not modelled is gone from\n" + saved);
            }
        };
        QCOMPARE(firstFailure(1, property), "");
    }

    void whatCannotBeEditedIsKeptAsAComment_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::newRow("inline tables") << QByteArray("# The lesson\r\ntopic = [{name = 'orders'}]\r\n"
                                                     "action = [{at = 0, do = 'produce'}] # Ask first");
        QTest::newRow("not TOML") << QByteArray("# The lesson\n\x01\xff\r= # Ask first");
    }

    void whatCannotBeEditedIsKeptAsAComment()
    {
        QFETCH(QByteArray, text);
        Timeline timeline(scenarioFrom("topic = [{name = 'orders'}]\naction = [{at = 0, do = 'produce'}]"));
        timeline.perform(action::AddPartitions{"orders", 2});
        std::string saved;
        QCOMPARE(
            firstFailure(1, [&](std::int64_t) { saved = savedAndChecked(timeline.snapshot(), text.toStdString()); }),
            "");
        for (const std::string_view kept :
             {fallbackNote, std::string_view("# The lesson"), std::string_view("# Ask first")}) {
            QVERIFY(saved.find(kept) != std::string::npos);
        }
    }

    void filesOfFormat1OpenAsTheyWereSaved_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name : {"shop-saved-in-the-past", "built-from-nothing", "hand-written-saved-over",
                                 "shop-read-by-a-real-consumer", "real-clients-of-every-kind"}) {
            QTest::newRow(name) << name;
        }
    }

    // These files stand for what people have on their disks. Never write them afresh to make this pass.
    void filesOfFormat1OpenAsTheyWereSaved()
    {
        QFETCH(QString, name);
        const std::string stem = "tests/fixtures/format-1/" + name.toStdString();
        const Scenario scenario = scenarioFrom(projectFile(stem + ".toml"));
        Timeline timeline(scenario);
        timeline.seek(scenario.clock->now);
        const auto parsed = [](const std::string& json) { return QJsonDocument::fromJson(json.c_str()); };
        const QJsonDocument report = parsed(jsonReport(timeline, [](const Refusal& why) { return why.subject; }));
        QVERIFY(report.isObject());
        const QJsonValue released = parsed(releasedReport(stem)).object();
        QCOMPARE(withFieldsOf(released, report.object()), released);
    }
};

OFFSETLAB_SUITE("scenario_writer", ScenarioWriterTest)
#include "tst_scenario_writer.moc"
