#pragma once

#include "core/timeline/playback.h"
#include "core/views/directory.h"
#include "core/world/world.h"
#include "ui/kit/text_line.h"
#include "ui/shell/main_window.h"
#include "ui/stage/log_view.h"

#include <QAbstractButton>
#include <QLineEdit>
#include <QTest>

namespace offsetlab {

/// One partition with ten records, and a billing consumer that commits after each batch.
/// `settings` are more lines for its [[group]], and whatever tables should follow.
Scenario tenRecords(const std::string& settings = "commit = 'after-batch'");
Scenario scenarioFrom(const std::string& toml);
/// One log of six orders, and a consumer that is worked by hand.
Scenario firstLook();
/// The built-in example whose title starts with this.
Scenario example(const QString& title);

inline constexpr GroupId billing{0};
inline constexpr GroupId analytics{1};
inline constexpr TopicPartition p0{};
/// What a browser leaves of a small laptop's screen.
inline constexpr QSize laptopBrowser{1366, 650};

/// A click in whichever window the widget is in.
void clickOn(const QWidget* widget, std::optional<QPoint> at = {});
/// Opens a button's menu, and clicks the entry that starts with `entry`.
void chooseFrom(const QAbstractButton* opener, const QString& entry);
/// Runs the command that starts with `entry`, in whichever of the window's menus it is.
void runCommand(const QWidget& window, const QString& entry);
/// Replaces a field's text by typing.
void fillIn(QLineEdit* field, const QString& text);
QAbstractButton* buttonIn(const QWidget& parent, const QString& text);
/// The rows of the table with this accessible name, each with | between its cells.
QStringList rowsIn(const QWidget& parent, const QString& table);

/// The one that is showing, or null.
template <typename Widget>
Widget* showing(const QWidget& parent)
{
    QCoreApplication::processEvents();
    const QList<Widget*> all = parent.findChildren<Widget*>();
    const auto found = std::ranges::find_if(all, &QWidget::isVisible);
    return found == all.end() ? nullptr : *found;
}

/// The real window on a paused scene, in the Logs view. Gestures go in as mouse and key events on the window, as a
/// person's do.
class Classroom {
public:
    explicit Classroom(Scenario scenario, QSize size = {1366, 768}, const Preferences& preferences = {.motion = false});

    void wait(Millis time) const;

    void click(const QWidget* widget, std::optional<QPoint> at = {});
    /// Clicks the button with this text, within the card of this name if one is given.
    void press(const QString& text, const QString& card = {});
    /// Opens a menu button and clicks the entry that starts with `entry`.
    void choose(const char* button, const QString& entry, const QString& card = {});
    /// Runs the menu command that starts with this.
    void command(const QString& entry) const;
    void show(StageView view);
    void type(Qt::Key key, Qt::KeyboardModifiers modifiers = {});

    /// Drags the timeline's handle.
    void scrubTo(Millis time);
    /// Clicks a button of the message that is showing, and returns what it said.
    QString answer(const QString& button) const;

    /// Takes hold of a flag, or of its ghost, and brings it to a boundary without letting go.
    void grab(GroupId group, Offset to, TopicPartition partition = p0);
    void release();
    void drag(GroupId group, Offset to, TopicPartition partition = p0);

    QString banner() const;
    Sentence bubble() const;
    /// The text of a named line, within a card if one is given.
    QString text(const char* name, const QString& card = {}) const;
    QAbstractButton* button(const QString& text, const QString& card = {}) const;
    LogView& log() const { return *window.findChild<LogView*>(); }
    LaneLayout lane(TopicPartition partition = p0) const { return log().stage().lane(partition.partition); }
    /// Whether a colour is really painted under a record, on a group's track.
    bool trackShows(GroupId group, Offset offset, const QColor& colour) const;
    std::optional<Offset> committed(GroupId group = billing, TopicPartition partition = p0) const;

    Session session;
    MainWindow window;

private:
    const QWidget& scope(const QString& card) const;

    QPoint m_pointer;
};

} // namespace offsetlab

#define QVERIFY_CONTAINS(text, part)                                                                                   \
    do {                                                                                                               \
        const QString& whole = (text);                                                                                 \
        QVERIFY2(whole.contains(part), qPrintable(whole));                                                             \
    } while (false)
