#pragma once

#include "core/sim/world.h"

#include <QCoreApplication>
#include <QList>

namespace offsetlab {

/// A consumer's poll loop, as the short Java that someone with its settings would have written.
class JavaSource {
    Q_DECLARE_TR_FUNCTIONS(JavaSource)

public:
    /// The lines at which a process can be seen.
    enum class Step : std::uint8_t { None, Poll, Handle, Commit };

    struct Line {
        QString code;
        QString comment;
        Step step = Step::None;

        bool operator==(const Line&) const = default;
    };

    /// Without `meetsPoison`, a handler that skips is shown without its catch.
    JavaSource(const World& world, const Consumer& consumer, bool meetsPoison);

    const QList<Line>& lines() const { return m_lines; }

private:
    void add(const QString& code, const QString& comment = {}, Step step = Step::None);
    void writeProperties(const ConsumerIdentity& identity);
    void writeSubscription(const World& world, const ConsumerIdentity& identity);
    void writeStepsByHand();
    void writeLoop();
    void writePoll();
    void writeRecord();
    void writeBatchCommit();
    QString handlerCall() const;
    QString catchClause() const;

    ConsumerSettings m_settings;
    bool m_catches;
    int m_depth = 0;
    QList<Line> m_lines;
};

} // namespace offsetlab
