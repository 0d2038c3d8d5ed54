#include "tests/runner/suite.h"
#include "tests/ui/student.h"
#include "ui/cards/consumer_card.h"
#include "ui/dialogs/shortcut_sheet.h"
#include "ui/kit/controls.h"

#include <QAccessible>
#include <QColorSpace>
#include <QMatrix4x4>
#include <QSignalSpy>

using namespace offsetlab;
using namespace std::chrono_literals;

namespace {

QVector3D linearLight(const QColor& colour)
{
    const QColor linear =
        QColorSpace(QColorSpace::SRgb).transformationToColorSpace(QColorSpace::SRgbLinear).map(colour);
    return {linear.redF(), linear.greenF(), linear.blueF()};
}

/// WCAG's ratio.
float contrast(const QColor& one, const QColor& other)
{
    const auto luminance = [](const QColor& colour) {
        return QVector3D::dotProduct(linearLight(colour), {0.2126F, 0.7152F, 0.0722F}) + 0.05F;
    };
    return std::max(luminance(one), luminance(other)) / std::min(luminance(one), luminance(other));
}

/// CIELAB, as seen through `vision`.
QVector3D seenAs(const QColor& colour, const QMatrix4x4& vision)
{
    const QVector3D seen = vision.mapVector(linearLight(colour));
    const QVector3D light(std::clamp(seen.x(), 0.F, 1.F), std::clamp(seen.y(), 0.F, 1.F),
                          std::clamp(seen.z(), 0.F, 1.F));
    const auto response = [&light](QVector3D weights) {
        const float share = QVector3D::dotProduct(light, weights) / (weights.x() + weights.y() + weights.z());
        return share > 0.008856F ? std::cbrt(share) : 7.787F * share + 16.F / 116;
    };
    const float y = response({0.2126F, 0.7152F, 0.0722F});
    return {116 * y - 16, 500 * (response({0.4124F, 0.3576F, 0.1805F}) - y),
            200 * (y - response({0.0193F, 0.1192F, 0.9505F}))};
}

/// The least CIE76 distance between two of them, with full colour vision and with each kind of dichromacy. The
/// matrices are those of Machado, Oliveira and Fernandes (2009).
float leastDistance(std::span<const QRgb> colours)
{
    const std::array<QMatrix4x4, 4> visions{
        {{},
         {0.152F, 1.053F, -0.205F, 0, 0.115F, 0.786F, 0.099F, 0, -0.004F, -0.048F, 1.052F, 0, 0, 0, 0, 1},
         {0.367F, 0.861F, -0.228F, 0, 0.280F, 0.673F, 0.047F, 0, -0.012F, 0.043F, 0.969F, 0, 0, 0, 0, 1},
         {1.256F, -0.077F, -0.179F, 0, -0.078F, 0.931F, 0.148F, 0, 0.005F, 0.691F, 0.304F, 0, 0, 0, 0, 1}}};
    float least = 100;
    for (const QMatrix4x4& vision : visions) {
        for (std::size_t one = 0; one < colours.size(); ++one) {
            for (const QRgb other : colours.first(one)) {
                least = std::min(least, seenAs(colours[one], vision).distanceToPoint(seenAs(other, vision)));
            }
        }
    }
    return least;
}

QMap<QString, QString> spokenIn(QWidget& widget)
{
    const QAccessibleInterface* whole = QAccessible::queryAccessibleInterface(&widget);
    QMap<QString, QString> values;
    for (int index = 0; index < whole->childCount(); ++index) {
        values.insert(whole->child(index)->text(QAccessible::Name), whole->child(index)->text(QAccessible::Value));
    }
    return values;
}

void addEveryScheme()
{
    QTest::addColumn<int>("scheme");
    for (int scheme = 0; const std::string_view name : schemeNames) {
        QTest::newRow(std::string(name).c_str()) << scheme++;
    }
}

} // namespace

/// The window without a mouse, without sight of it, or without full colour vision.
class AccessTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { applyBaseLook(); }

    void textStandsOutFromItsGround_data() { addEveryScheme(); }

    void textStandsOutFromItsGround()
    {
        QFETCH(const int, scheme);
        const Colours colours = Colours::of(static_cast<Scheme>(scheme));
        std::vector<std::pair<QColor, QColor>> pairs{
            {colours.muted, colours.window},        {colours.muted, colours.inset},
            {colours.faded, colours.card},          {colours.accent, colours.calmFill},
            {colours.caution, colours.cautionFill}, {colours.onCautionMark, colours.cautionMark},
            {colours.harm, colours.harmFill},       {colours.good, colours.goodFill}};
        for (std::size_t index = 0; index < colours.hues.size(); ++index) {
            pairs.emplace_back(colours.series(index), colours.card);
            pairs.emplace_back(colours.ink, colours.keyTint(index));
        }
        const float least = static_cast<Scheme>(scheme) == Scheme::HighContrast ? 6.5F : 4.5F;
        for (const auto& [text, ground] : pairs) {
            QVERIFY2(contrast(text, ground) >= least, qPrintable(text.name() + " on " + ground.name()));
        }
    }

    void marksStandOutFromTheCard_data() { addEveryScheme(); }

    void marksStandOutFromTheCard()
    {
        QFETCH(const int, scheme);
        const Colours colours = Colours::of(static_cast<Scheme>(scheme));
        // Outlines of expired cells and receipts, stripes of work at risk, and the edges of a repeat and a loss.
        for (const QColor& mark : {colours.faint, colours.cautionBorder, colours.caution, colours.harm}) {
            QVERIFY2(contrast(mark, colours.card) >= contrast(Colours().cautionBorder, Colours().card),
                     qPrintable(mark.name()));
        }
    }

    void groupsAndKeysStayApartForTheColourBlind_data() { addEveryScheme(); }

    void groupsAndKeysStayApartForTheColourBlind()
    {
        QFETCH(const int, scheme);
        const Colours colours = Colours::of(static_cast<Scheme>(scheme));
        const float groups = leastDistance(std::span(colours.hues).first(4));
        const float keys = leastDistance(std::span(colours.tints).first(6));
        QVERIFY2(groups >= 15 && keys >= 8, qPrintable(QString("%1, %2").arg(groups).arg(keys)));
    }

    void theMeasureNoticesABlueAndAPurpleThatMerge()
    {
        QVERIFY(leastDistance(std::array<QRgb, 2>{0x0b69cb, 0x7a4fd0}) < 8);
    }

    void aThemeRepaintsTheWindowAndIsRemembered()
    {
        Classroom room(tenRecords());
        const QSignalSpy changes(&room.window, &MainWindow::preferencesChanged);
        const QList<QAction*> commands = room.window.findChildren<QAction*>();
        (*std::ranges::find(commands, "&Dark", &QAction::text))->trigger();
        settleEvents();
        const QImage picture = room.window.grab().toImage().scaled(1, 1, {}, Qt::SmoothTransformation);
        QVERIFY(picture.pixelColor(0, 0).lightness() < 70);
        QCOMPARE(changes.last().first().value<Preferences>().scheme, Scheme::Dark);
    }

    void flagsCellsAndConsumersHaveNamesAndValues()
    {
        Classroom room(tenRecords());
        room.wait(5s);
        const QMap<QString, QString> log = spokenIn(room.log());
        QCOMPARE(log.size(), 12);
        QCOMPARE(log["Offset 3 of orders partition 0"], "key b, value OrderPaid");
        QCOMPARE(log["Bookmark of billing on orders partition 0"], "committed 10, position 10");
        QCOMPARE(log["Lag of billing on orders partition 0"], "0");

        room.press("Crash");
        const QAccessibleInterface* card =
            QAccessible::queryAccessibleInterface(room.window.findChild<ConsumerCard*>());
        QCOMPARE(card->text(QAccessible::Name), "billing-1");
        QVERIFY_CONTAINS(card->text(QAccessible::Value).toLower(), "crashed");
    }

    void tabReachesEveryButtonAndTheLog()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        QSet<const QWidget*> reached;
        for (int presses = 0; presses < 80; ++presses) {
            room.type(Qt::Key_Tab);
            reached << QApplication::focusWidget();
        }
        QVERIFY(reached.contains(&room.log()));
        for (const QAbstractButton* button : room.window.centralWidget()->findChildren<QAbstractButton*>()) {
            QVERIFY2(!button->isVisible() || !button->isEnabled() || reached.contains(button),
                     qPrintable(button->text() + button->objectName()));
        }
    }

    void theArrowsReachEveryRecord()
    {
        Classroom room(tenRecords());
        room.wait(5s);
        room.log().setFocus(Qt::TabFocusReason);
        for (const Qt::Key key : {Qt::Key_Up, Qt::Key_Home, Qt::Key_Right}) {
            room.type(key);
        }
        QCOMPARE(QAccessible::queryAccessibleInterface(&room.log())->focusChild()->text(QAccessible::Name),
                 "Offset 1 of orders partition 0");
    }

    void noTwoCommandsShareAShortcut()
    {
        const Classroom room(tenRecords());
        QStringList keys;
        for (const QAction* command : room.window.actions()) {
            for (const QKeySequence& each : command->isVisible() ? command->shortcuts() : QList<QKeySequence>()) {
                QVERIFY2(!keys.contains(each.toString()), qPrintable(each.toString()));
                keys << each.toString();
            }
        }
        QVERIFY(keys.contains("Ctrl+S"));
    }

    void theSheetHasEveryShortcut()
    {
        Classroom room(tenRecords());
        room.type(Qt::Key_F2);
        QStringList keys;
        for (const TextLine* line : showing<ShortcutSheet>(room.window)->findChildren<TextLine*>()) {
            keys << line->text().split("  ");
        }
        QVERIFY(room.window.actions().size() > 20);
        for (const QAction* command : room.window.actions()) {
            QVERIFY2(keys.contains(command->shortcut().toString(QKeySequence::NativeText)),
                     qPrintable(command->text()));
        }
    }
};

OFFSETLAB_SUITE("access", AccessTest)
#include "tst_access.moc"
