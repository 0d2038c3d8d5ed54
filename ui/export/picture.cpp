#include "ui/export/picture.h"

#include "ui/export/view_image.h"
#include "ui/workspace/workspace.h"

namespace offsetlab {

QImage pictureOf(Session& session, const WindowParts& windowParts, const Pointing& pointing, int width,
                 const Theme& theme, qreal ratio)
{
    ViewState view;
    view.set(&ViewOptions::motion, false);
    Workspace workspace({.session = &session, .view = &view, .theme = theme, .windowParts = windowParts});
    workspace.setStyleSheet(theme.styleSheet());
    workspace.setAttribute(Qt::WA_DontShowOnScreen);
    workspace.resize(width, width);
    workspace.show();
    workspace.point(pointing);
    session.finishJobs();
    workspace.fitHeight();
    return imageOf(workspace, theme.colours.window, ratio);
}

QImage thumbnailOf(const ScenarioFile& file, const Theme& theme, qreal ratio)
{
    Scenario scene = file.script ? file.script->after(file.script->lesson().picture) : file.scenario;
    if (file.challenge) {
        scene.clock = scene.clock.value_or(Clock{scene.run.duration, scene.run.duration});
    }
    Session session({}, Session::Start::Paused);
    session.restage(scene);
    return pictureOf(session, {.view = StageView::Logs}, {}, theme.px(600), theme, ratio);
}

} // namespace offsetlab
