#pragma once

#include "ui/course/course_progress.h"
#include "ui/session/session.h"
#include "ui/workspace/pointing.h"

namespace offsetlab {

/// Leads a session through a lesson or a challenge. It has no widgets; both references must outlive it.
class Guide : public QObject {
    Q_OBJECT

public:
    const ScenarioFile& file() const { return m_file; }
    Session& session() const { return m_session; }

    virtual WindowParts windowParts() const = 0;
    virtual Pointing pointing() const { return {}; }
    /// What a clicker's two buttons do.
    virtual void next() = 0;
    virtual void back() = 0;

signals:
    void changed();
    /// It has come to its end, and the scene is the student's.
    void finished();

protected:
    Guide(ScenarioFile file, Session& session, CourseProgress& progress);

    /// Plays to `end` and no further. Without a speed it takes no longer than `longestWait` on the wall clock.
    void playTo(Millis end, std::optional<double> speed, Millis longestWait) const;
    void noteProgress(const std::function<void(CourseProgress::Entry&)>& change) const
    {
        m_progress.update(m_file, change);
    }

private:
    ScenarioFile m_file;
    Session& m_session;
    CourseProgress& m_progress;
};

} // namespace offsetlab
