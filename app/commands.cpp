#include "app/commands.h"

#include "app/complaints.h"
#include "app/output.h"
#include "app/progress_line.h"
#include "app/text_report.h"
#include "core/files/quantities.h"
#include "core/files/report.h"
#include "core/files/spelling.h"
#include "core/scenario/roster.h"
#include "core/teaching/judge.h"
#include "core/timeline/sweep.h"
#include "ui/course/course.h"
#include "ui/session/scenario_file.h"
#include "ui/text/narrator.h"

#include <QCoreApplication>

namespace offsetlab {
ExitStatus execute(const RunHeadless& command, Arguments arguments)
{
    const QCoreApplication application(arguments.count, arguments.values);
    std::optional<ScenarioFile> file = loadOrComplain(command.file, command.seed);
    if (!file) {
        return ExitStatus::BadInput;
    }

    Timeline timeline(file->whole(), Timeline::Keep::Nothing);
    const Millis until = command.until.value_or(file->end());
    std::vector<Diagnostic> failures = [&] {
        ProgressLine line;
        return playAndCheck(timeline, until, [&](Millis now, Millis last) { line.show(now, last); });
    }();
    if (complainIfHalted(command.file, timeline.world())) {
        return ExitStatus::BadInput;
    }
    QString course;
    if (file->script) {
        course = u'\n' + lessonReport(*file->script);
        for (std::size_t step = 0; step < file->script->size(); ++step) {
            std::ranges::copy(file->script->result(step).failures, std::back_inserter(failures));
        }
    } else if (file->challenge && !command.until) {
        course = u'\n' + challengeReport(file->scenario, *file->challenge);
        std::ranges::copy(Judge(file->scenario, *file->challenge).faults(), std::back_inserter(failures));
    }

    const auto wording = [](const Refusal& refusal) { return Narrator::explain(refusal).toStdString(); };
    const ExitStatus printed =
        printOrComplain(command.json ? asText(jsonReport(timeline, wording)) + u'\n' : textReport(timeline) + course);
    for (const Diagnostic& failure : failures) {
        complain(ScenarioFile::locate(command.file, failure));
    }
    return failures.empty() || printed != ExitStatus::Done ? printed : ExitStatus::ExpectationFailed;
}

ExitStatus execute(const SweepCrashes& command, Arguments arguments)
{
    const QCoreApplication application(arguments.count, arguments.values);
    std::optional<ScenarioFile> file = loadOrComplain(command.file);
    if (!file) {
        return ExitStatus::BadInput;
    }
    const auto refuse = [&command](const QString& cause) {
        complain(ScenarioFile::locate(command.file, {0, cause.toStdString()}));
        return ExitStatus::BadInput;
    };
    Scenario& scenario = file->scenario;
    scenario.run.seed = command.seed.value_or(scenario.run.seed);
    const Roster roster(scenario);
    const std::optional<std::string> consumer =
        command.consumer ? command.consumer->toStdString() : Sweep::defaultConsumer(scenario);
    if (command.broker > BrokerId{roster.brokers()}) {
        return refuse(phrase(QCoreApplication::translate("main", "there is no broker %1; the last is %2"),
                             command.broker, roster.brokers()));
    }
    if (!consumer && !command.broker) {
        return refuse(QCoreApplication::translate("main", "there is no consumer to crash"));
    }
    if (!command.broker && !roster.has({Scope::Consumer, *consumer})) {
        return refuse(phrase(QCoreApplication::translate("main", "there is no consumer named \"%1\"%2"), *consumer,
                             didYouMean(*consumer, roster.names(Scope::Consumer))));
    }
    const Millis to = command.to.value_or(scenario.run.duration);
    if (to < command.from) {
        return refuse(phrase(
            QCoreApplication::translate("main", "the span ends at %1, before it begins at %2; give a later --to"),
            formatTime(to), formatTime(command.from)));
    }
    const Sweep sweep(scenario, command.broker ? Sweep::Victim(*command.broker) : *consumer, command.from, to,
                      command.step.value_or(scenario.run.tick));
    const std::vector<Sweep::Trial> trials =
        ProgressLine(QCoreApplication::translate("main", "A larger --step shortens it.")).follow(sweep.run());
    scenario.expectations.clear();
    Timeline undisturbed(scenario, Timeline::Keep::Nothing);
    playAndCheck(undisturbed, to);
    if (complainIfHalted(command.file, undisturbed.world())) {
        return ExitStatus::BadInput;
    }
    if (trials.empty()) {
        const QString cause = sweep.step() == scenario.run.tick
                                  ? QCoreApplication::translate("main", "%1 is not running at any tick from %2 to %3")
                                  : QCoreApplication::translate("main", "%1 is not running at any step from %2 to %3");
        return refuse(phrase(cause, sweep.victim(), formatTime(command.from), formatTime(to)));
    }
    return printOrComplain(asText(sweepCsv(trials)));
}

ExitStatus execute(const ListCourse& /*command*/, Arguments arguments)
{
    const QCoreApplication application(arguments.count, arguments.values);
    return printOrComplain(courseReport(Course::lessons() + Course::challenges()));
}

ExitStatus execute(const PrintText& command, Arguments /*arguments*/)
{
    return printOrComplain(command.text);
}

} // namespace offsetlab
