#include "ui/course/step_picture.h"

#include "ui/export/picture.h"
#include "ui/session/session.h"

namespace offsetlab {

QImage pictureOfStep(Session& session, const Script& script, std::size_t index, bool isPlayed, qreal ratio)
{
    const Step& step = script.step(index);
    WindowParts windowParts = step.windowParts;
    const std::set tellsOfTheScene{Control::Groups, Control::Producers, Control::CommitMode, Control::Retention,
                                   Control::Forecast};
    std::erase_if(windowParts.controls, [&](Control control) { return !tellsOfTheScene.contains(control); });
    session.restage(isPlayed ? script.after(index) : script.before(index));
    return pictureOf(session, windowParts,
                     {.spots = isPlayed ? step.thenSpots : step.spots, .withheld = script.withheld(index, isPlayed)},
                     stepPictureWidth, Theme::zoomed(100), ratio);
}

} // namespace offsetlab
