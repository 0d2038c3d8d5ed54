#include "ui/export/slide.h"

#include "ui/export/view_image.h"
#include "ui/session/job.h"
#include "ui/workspace/workspace.h"

#include <QCoreApplication>

namespace offsetlab {

Slide::Slide(Session& session, const UiContext& like, QSize size, Extras extras)
{
    const ViewOptions& options = like.view->options();
    m_view.motionClock().detachFromWallClock();
    m_view.set(&ViewOptions::motion, options.motion && extras == Extras::Banner);
    m_view.set(&ViewOptions::onlyWhatKafkaKnows, options.onlyWhatKafkaKnows);
    m_view.set(&ViewOptions::hiddenGroups, options.hiddenGroups);
    m_view.set(&ViewOptions::hiddenTopics, options.hiddenTopics);
    m_view.select(like.view->selection());
    m_view.setFocus(like.view->focus());
    m_view.keepWithin(session.world());
    connect(&session, &Session::jumped, this, [this, &session] { m_view.keepWithin(session.world()); });

    WindowParts parts{
        {Control::Producers, Control::Groups, Control::CommitMode, Control::Retention}, Panel::None, options.view};
    if (extras == Extras::Banner) {
        parts.add(Control::Banner);
    }
    Theme theme = Theme::zoomed(100);
    theme.colours = like.theme.colours;
    setStyleSheet(theme.styleSheet());
    setAttribute(Qt::WA_DontShowOnScreen);
    resize(size);
    m_content = new Workspace(
        {.session = &session, .view = &m_view, .theme = theme, .windowParts = parts, .isSlide = true}, this);
    // A hidden group may be added only later in the span.
    connect(&session, &Session::structureChanged, this, [this, &session, options] {
        m_view.set(&ViewOptions::hiddenGroups, options.hiddenGroups);
        m_view.set(&ViewOptions::hiddenTopics, options.hiddenTopics);
        m_view.keepWithin(session.world());
    });
    m_content->resize(size);
}

// It uses the view state, which would otherwise be destroyed before it.
Slide::~Slide()
{
    delete m_content;
}

void Slide::settle()
{
    show();
    // The second time, the cards know what wraps.
    for (int round = 0; round < 2; ++round) {
        QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    }
}

Task<bool> writeStage(UiContext like, bool asSvg, QIODevice& out)
{
    Slide slide(*like.session, like, {1280, 600}, Slide::Extras::None);
    co_yield Progress{.work = workInSlice};
    slide.settle();
    co_yield Progress{.work = workInSlice};
    const QColor ground = like.theme.colours.window;
    Task<bool> writing = asSvg ? writeSvg(&slide, ground, out) : writePng(&slide, ground, out);
    while (writing.advance()) {
        co_yield writing.progress();
    }
    co_return writing.finish();
}

} // namespace offsetlab
