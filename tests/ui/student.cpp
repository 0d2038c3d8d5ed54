#include "tests/ui/student.h"

#include "core/views/directory.h"
#include "ui/course/guide_panel.h"
#include "ui/dialogs/reset_dialog.h"
#include "ui/kit/markdown_view.h"
#include "ui/session/part_tag.h"

#include <QScrollArea>
#include <QScrollBar>

namespace offsetlab {

namespace {

QString menuEntryFor(const SettingChange& change)
{
    const std::int64_t amount = std::get<std::int64_t>(change.value);
    return change.name == "retention.bytes" ? Words::bytes(amount) : Words::duration(Millis{amount});
}

} // namespace

void settleEvents()
{
    for (int round = 0; round < 4; ++round) {
        QCoreApplication::processEvents();
    }
}

Student::Student(const ScenarioFile& file)
    : Classroom({})
{
    window.course().start(file);
    settleEvents();
}

Student::Student(const QString& name)
    : Student(ScenarioFile::load(Course::pathOf(name)).value())
{
}

void Student::perform(const Action& action)
{
    const auto* set = std::get_if<action::Set>(&action);
    const QWidget* control = findTagged(window, tagOf(action));
    if (const auto* move = std::get_if<action::MoveBookmark>(&action)) {
        drag(findGroup(session.world(), move->group).value(), move->offset,
             {findTopic(session.world(), move->topic).value(), move->partition});
    } else if (const auto* reset = std::get_if<action::ResetOffsets>(&action)) {
        clickGuide("reset");
        const QPointer dialog = showing<ResetDialog>(window);
        if (const auto* shift = std::get_if<action::ResetOffsets::ShiftBy>(&reset->target)) {
            dialog->findChild<QComboBox*>("mode")->setCurrentIndex(3);
            fillIn(dialog->findChild<QLineEdit*>(), QString::number(shift->records));
        }
        clickOn(buttonIn(*dialog, "Reset"));
        settleEvents();
        if (dialog && window.course().file()->challenge) {
            dialog->close();
        }
    } else if (const auto* end = std::get_if<action::EndTransaction>(&action)) {
        press(end->transaction == TransactionEnd::Commit ? "Commit it" : "Abort it");
    } else if (control == nullptr) {
        qFatal("The window has no control for %s", qPrintable(tagOf(action)));
    } else if (set != nullptr && set->changes.front().name != "bug") {
        chooseFrom(qobject_cast<const QAbstractButton*>(control), menuEntryFor(set->changes.front()).simplified());
    } else {
        click(control);
    }
    settleEvents();
}

void Student::clickGuide(const QString& name)
{
    click(window.findChild<GuidePanel*>()->findChild<QAbstractButton*>(name));
    settleEvents();
}

QString Student::said(const char* name) const
{
    const auto* view = window.findChild<GuidePanel*>()->findChild<MarkdownView*>(name);
    return view != nullptr ? view->toPlainText() : QString();
}

bool Student::pageFits() const
{
    return std::ranges::all_of(
        window.findChild<GuidePanel*>()->findChildren<QAbstractScrollArea*>(),
        [](const QAbstractScrollArea* area) { return area->verticalScrollBar()->maximum() == 0; });
}

} // namespace offsetlab
