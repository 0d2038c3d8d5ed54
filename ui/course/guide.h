#pragma once

#include "ui/session/scenario_file.h"
#include "ui/session/session.h"
#include "ui/workspace/pointing.h"

namespace offsetlab {

/// Why a lesson or a challenge is open, which decides what is recorded and what follows it.
enum class Occasion : std::uint8_t {
    Course,
    /// One question of many.
    Practice,
    /// No question can be passed over.
    Classwork,
    /// A preview, or a moment from a class report. Nothing is recorded.
    Showing
};

/// Leads a session through a lesson or a challenge. It has no widgets; the session must outlive it.
class Guide : public QObject {
    Q_OBJECT

public:
    const ScenarioFile& file() const { return m_file; }
    Session& session() const { return m_session; }
    Occasion occasion() const { return m_occasion; }

    virtual WindowParts windowParts() const = 0;
    virtual Pointing pointing() const { return {}; }
    /// The student may do anything that the window offers.
    virtual bool isOpenEnded() const { return false; }
    /// What a clicker's two buttons do.
    virtual void next() { }
    virtual void back() { }
    /// What a click on the stage does, where pointing() asks for one.
    virtual void reply(const Reply& /*reply*/) { }
    virtual void pick(const Spot& /*spot*/) { }

signals:
    void changed();
    /// Nothing else has changed with it.
    void pointingChanged();
    /// It has come to its end, and the scene is the student's.
    void finished();

protected:
    Guide(ScenarioFile file, Session& session, Occasion occasion);

    /// Plays to `end` and no further. Without a speed it takes no longer than `longestWait` on the wall clock.
    void playTo(Millis end, std::optional<double> speed, Millis longestWait) const;
    /// One that has a short name.
    static double speedFor(Millis span, Millis longestWait);

private:
    ScenarioFile m_file;
    Session& m_session;
    Occasion m_occasion;
};

} // namespace offsetlab
