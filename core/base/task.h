#pragma once

#include <coroutine>
#include <cstdint>
#include <exception>
#include <memory>
#include <optional>

namespace offsetlab {

/// What a task says each time that it pauses.
struct Progress {
    /// Done since the last pause, in records and events. A thousand take about half a millisecond.
    std::int64_t work = 0;
    /// Of the whole, from 0 to 1.
    double done = 0;

    /// For a task that is part `index` of `count` equal ones in its caller.
    Progress asPart(double index, double count) const { return {work, (index + done) / count}; }
};

/// Long work as a coroutine that pauses with `co_yield Progress{...}`, so that a caller can run it in slices, or drop
/// it. It starts at the first advance(), so take its arguments by value unless they will outlive it.
template <typename Result>
class Task {
public:
    // NOLINTBEGIN(readability-identifier-naming): the language chooses these names.
    struct promise_type {
        Task get_return_object() { return Task(Handle::from_promise(*this)); }
        std::suspend_always initial_suspend() { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        void return_value(Result value) { result.emplace(std::move(value)); }
        void unhandled_exception() { failure = std::current_exception(); }

        std::suspend_always yield_value(Progress latest)
        {
            progress = latest;
            return {};
        }

        Progress progress;
        std::optional<Result> result;
        std::exception_ptr failure;
    };
    // NOLINTEND(readability-identifier-naming)

    /// Runs to the next pause. False once it has finished.
    bool advance()
    {
        const Handle handle = Handle::from_address(m_frame.get());
        if (!handle.done()) {
            handle.resume();
        }
        if (promise().failure) {
            std::rethrow_exception(promise().failure);
        }
        return !handle.done();
    }

    Progress progress() const { return promise().progress; }

    /// Runs whatever is left, and hands over the result.
    Result finish()
    {
        while (advance()) { }
        return *std::move(promise().result);
    }

private:
    using Handle = std::coroutine_handle<promise_type>;

    struct Destroy {
        void operator()(void* frame) const { Handle::from_address(frame).destroy(); }
    };

    explicit Task(Handle handle)
        : m_frame(handle.address())
    {
    }

    promise_type& promise() const { return Handle::from_address(m_frame.get()).promise(); }

    std::unique_ptr<void, Destroy> m_frame;
};

} // namespace offsetlab
