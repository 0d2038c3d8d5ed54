#pragma once

#include "core/base/task.h"

#include <QObject>
#include <QTimer>

#include <functional>
#include <memory>
#include <optional>

namespace offsetlab {

/// About 12 ms of simulation. Counting work and not time makes what is done at once the same on every machine.
inline constexpr std::int64_t workInSlice = 24'000;

/// Runs one task at a time, in slices between events, so that the window keeps answering. The first slice runs at
/// once, so work of classroom size is done before start() returns. Destroying a job cancels its task.
class Job : public QObject {
    Q_OBJECT

public:
    explicit Job(QObject* parent = nullptr);

    /// Takes the place of any task that is running. `done` is not called if this one is cancelled.
    template <typename Result, typename Done>
    void start(Task<Result> task, Done done)
    {
        const auto shared = std::make_shared<Task<Result>>(std::move(task));
        begin([shared] { return shared->advance() ? std::optional(shared->progress()) : std::nullopt; },
              [shared, deliver = std::move(done)] { deliver(shared->finish()); });
    }

    void cancel();
    /// Runs the rest at once, for a caller that has no window to keep alive.
    void finish();

    bool isRunning() const { return m_advance != nullptr; }
    /// From 0 to 1.
    double progress() const { return m_progress; }

signals:
    /// It has progressed, ended or been cancelled.
    void changed();
    /// The task has been dropped, since memory ran out in it.
    void ranOutOfMemory();

private:
    using Advance = std::function<std::optional<Progress>()>;

    void begin(Advance advance, std::function<void()> done);
    void runSlice();

    Advance m_advance;
    std::function<void()> m_done;
    double m_progress = 0;
    QTimer m_timer;
};

} // namespace offsetlab
