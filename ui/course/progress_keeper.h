#pragma once

namespace offsetlab {

class CourseProgress;
class Guide;

/// From now on, records in `progress` what the student does with `guide`.
void keepProgress(const Guide& guide, CourseProgress& progress);

} // namespace offsetlab
