#pragma once

#include "ui/classwork/coursework.h"

namespace offsetlab {

class ChallengePlayer;
class CourseProgress;
class Guide;
class LessonPlayer;

/// One student's work on an assignment. It is kept with the progress, under their name, as it is done.
class Homework : public QObject {
    Q_OBJECT

public:
    /// It takes up the name that was last used for this assignment. The progress must outlive it.
    Homework(Coursework coursework, CourseProgress& progress);

    /// The last that was opened on this computer.
    static std::optional<ClassAssignment> latest(const CourseProgress& progress);

    const Coursework& coursework() const { return m_coursework; }
    /// Empty until one is given.
    QString student() const { return asText(m_handIn.student); }
    const std::vector<Work>& work() const { return m_handIn.work; }
    std::int64_t seedFor(std::size_t item) const;
    /// The file to send.
    QByteArray handIn() const;

    /// Takes up whatever has been done under that name.
    void setStudent(const QString& name);
    /// From now on, records what is done with `guide`.
    void follow(const Guide& guide, std::size_t item);

private:
    void followLesson(const LessonPlayer& player, std::size_t item);
    void followChallenge(const ChallengePlayer& player, std::size_t item);
    void change(std::size_t item, const std::function<void(Work&)>& edit);
    void takeUp(const QString& text);
    QString keyOfWork() const;

    Coursework m_coursework;
    CourseProgress& m_progress;
    QString m_digest;
    HandIn m_handIn;
};

} // namespace offsetlab
