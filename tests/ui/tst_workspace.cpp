#include "core/scenario/editing.h"
#include "tests/runner/suite.h"
#include "tests/ui/classroom.h"
#include "ui/cards/banner.h"
#include "ui/cards/consumer_card.h"
#include "ui/cards/group_card.h"
#include "ui/cards/producer_card.h"
#include "ui/charts/lag_panel.h"
#include "ui/session/scenario_file.h"
#include "ui/tables/event_list.h"

#include <QScrollBar>
#include <QTableView>

using namespace offsetlab;
using namespace std::chrono_literals;

/// Panels live on while the scene, the zoom and the colours change around them.
class WorkspaceTest : public QObject {
    Q_OBJECT

    using Widgets = QList<QPointer<QWidget>>;

    template <typename... Kinds>
    static Widgets all(const Classroom& room)
    {
        Widgets found;
        (std::ranges::copy(room.window.findChildren<Kinds*>(), std::back_inserter(found)), ...);
        return found;
    }

    static bool areIn(const Classroom& room, const Widgets& widgets)
    {
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        return !widgets.isEmpty()
               && std::ranges::all_of(widgets, [&room](const QWidget* each) { return room.window.isAncestorOf(each); });
    }

    static QStringList groupCards(const Classroom& room)
    {
        QStringList names;
        for (const GroupCard* card : room.window.findChildren<GroupCard*>()) {
            names << card->accessibleName().remove("Consumers of ");
        }
        return names;
    }

    const Scenario m_more =
        scenarioFrom("[[topic]]\nname = 'refunds'\n[[group]]\nname = 'audit'\ntopics = ['refunds']");

private slots:
    void initTestCase() { applyBaseLook(); }

    void panelsSurviveBuildingUndoAndZoom()
    {
        // With less room, a third group would make every card compact.
        Classroom room(ScenarioFile::openingScene().scenario, {1920, 1200});
        room.wait(5s);
        room.command("Details");
        const Widgets frame = all<Workspace, Banner, LagPanel, EventList>(room);
        const Widgets cards = all<LogView, GroupCard, ConsumerCard>(room);
        room.session.perform(action::AddTopic{m_more.topics.front()});
        const Widgets producers = all<ProducerCard>(room);
        room.session.perform(action::AddGroup{m_more.groups.front()});
        QCOMPARE(all<LogView>(room).size(), 2);
        QCOMPARE(groupCards(room), (QStringList{"billing", "analytics", "audit"}));
        QVERIFY(areIn(room, frame + cards + producers));

        room.session.undo();
        room.session.undo();
        QCOMPARE(all<LogView>(room).size(), 1);
        QCOMPARE(groupCards(room), (QStringList{"billing", "analytics"}));
        QVERIFY(areIn(room, frame + cards));

        const int height = room.window.findChild<Banner*>()->height();
        room.type(Qt::Key_Equal, Qt::ControlModifier);
        QVERIFY(areIn(room, frame));
        QVERIFY(room.window.findChild<Banner*>()->height() > height);
        QCOMPARE(groupCards(room), (QStringList{"billing", "analytics"}));
    }

    void aRenamedGroupGetsANewCardInItsPlace()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        const Widgets before = all<GroupCard>(room);
        room.session.revise(renamed(room.session.timeline().scenario(), {Scope::Group, "billing"}, "invoices"),
                            {Edit::Kind::Rename, "billing"});
        QCOMPARE(groupCards(room), (QStringList{"invoices", "analytics"}));
        QVERIFY(areIn(room, {before.last()}));
        QVERIFY(before.first().isNull());

        const QWidget* next = &room.log();
        while (qobject_cast<const ConsumerCard*>(next) == nullptr) {
            next = next->nextInFocusChain();
        }
        QCOMPARE(next->accessibleName(), "invoices-1");
    }

    void tablesKeepTheirPlace()
    {
        Classroom room(tenRecords("commit = 'after-record'\nprocessing = '1s'"));
        room.session.perform(action::Produce{.topic = "orders", .count = 90});
        room.type(Qt::Key_4, Qt::ControlModifier);
        room.wait(100s);
        const QPointer bar = showing<QTableView>(room.window)->verticalScrollBar();
        QTRY_VERIFY(bar->maximum() > 7);
        bar->setValue(7);
        room.session.perform(action::AddTopic{m_more.topics.front()});
        room.session.perform(action::AddGroup{m_more.groups.front()});
        room.type(Qt::Key_Equal, Qt::ControlModifier);
        QVERIFY(areIn(room, {bar.data()}));
        QCOMPARE(bar->value(), 7);
        QCOMPARE(rowsIn(room.window, "Outputs of audit"), QStringList());
    }

    void aRetiredPanelLetsGoOfTheClock()
    {
        Classroom room(tenRecords());
        room.wait(2s);
        room.grab(billing, Offset{3});
        QVERIFY(room.session.player().isHeld());
        const QPointer log = &room.log();
        room.session.perform(action::RemoveGroup{"billing"});
        QVERIFY(log != &room.log());
        QVERIFY(!room.session.player().isHeld());
        room.release();
    }

    void aRetiredPanelGoesWithItsWindow()
    {
        Widgets cards;
        {
            Classroom room(tenRecords());
            cards = all<GroupCard>(room);
            room.session.perform(action::RemoveGroup{"billing"});
            QVERIFY(!cards.first().isNull() && !cards.first()->isVisible());
        }
        QVERIFY(cards.first().isNull());
    }

    void aCrowdsCardsComeOneGroupAtATime()
    {
        Classroom room(tenRecords());
        room.session.open(ScenarioFile::load(":/scenarios/large.toml").value().scenario, Session::Start::Paused);
        room.window.view().showView(StageView::Logs);
        QCOMPARE(groupCards(room), QStringList{"billing"});
        QTRY_COMPARE_WITH_TIMEOUT(all<ConsumerCard>(room).size(), 64, 60'000);
        QCOMPARE(groupCards(room).last(), "archive");
    }
};

OFFSETLAB_SUITE("workspace", WorkspaceTest)
#include "tst_workspace.moc"
