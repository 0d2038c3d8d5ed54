#pragma once

#include "core/settings/settings.h"

#include <QCoreApplication>
#include <QList>

namespace offsetlab {

class World;

/// A whole Java program that does on a real cluster what a consumer's PollLoop does here.
class JavaSource {
    Q_DECLARE_TR_FUNCTIONS(JavaSource)

public:
    /// The lines at which a process can be seen.
    enum class Step : std::uint8_t { None, Poll, Handle, Commit };

    struct Line {
        QString code;
        QString comment;
        Step step = Step::None;
        /// It is one of the settings or part of the loop, which are what a class looks at.
        bool isCentral = false;

        QString text() const;
        bool operator==(const Line&) const = default;
    };

    JavaSource(const World& world, ConsumerId consumer);
    /// As if it had these settings.
    JavaSource(const World& world, ConsumerId consumer, ConsumerSettings settings);

    const QList<Line>& lines() const { return m_lines; }
    /// The contents of Main.java.
    static QString fileOf(const QList<Line>& lines);

private:
    using When = CommitPolicy::Application;

    /// Several lines at once get the comment and the step on their first.
    void add(const QString& code, const QString& comment = {}, Step step = Step::None);
    static QString quoted(const QString& text);
    static QString listOf(const std::vector<std::string>& texts);

    /// Whether the application commits then.
    bool commits(When when) const { return m_policy.application == when && !m_policy.isTransactional; }
    bool commitsInPoll() const { return m_policy.library == CommitPolicy::Library::InPoll; }
    bool commitsOnTimer() const { return m_policy.library == CommitPolicy::Library::OnTimer; }
    bool commitsEachRecord() const { return commits(When::AfterRecord); }
    bool commitsOnRevoke() const
    {
        return m_settings.commitOnRevoke && !m_policy.isTransactional && !m_settings.assignsItself();
    }
    bool hasWorkers() const { return m_settings.hasWorkers(); }
    bool hasThreads() const { return hasWorkers() || commitsOnTimer(); }
    bool hasProducer() const { return m_policy.isTransactional || !m_settings.output.empty() || forwards(); }
    bool forwards() const { return !m_settings.retryTopics.empty() || !m_settings.deadLetterTopic.empty(); }
    bool delaysRetries() const
    {
        return !m_settings.retryTopics.empty() && m_settings.retryDelay > Millis{0} && !m_policy.isByHand;
    }
    bool owesCommits() const { return hasWorkers() && commits(When::AfterBatch); }
    bool hasListener() const;
    /// Whether it must know which records of a batch it has yet to begin. If not, it needs no more than a for loop.
    bool holdsRecords() const;

    // java_source.cpp
    void writeHead();
    void writeMain(const World& world, ConsumerId consumer);
    void writeSubscription(const World& world, ConsumerId consumer);
    void writePause(const World& world, ConsumerId consumer);
    void writeStepsByHand();
    void writeLoop();
    void writePoll();
    void writeRecords();
    void writeHandling();
    void writeTransaction();
    void writeCommit(const QString& call, const QString& comment, const QString& ifRefused);
    /// With the offset stored too, where the application keeps that itself.
    QString handlerCall() const;
    QString workCall() const;
    QString effectCall() const;

    // java_shares.cpp
    void writeShareConsumer(const World& world, ConsumerId consumer);
    void writeShareLoop();

    // java_settings.cpp
    void put(const QString& name, const QString& value, const QString& comment = {});
    void writeSettings(const std::string& group, const std::string& name);
    void writeChangedSettings();
    void writeProducer(const std::string& name);

    // java_methods.cpp
    /// Writes it only if the code above calls it.
    void writeMethod(const QString& comment, const QString& code);
    void writeListener();
    void writeHandlers(const std::string& group);
    void writeDatabaseMethods(const std::string& group);
    void writeRetryMethods();
    void writeWorkerMethods();
    void writeCommitMethods();
    void writeSeekMethods();

    ConsumerSettings m_settings;
    CommitPolicy m_policy;
    int m_depth = 0;
    bool m_isCentral = false;
    QList<Line> m_lines;
};

} // namespace offsetlab
