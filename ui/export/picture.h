#pragma once

#include "ui/kit/theme.h"
#include "ui/session/scenario_file.h"
#include "ui/workspace/pointing.h"

#include <QImage>

namespace offsetlab {

class Session;

/// What a picture counts for in a task: more than a slice, so that each has a turn of its own.
inline constexpr std::int64_t workInPicture = 100'000;

/// The panels as a lesson has them, drawn out of sight, as tall as they need.
QImage pictureOf(Session& session, const WindowParts& windowParts, const Pointing& pointing, int width,
                 const Theme& theme, qreal ratio);

/// The logs at a telling moment of a lesson or a challenge.
QImage thumbnailOf(const ScenarioFile& file, const Theme& theme, qreal ratio);

} // namespace offsetlab
