#include "ui/export/animation.h"

#include "core/views/directory.h"
#include "ui/export/gif_writer.h"
#include "ui/export/slide.h"
#include "ui/export/view_image.h"
#include "ui/kit/controls.h"
#include "ui/session/job.h"

#include <QDialogButtonBox>
#include <QFormLayout>

namespace offsetlab {

using namespace std::chrono_literals;

Task<bool> writeAnimation(UiContext like, TimeSpan span, QIODevice& out)
{
    constexpr Millis frameTime = 100ms;
    constexpr std::int64_t mostFrames = 300;
    const Millis step = std::max(frameTime, roundUp((span.to - span.from) / mostFrames, frameTime));
    const auto doneAt = [span](Millis time) { return std::chrono::duration<double>(time) / (span.to + 1ms); };

    Session session(like.session->timeline().scenario(), Session::Start::Paused);
    for (bool isOnItsWay = true; isOnItsWay;) {
        session.goTo(span.from);
        isOnItsWay = session.timeline().destination().has_value();
        // It would otherwise go on by itself too, and input would wait for two slices.
        session.stayHere();
        co_yield Progress{workInSlice, doneAt(session.timeline().now())};
    }

    const QSize size(1280, 620);
    Slide slide(session, like, size, Slide::Extras::Banner);
    co_yield Progress{workInSlice, doneAt(span.from)};
    slide.settle();
    co_yield Progress{workInSlice, doneAt(span.from)};
    GifWriter gif(out, size);
    for (Millis time = span.from;; time = std::min(time + step, span.to)) {
        while (session.timeline().now() < time && !limitReached(session.world())) {
            const Millis next = std::min(time, session.timeline().now() + 1s);
            session.player().skipTo(next);
            co_yield Progress{next < time ? workInSlice / 3 : 0, doneAt(next)};
        }
        slide.motionClock().advance(step);
        // The last frame is held, so whatever is still on its way must land first.
        for (int second = 0; time == span.to && second < 6; ++second) {
            slide.motionClock().advance(1s);
        }
        slide.settle();
        const QImage frame = imageOf(slide, like.theme.colours.window, 1);
        co_yield Progress{workInSlice, doneAt(time)};
        gif.add(frame, time == span.to ? 2s : frameTime);
        co_yield Progress{workInSlice, doneAt(time)};
        if (time == span.to) {
            co_return gif.finish();
        }
    }
}

SpanDialog::SpanDialog(const Timeline& timeline, QWidget* parent)
    : QDialog(parent)
    , m_reached(timeline.reached())
    , m_from(new QLineEdit(Words::clock(std::max(timeline.now() - 15s, 0ms))))
    , m_to(new QLineEdit(Words::clock(timeline.now())))
    , m_fault(makeLabel({}, "fault"))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Export an animation"));
    m_fault->setObjectName("fault");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, this, &SpanDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* form = new QFormLayout(this);
    form->addRow(tr("&From"), m_from);
    form->addRow(tr("&To"), m_to);
    form->addRow(makeLabel(tr("It shows the present view. More than 30 s is speeded up to fit that."), "help"));
    form->addRow(m_fault);
    form->addRow(buttons);
}

void SpanDialog::accept()
{
    const std::optional<Millis> from = Words::readTime(m_from->text());
    const std::optional<Millis> to = Words::readTime(m_to->text());
    if (!from || !to) {
        m_fault->setText(phrase(tr("“%1” is not a time. Write it as 01:30 or 90s."), (from ? m_to : m_from)->text()));
    } else if (*to > m_reached) {
        m_fault->setText(phrase(tr("The scene has been played only to %1."), Words::clock(m_reached)));
    } else if (*from >= *to) {
        m_fault->setText(tr("It must end later than it begins."));
    } else {
        QDialog::accept();
        emit chosen({*from, *to});
    }
}

} // namespace offsetlab
