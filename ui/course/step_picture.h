#pragma once

#include "core/teaching/script.h"

#include <QImage>

namespace offsetlab {

class Session;

inline constexpr int stepPictureWidth = 1000;

/// For paper: without the controls, and without the banner, which may give the answer away. It leaves `session` at that
/// moment, so one that is used for each step in turn plays the lesson only once.
QImage pictureOfStep(Session& session, const Script& script, std::size_t index, bool isPlayed, qreal ratio);

} // namespace offsetlab
