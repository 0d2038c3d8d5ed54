#include "tests/ui/classroom.h"

#include "core/files/scenario_reader.h"
#include "ui/cards/banner.h"
#include "ui/session/scenario_file.h"
#include "ui/transport/scrubber.h"

#include <QApplication>
#include <QMessageBox>
#include <QPushButton>
#include <QTableView>
#include <QToolButton>

namespace offsetlab {
namespace {

template <typename Widget, typename Matches>
Widget* findVisible(const QWidget& parent, const QString& description, const Matches& matches)
{
    for (Widget* widget : parent.findChildren<Widget*>()) {
        if (widget->isVisible() && matches(*widget)) {
            return widget;
        }
    }
    qFatal("Nothing on screen is %s", qPrintable(description));
}

} // namespace

Scenario scenarioFrom(const std::string& toml)
{
    auto loaded = readScenario(toml);
    if (!loaded) {
        qFatal("line %u: %s", loaded.error().line, loaded.error().message.c_str());
    }
    return loaded->scenario;
}

Scenario tenRecords(const std::string& settings)
{
    return scenarioFrom(R"(
        [broker]
        group.initial.rebalance.delay.ms = 0
        log.retention.check.interval.ms = 1000
        [[topic]]
        name = "orders"
        [[action]]
        at = 0
        do = "produce"
        keys = ["a", "b", "a", "b", "a", "b", "a", "b", "a", "b"]
        value = "OrderPaid"
        [[group]]
        name = "billing"
        auto.offset.reset = "earliest"
        session.timeout.ms = 6000
        heartbeat.interval.ms = 1000
    )" + settings);
}

Scenario firstLook()
{
    return ScenarioFile::load(":/scenarios/first-look.toml").value().scenario;
}

Scenario example(const QString& title)
{
    for (const QList<ScenarioFile>& section : ScenarioFile::examples()) {
        for (const ScenarioFile& file : section) {
            if (asText(file.scenario.run.title).startsWith(title)) {
                return file.scenario;
            }
        }
    }
    qFatal("There is no example %s", qPrintable(title));
}

void clickOn(const QWidget* widget, std::optional<QPoint> at)
{
    const QWidget* window = widget->window();
    QTest::mouseClick(window->windowHandle(), Qt::LeftButton, {},
                      widget->mapTo(window, at.value_or(widget->rect().center())));
    // Twice, since what is queued may build panels that have yet to be laid out.
    QCoreApplication::processEvents();
    QCoreApplication::processEvents();
}

void chooseFrom(const QAbstractButton* opener, const QString& entry)
{
    const auto* tool = qobject_cast<const QToolButton*>(opener);
    QMenu* menu = tool != nullptr ? tool->menu() : qobject_cast<const QPushButton*>(opener)->menu();
    clickOn(opener);
    if (!menu->isVisible()) {
        qFatal("The menu with %s did not open", qPrintable(entry));
    }
    const QList<QAction*> entries = menu->actions();
    const auto wanted = std::ranges::find_if(
        entries, [&](const QAction* each) { return each->text().remove(u'&').simplified().startsWith(entry); });
    if (wanted == entries.end()) {
        qFatal("The menu has no entry %s", qPrintable(entry));
    }
    QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(*wanted).center());
}

void runCommand(const QWidget& window, const QString& entry)
{
    for (const QMenu* menu : window.findChildren<QMenu*>()) {
        for (QAction* command : menu->actions()) {
            if (command->isVisible() && command->isEnabled() && command->text().remove(u'&').startsWith(entry)) {
                command->trigger();
                QCoreApplication::processEvents();
                QCoreApplication::processEvents();
                return;
            }
        }
    }
    qFatal("No menu offers %s", qPrintable(entry));
}

void fillIn(QLineEdit* field, const QString& text)
{
    field->selectAll();
    QTest::keyClick(field, Qt::Key_Delete);
    QTest::keyClicks(field, text);
}

QAbstractButton* buttonIn(const QWidget& parent, const QString& text)
{
    return findVisible<QAbstractButton>(parent, text, [&](const QAbstractButton& each) {
        return each.text().remove(u'&') == text || each.accessibleName() == text;
    });
}

QStringList rowsIn(const QWidget& parent, const QString& table)
{
    const QAbstractItemModel* model = findVisible<QTableView>(parent, table, [&](const QTableView& each) {
                                          return each.accessibleName() == table;
                                      })->model();
    QStringList rows;
    for (int row = 0; row < model->rowCount(); ++row) {
        QStringList cells;
        for (int column = 0; column < model->columnCount(); ++column) {
            cells << model->index(row, column).data().toString().simplified();
        }
        rows << cells.join(u'|');
    }
    return rows;
}

Classroom::Classroom(Scenario scenario, QSize size, const Preferences& preferences)
    : session(std::move(scenario), Session::Start::Paused)
    , window(session, preferences)
{
    window.view().set(&ViewOptions::view, StageView::Logs);
    window.resize(size);
    window.show();
    if (!QTest::qWaitForWindowActive(&window)) {
        qFatal("The window did not open");
    }
    QCoreApplication::processEvents();
}

void Classroom::wait(Millis time) const
{
    session.player().skipTo(session.world().now() + time);
    QCoreApplication::processEvents();
}

void Classroom::click(const QWidget* widget, std::optional<QPoint> at)
{
    clickOn(widget, at);
}

void Classroom::press(const QString& text, const QString& card)
{
    click(button(text, card));
}

void Classroom::choose(const char* button, const QString& entry, const QString& card)
{
    chooseFrom(scope(card).findChild<QAbstractButton*>(button), entry);
}

void Classroom::command(const QString& entry) const
{
    runCommand(window, entry);
}

void Classroom::show(StageView view)
{
    press(std::array{"Close-up", "Logs", "Map"}.at(indexOf(view)));
}

void Classroom::type(Qt::Key key, Qt::KeyboardModifiers modifiers)
{
    // A dialog that has closed does not hand the keyboard back without a window manager.
    window.activateWindow();
    if (!QTest::qWaitForWindowActive(&window)) {
        qFatal("The window does not have the keyboard");
    }
    QTest::keyClick(window.windowHandle(), key, modifiers);
    QCoreApplication::processEvents();
}

void Classroom::scrubTo(Millis time)
{
    const auto* scrubber = window.findChild<Scrubber*>();
    const auto at = [&](Millis moment) {
        return scrubber->mapTo(&window, QPoint(qRound(scrubber->xOf(moment)), scrubber->height() * 2 / 3));
    };
    const QPoint end = at(time);
    QTest::mousePress(window.windowHandle(), Qt::LeftButton, {}, at(session.world().now()));
    QTest::mouseMove(window.windowHandle(), (at(session.world().now()) + end) / 2);
    QTest::mouseMove(window.windowHandle(), end);
    QTest::mouseRelease(window.windowHandle(), Qt::LeftButton, {}, end);
    QCoreApplication::processEvents();
}

QString Classroom::answer(const QString& button) const
{
    const auto* box = showing<QMessageBox>(window);
    if (box == nullptr) {
        qFatal("No message is showing");
    }
    QString text = box->text();
    clickOn(buttonIn(*box, button));
    return text;
}

void Classroom::grab(GroupId group, Offset to, TopicPartition partition)
{
    const LaneLayout layout = lane(partition);
    const TrackLayout& track = layout.track(group);
    const FlagLayout flag = track.ghost.value_or(track.flag);
    const QPoint start = log().mapTo(&window, flag.body.center().toPoint());
    m_pointer = start + QPoint(qRound(layout.axis.x(to) - flag.poleX()), 0);
    QTest::mousePress(window.windowHandle(), Qt::LeftButton, {}, start);
    QTest::mouseMove(window.windowHandle(), start + QPoint(10, 0));
    QTest::mouseMove(window.windowHandle(), m_pointer);
}

void Classroom::release()
{
    QTest::mouseRelease(window.windowHandle(), Qt::LeftButton, {}, m_pointer);
    QCoreApplication::processEvents();
}

void Classroom::drag(GroupId group, Offset to, TopicPartition partition)
{
    grab(group, to, partition);
    release();
}

QString Classroom::banner() const
{
    return window.findChild<Banner*>()->sentence().whole().simplified();
}

Sentence Classroom::bubble() const
{
    const QList<Bubble*> bubbles = window.findChildren<Bubble*>();
    const auto shown = std::ranges::find_if(bubbles, &QWidget::isVisible);
    return shown == bubbles.end() ? Sentence{} : (*shown)->sentence();
}

QString Classroom::text(const char* name, const QString& card) const
{
    return scope(card).findChild<TextLine*>(name)->text().simplified();
}

QAbstractButton* Classroom::button(const QString& text, const QString& card) const
{
    return buttonIn(scope(card), text);
}

bool Classroom::trackShows(GroupId group, Offset offset, const QColor& colour) const
{
    const LaneLayout layout = lane();
    const QRectF row = layout.track(group).row;
    const QRectF slot(layout.axis.x(offset) + 3, row.top(), layout.axis.pitch - 6, row.height());
    const QImage image = log().grab(slot.toRect()).toImage();
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            if (image.pixelColor(x, y) == colour) {
                return true;
            }
        }
    }
    return false;
}

std::optional<Offset> Classroom::committed(GroupId group, TopicPartition partition) const
{
    return committedOffset(session.world(), group, partition);
}

const QWidget& Classroom::scope(const QString& card) const
{
    if (card.isEmpty()) {
        return window;
    }
    return *findVisible<QWidget>(window, card, [&](const QWidget& each) {
        return each.accessibleName() == card && qobject_cast<const TextLine*>(&each) == nullptr;
    });
}

} // namespace offsetlab
