#include "tests/ui/student.h"

#include "core/views/directory.h"
#include "ui/course/guide_panel.h"
#include "ui/course/lesson_player.h"
#include "ui/dialogs/reset_dialog.h"
#include "ui/kit/markdown_view.h"
#include "ui/session/part_tag.h"
#include "ui/tables/command_field.h"
#include "ui/text/lesson_text.h"

#include <QScrollArea>
#include <QScrollBar>

namespace offsetlab {

namespace {

QString menuEntryFor(const SettingChange& change)
{
    if (const auto* word = std::get_if<std::string>(&change.value)) {
        return phrase("%1 = %2", change.name, *word);
    }
    if (const auto* isOn = std::get_if<bool>(&change.value)) {
        return *isOn ? "On" : "Off";
    }
    const std::int64_t amount = std::get<std::int64_t>(change.value);
    return change.name == "retention.bytes" ? Words::bytes(amount) : Words::duration(Millis{amount});
}

} // namespace

void addEveryLesson()
{
    QTest::addColumn<QString>("name");
    for (const ScenarioFile& file : Course::lessons()) {
        QTest::newRow(qPrintable(file.name)) << file.name;
    }
}

void settleEvents()
{
    for (int round = 0; round < 4; ++round) {
        QCoreApplication::processEvents();
    }
}

Student::Student(const ScenarioFile& file, const QString& progress)
    : Classroom({})
{
    if (!progress.isEmpty()) {
        window.course().progress().keepIn(progress);
    }
    window.course().start(file);
    settleEvents();
}

Student::Student(const QString& name, const QString& progress)
    : Student(Course::builtIn(name).value(), progress)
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
        } else if (const auto* offset = std::get_if<Offset>(&reset->target)) {
            dialog->findChild<QComboBox*>("mode")->setCurrentIndex(2);
            fillIn(dialog->findChild<QLineEdit*>(), asText(*offset));
        }
        clickOn(buttonIn(*dialog, "Reset"));
        settleEvents();
        if (dialog && (window.course().file()->challenge || window.course().guide()->isOpenEnded())) {
            dialog->close();
        }
    } else if (const auto* deletion = std::get_if<action::DeleteOffsets>(&action)) {
        auto* field = showing<CommandField>(window);
        fillIn(field, phrase("kafka-consumer-groups --bootstrap-server x --delete-offsets --group %1 --topic %2",
                             deletion->group, deletion->topic));
        QTest::keyClick(field, Qt::Key_Return);
    } else if (const auto* end = std::get_if<action::EndTransaction>(&action)) {
        press(end->transaction == TransactionEnd::Commit ? "Commit it" : "Abort it");
    } else if (control == nullptr) {
        qFatal("The window has no control for %s", qPrintable(tagOf(action)));
    } else if (set != nullptr
               && (!std::holds_alternative<bool>(set->changes.front().value)
                   || set->changes.front().name == "enable.idempotence")) {
        chooseFrom(qobject_cast<const QAbstractButton*>(control), menuEntryFor(set->changes.front()).simplified());
    } else {
        click(control);
    }
    settleEvents();
}

void Student::pressStep(const QString& label)
{
    const QList<QAbstractButton*> buttons = window.centralWidget()->findChildren<QAbstractButton*>();
    click(*std::ranges::find_if(
        buttons, [&](const QAbstractButton* each) { return each->isVisible() && each->text().contains(label); }));
    settleEvents();
}

void Student::reply(const Reply& reply)
{
    const Question& question = player<LessonPlayer>().step().question.value();
    const auto clickCell = [&](Offset offset) {
        const std::optional<TopicId> topic = findTopic(session.world(), *question.reading->address.topic);
        for (const LogView* each : window.findChildren<LogView*>()) {
            if (each->stage().topic() == topic) {
                click(each, each->stage().lane(*question.reading->address.partition).cell(offset).center().toPoint());
            }
        }
    };
    const auto logStart = [&] {
        const TopicId topic = findTopic(session.world(), *question.reading->address.topic).value();
        return offsetsOf(session.world(), TopicPartition{topic, *question.reading->address.partition}).begin;
    };
    switch (question.asking) {
    case Asking::Choice:
        clickGuide("answer" + LessonText::letter(indexOf(question.answerWith(reply) - question.answers.data())));
        break;
    case Asking::Pin:
        if (const Offset offset{std::get<std::int64_t>(reply)}; offset >= logStart()) {
            clickCell(offset);
            break;
        }
        // An offset that was deleted may have no cell.
        [[fallthrough]];
    case Asking::Number:
        clickGuide("less");
        for (std::int64_t count = 0; count < std::get<std::int64_t>(reply); ++count) {
            clickGuide("more");
        }
        break;
    case Asking::Pick:
        clickGuide("none");
        for (const OffsetRange range : std::get<RangeSet>(reply).ranges()) {
            for (Offset offset = range.begin; offset < range.end; offset = offset + 1) {
                clickCell(offset);
            }
        }
    }
    QVERIFY2(player<LessonPlayer>().given() == reply, (question.text + ' ' + asInFile(reply)).c_str());
}

void Student::answerAndPlay(bool rightly)
{
    const auto& lesson = player<LessonPlayer>();
    const Step& step = lesson.step();
    const Script::Result& result = lesson.script().result(lesson.index());
    if (step.question) {
        const auto wrong = std::ranges::find_if(step.question->answers,
                                                [&](const Answer& each) { return each.value != result.outcome; });
        reply(rightly ? result.outcome : wrong->value);
    }
    if (step.aim && rightly) {
        for (const std::vector<Action>& moves : {step.tasks, step.actions}) {
            std::ranges::for_each(moves, std::bind_front(&Student::perform, this));
        }
        for (const auto& [delay, move] : step.later) {
            wait(result.start + delay - session.timeline().now());
            perform(move);
        }
    } else {
        if (step.aim || (!lesson.pointing().task && !step.tasks.empty())) {
            clickGuide("next");
        }
        std::ranges::for_each(step.tasks, std::bind_front(&Student::perform, this));
        if (step.tasks.empty()) {
            clickGuide("next");
        }
    }
    if (auto* sweep = step.sweeps ? showing<QDialog>(window) : nullptr) {
        sweep->close();
    }
    wait(std::max(result.end - session.timeline().now(), Millis{0}));
    settleEvents();
    QVERIFY2(lesson.phase() == LessonPlayer::Phase::Played && lesson.hasSolved() == (step.aim && rightly),
             step.title.c_str());
}

void Student::takeLesson(bool rightly)
{
    while (window.course().guide() != nullptr && !QTest::currentTestFailed()) {
        if (player<LessonPlayer>().step().unfolds()) {
            answerAndPlay(rightly);
        }
        clickGuide("next");
    }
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
