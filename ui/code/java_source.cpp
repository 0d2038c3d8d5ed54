#include "ui/code/java_source.h"

#include "core/scenario/setting_text.h"
#include "ui/narration/words.h"

namespace offsetlab {
namespace {

QString javaString(const std::string& text)
{
    return u'"' + asText(text).simplified().replace(u'\\', QLatin1String("\\\\")).replace(u'"', QLatin1String("\\\""))
           + u'"';
}

} // namespace

JavaSource::JavaSource(const World& world, const Consumer& consumer, bool meetsPoison)
    : m_settings(consumer.settings)
    , m_catches(m_settings.onError != OnError::Crash && (meetsPoison || m_settings.onError != OnError::Skip))
{
    writeProperties(consumer.identity);
    writeSubscription(world, consumer.identity);
    m_settings.commit == CommitMode::ByHand ? writeStepsByHand() : writeLoop();
}

void JavaSource::add(const QString& code, const QString& comment, Step step)
{
    m_depth -= code.startsWith(u'}') ? 1 : 0;
    m_lines.append({QString(qsizetype{2} * m_depth, u' ') + code, comment, step});
    m_depth += code.endsWith(u'{') ? 1 : 0;
}

void JavaSource::writeProperties(const ConsumerIdentity& identity)
{
    QStringList properties{isAutomatic(m_settings.commit) ? "enable.auto.commit=true" : "enable.auto.commit=false"};
    for (const std::string_view name : {"max.poll.records", "isolation.level", "group.protocol"}) {
        const Setting<ConsumerSettings>& setting = *findSetting(consumerSettings(), name);
        if (setting.get(m_settings) != setting.get({})) {
            properties << phrase(QStringLiteral("%1=%2"), name, showSetting(setting, setting.get(m_settings)));
        }
    }
    if (m_settings.protocol == GroupProtocol::Classic && m_settings.assignors != ConsumerSettings().assignors) {
        constexpr std::array<std::string_view, 4> classes{"Range", "RoundRobin", "Sticky", "CooperativeSticky"};
        properties << phrase(QStringLiteral("partition.assignment.strategy=…%1Assignor"),
                             classes.at(indexOf(m_settings.assignors.front())));
    }
    if (m_settings.isStatic) {
        properties << phrase(QStringLiteral("group.instance.id=%1"), identity.name).simplified();
    }
    add({}, properties.join(QLatin1String("  ")));
}

void JavaSource::writeSubscription(const World& world, const ConsumerIdentity& identity)
{
    QStringList topics;
    for (const TopicId topic : identity.topics) {
        topics << javaString(world.broker().topic(topic).name);
    }
    const QString call = phrase(QStringLiteral("consumer.subscribe(List.of(%1)"), topics.join(QLatin1String(", ")));
    if (m_settings.commit == CommitMode::Transactional) {
        add(call + QLatin1String(");"));
        add(QStringLiteral("producer.initTransactions();"), tr("aborts what a crash left open"));
    } else if (m_settings.commitOnRevoke) {
        add(call + QLatin1String(", new ConsumerRebalanceListener() {"));
        add(QStringLiteral("public void onPartitionsRevoked(Collection<TopicPartition> gone) {"));
        add(QStringLiteral("consumer.commitSync(processedUpTo(gone));"));
        add(QStringLiteral("}"));
        add(QStringLiteral("public void onPartitionsAssigned(Collection<TopicPartition> added) {}"));
        add(QStringLiteral("});"));
    } else {
        add(call + QLatin1String(");"));
    }
}

void JavaSource::writeStepsByHand()
{
    add(QStringLiteral("consumer.poll(timeout).forEach(held::add);"), tr("Poll: moves the position"), Step::Poll);
    add(QStringLiteral("var record = held.remove();"));
    add(handlerCall(), tr("Process: one record"), Step::Handle);
    add(QStringLiteral("consumer.commitSync();"), tr("Commit: stores the position"), Step::Commit);
}

void JavaSource::writeLoop()
{
    if (m_settings.commit == CommitMode::AutoTimer) {
        add({}, phrase(tr("librdkafka's own thread commits every %1"), Words::duration(m_settings.autoCommitInterval)),
            Step::Commit);
    }
    add(QStringLiteral("while (true) {"));
    writePoll();
    const bool byPartition = m_settings.onError == OnError::Retry;
    add(byPartition ? QStringLiteral("for (var part : records.partitions()) for (var record : records.records(part)) {")
                    : QStringLiteral("for (var record : records) {"));
    if (PollLoop::hasWorkers(m_settings)) {
        add(QStringLiteral("workers.submit(() -> {"),
            m_settings.workers == 1 ? tr("1 thread; the loop does not wait")
                                    : phrase(tr("%1 threads; the loop does not wait"), m_settings.workers));
        writeRecord();
        add(QStringLiteral("});"));
    } else {
        writeRecord();
    }
    add(QStringLiteral("}"));
    writeBatchCommit();
    add(QStringLiteral("}"));
}

void JavaSource::writePoll()
{
    QString comment =
        m_settings.commit == CommitMode::AutoTimer ? tr("one record at a time") : tr("moves the position");
    if (m_settings.commit == CommitMode::Auto) {
        comment = phrase(tr("also commits, every %1"), Words::duration(m_settings.autoCommitInterval));
    }
    add(QStringLiteral("var records = consumer.poll(timeout);"), comment, Step::Poll);
    if (m_settings.commit == CommitMode::BeforeProcessing) {
        add(QStringLiteral("if (!records.isEmpty()) consumer.commitSync();"), tr("before the work"), Step::Commit);
    } else if (m_settings.commit == CommitMode::Transactional) {
        add(QStringLiteral("producer.beginTransaction();"));
    }
}

void JavaSource::writeRecord()
{
    const QString time =
        m_settings.bug ? tr("has a bug") : phrase(tr("takes %1"), Words::duration(m_settings.processing));
    add(m_catches ? phrase(QStringLiteral("try { %1 }"), handlerCall()) : handlerCall(), time, Step::Handle);
    if (m_catches) {
        add(phrase(QStringLiteral("catch (SerializationException e) { %1 }"), catchClause()));
    }
    // Only the polling thread may call the consumer.
    const QString commit = PollLoop::hasWorkers(m_settings) ? QStringLiteral("commitLater") : QStringLiteral("commit");
    if (m_settings.commit == CommitMode::AfterRecord) {
        add(commit + QLatin1String("(record, record.offset() + 1);"), tr("the next to read"), Step::Commit);
    } else if (m_settings.commit == CommitMode::OffByOne) {
        add(commit + QLatin1String("(record, record.offset());"), tr("the + 1 is missing"), Step::Commit);
    }
}

void JavaSource::writeBatchCommit()
{
    const bool workersAsk = m_settings.commit == CommitMode::AfterRecord || m_settings.commit == CommitMode::OffByOne
                            || m_settings.onError == OnError::Retry || m_settings.onError == OnError::Close;
    if (workersAsk && PollLoop::hasWorkers(m_settings)) {
        add(QStringLiteral("runQueuedCalls(consumer);"), tr("a consumer is not thread-safe"));
    }
    if (m_settings.commit == CommitMode::Transactional) {
        add(QStringLiteral("producer.sendOffsetsToTransaction(positions(), consumer.groupMetadata());"));
        add(QStringLiteral("producer.commitTransaction();"), tr("output and bookmarks together"), Step::Commit);
    } else if (m_settings.commit == CommitMode::AfterBatch && PollLoop::hasWorkers(m_settings)) {
        add(QStringLiteral("finishedBatches().forEach(consumer::commitSync);"), tr("in the order of polling"),
            Step::Commit);
    } else if (m_settings.commit == CommitMode::AfterBatch) {
        add(QStringLiteral("if (!records.isEmpty()) consumer.commitSync();"), tr("after the work"), Step::Commit);
    }
}

QString JavaSource::handlerCall() const
{
    const QString call = m_settings.output.empty() ? QStringLiteral("handle(record);")
                                                   : phrase(QStringLiteral("producer.send(transform(record, %1));"),
                                                            javaString(m_settings.output));
    const bool checks = m_settings.idempotent && !m_settings.hasTransactionalEffects();
    return checks ? QLatin1String("if (database.isNew(record)) ") + call : call;
}

QString JavaSource::catchClause() const
{
    const QString leave = PollLoop::hasWorkers(m_settings) ? QStringLiteral("return;") : QStringLiteral("continue;");
    switch (m_settings.onError) {
    case OnError::Retry:
        return PollLoop::hasWorkers(m_settings) ? QStringLiteral("seekLater(part, record.offset()); return;")
                                                : QStringLiteral("consumer.seek(part, record.offset()); break;");
    case OnError::Close:
        return PollLoop::hasWorkers(m_settings) ? QStringLiteral("closeLater(); return;")
                                                : QStringLiteral("consumer.close(); return;");
    default: return QLatin1String("log.warn(\"skipped\", e); ") + leave;
    }
}

} // namespace offsetlab
