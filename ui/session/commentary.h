#pragma once

#include "ui/text/storyteller.h"

#include <optional>

namespace offsetlab {

/// One run's banner: the storyteller's sentence, with notes on the last gesture and on why the clock has stopped.
class Commentary {
    Q_DECLARE_TR_FUNCTIONS(Commentary)

public:
    explicit Commentary(const Timeline& timeline);

    /// `couldPlay` says that the clock is paused, and free to go on.
    Sentence banner(bool couldPlay) const;
    /// The cue that the clock has stopped one tick before.
    const std::optional<Cue>& awaited() const { return m_awaited; }

    void setFocus(const Storyteller::Focus& focus);
    /// The run did not get here by playing on.
    void startOver();
    /// `pace` is how many times faster than the wall clock the run goes.
    void follow(double pace);
    void announce(Sentence sentence);
    /// `forkNote` tells of the future that the gesture replaced, if it did.
    void noteGesture(const QString& forkNote);
    void await(std::optional<Cue> cue);

    template <typename What>
    void spotlight(const What& what)
    {
        m_storyteller.spotlight(m_timeline, what);
    }

private:
    const Timeline& m_timeline;
    std::optional<Storyteller::Focus> m_focus;
    Storyteller m_storyteller;
    std::optional<Cue> m_awaited;
    std::optional<Millis> m_gestureTime;
    QString m_forkNote;
};

} // namespace offsetlab
