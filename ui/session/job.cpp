#include "ui/session/job.h"

#include <cstdint>
#include <new>
#include <utility>

namespace offsetlab {

Job::Job(QObject* parent)
    : QObject(parent)
{
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &Job::runSlice);
}

void Job::cancel()
{
    m_timer.stop();
    m_done = nullptr;
    if (std::exchange(m_advance, nullptr)) {
        emit changed();
    }
}

void Job::finish()
{
    while (isRunning()) {
        runSlice();
    }
}

void Job::begin(Advance advance, std::function<void()> done)
{
    m_advance = std::move(advance);
    m_done = std::move(done);
    m_progress = 0;
    runSlice();
}

void Job::runSlice()
{
    std::optional<Progress> progress = Progress{};
    try {
        for (std::int64_t work = 0; progress && work < workInSlice; work += progress ? progress->work + 1 : 0) {
            progress = m_advance();
        }
    } catch (const std::bad_alloc&) {
        cancel();
        emit ranOutOfMemory();
        return;
    }
    if (progress) {
        m_progress = progress->done;
        m_timer.start();
        emit changed();
        return;
    }
    // Last, since it may start another task or destroy this job.
    const std::function<void()> done = std::move(m_done);
    cancel();
    done();
}

} // namespace offsetlab
