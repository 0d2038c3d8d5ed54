#pragma once

#include "core/teaching/challenge.h"
#include "core/teaching/script.h"
#include "core/timeline/timeline.h"
#include "ui/session/scenario_file.h"

#include <QString>

namespace offsetlab {

/// The state of a run for a terminal: tables in the style of kafka-consumer-groups, and each group's outcome.
QString textReport(const Timeline& timeline);

/// When each step of a lesson plays, and how its question is settled.
QString lessonReport(const Script& script);
/// Each goal's figure on every run, untouched and with the solution.
QString challengeReport(const Scenario& scenario, const Challenge& challenge);

QString courseReport(const QList<ScenarioFile>& files);

} // namespace offsetlab
