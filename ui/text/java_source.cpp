#include "ui/text/java_source.h"

#include "core/views/directory.h"
#include "ui/text/words.h"

namespace offsetlab {

QString JavaSource::Line::text() const
{
    if (comment.isEmpty()) {
        return code;
    }
    return code + (code.trimmed().isEmpty() ? "// " : "  // ") + comment;
}

JavaSource::JavaSource(const World& world, ConsumerId consumer)
    : JavaSource(world, consumer, settingsOf(world, consumer))
{
}

JavaSource::JavaSource(const World& world, ConsumerId consumer, ConsumerSettings settings)
    : m_settings(std::move(settings))
    , m_policy(m_settings.commitPolicy())
{
    if (m_settings.isShare) {
        writeShareConsumer(world, consumer);
        return;
    }
    writeHead();
    writeMain(world, consumer);
    writeListener();
    writeRetryMethods();
    writeDatabaseMethods(nameOf(world, groupOf(world, consumer)));
    writeHandlers(nameOf(world, groupOf(world, consumer)));
    writeWorkerMethods();
    writeProducer(nameOf(world, consumer));
    writeCommitMethods();
    writeSeekMethods();
    add("}");
}

QString JavaSource::fileOf(const QList<Line>& lines)
{
    QString file;
    for (const Line& line : lines) {
        file += line.text() + u'\n';
    }
    return file;
}

void JavaSource::add(const QString& code, const QString& comment, Step step)
{
    const qsizetype first = m_lines.size();
    for (const QString& each : code.split(u'\n')) {
        const QString line = each.trimmed();
        m_depth -= line.startsWith(u'}') ? 1 : 0;
        const bool isBlank = line.isEmpty() && comment.isEmpty();
        m_lines.append({QString(isBlank ? 0 : qsizetype{2} * m_depth, u' ') + line, {}, Step::None, m_isCentral});
        m_depth += line.endsWith(u'{') ? 1 : 0;
    }
    m_lines[first].comment = comment;
    m_lines[first].step = step;
}

QString JavaSource::quoted(const QString& text)
{
    QString literal;
    for (const QChar letter : text) {
        if (letter.category() == QChar::Other_Control) {
            literal += QString::asprintf("\\%03o", static_cast<unsigned>(letter.unicode()));
        } else {
            literal += letter == u'"' || letter == u'\\' ? QString(u'\\') + letter : QString(letter);
        }
    }
    return u'"' + literal + u'"';
}

QString JavaSource::listOf(const std::vector<std::string>& texts)
{
    QStringList items;
    std::ranges::transform(texts, std::back_inserter(items),
                           [](const std::string& each) { return quoted(asText(each)); });
    return items.isEmpty() ? "List.<String>of()" : phrase("List.of(%1)", items.join(", "));
}

bool JavaSource::hasListener() const
{
    return !m_settings.assignsItself()
           && (commitsOnRevoke() || owesCommits() || m_policy.isByHand || commitsOnTimer()
               || m_settings.offsetsInDatabase);
}

bool JavaSource::holdsRecords() const
{
    return hasWorkers() || commitsEachRecord() || commitsOnRevoke() || m_policy.isByHand
           || m_settings.onError == OnError::Retry || delaysRetries();
}

void JavaSource::writeHead()
{
    add({}, tr("Save as Main.java. With Java 17, in Kafka 4's folder: java -cp \"libs/*\" Main.java"));
    add({}, tr("A record whose value is \"poison\" makes the handler fail. Ctrl+C ends it as a crash does."));
    if (m_settings.client == ClientLibrary::Librdkafka) {
        add({}, tr("This is Java, set up to behave as librdkafka does by default."));
    }
    add(m_settings.idempotent || m_settings.offsetsInDatabase ? "import java.nio.file.*;\nimport java.time.*;"
                                                              : "import java.time.*;");
    add(R"java(import java.util.*;
        import java.util.concurrent.*;
        import org.apache.kafka.clients.consumer.*;)java");
    if (hasProducer()) {
        add("import org.apache.kafka.clients.producer.*;");
    }
    add(R"java(import org.apache.kafka.common.*;
        import org.apache.kafka.common.errors.*;
        import org.apache.kafka.common.serialization.*;

        public class Main {
          static KafkaConsumer<String, String> consumer;)java");
    if (hasProducer()) {
        add("static KafkaProducer<String, String> producer;");
    }
    if (holdsRecords()) {
        add("static Deque<ConsumerRecord<String, String>> held = new ArrayDeque<>();", tr("polled, not yet begun"));
    }
    if (hasThreads()) {
        add(phrase("static ExecutorService workers = Executors.newFixedThreadPool(%1);",
                   std::max<std::int64_t>(m_settings.workers, 1)));
    }
    if (hasWorkers()) {
        add("static Map<ConsumerRecord<String, String>, Future<?>> busy = new LinkedHashMap<>();");
    }
    if (owesCommits()) {
        add(R"java(record Batch(ConsumerRecords<String, String> records, Map<TopicPartition, OffsetAndMetadata> ends) {}
            static Deque<Batch> owed = new ArrayDeque<>();)java");
    }
    if (delaysRetries()) {
        add("static Map<TopicPartition, Long> due = new HashMap<>();", tr("the retry partitions that are paused"));
    }
    if (commitsOnTimer()) {
        add(R"java(static Set<TopicPartition> handedOver = new HashSet<>();
            static long lastCommit = System.currentTimeMillis();)java");
    }
}

void JavaSource::writeMain(const World& world, ConsumerId consumer)
{
    add("\npublic static void main(String[] args) throws Exception {");
    writeSettings(nameOf(world, groupOf(world, consumer)), nameOf(world, consumer));
    add("consumer = new KafkaConsumer<>(props);");
    if (hasProducer()) {
        add("producer = newProducer();", m_policy.isTransactional ? tr("aborts what a crash left open") : QString());
    }
    writeSubscription(world, consumer);
    writePause(world, consumer);
    m_policy.isByHand ? writeStepsByHand() : writeLoop();
    m_isCentral = false;
    add("}\n} finally {");
    if (hasThreads()) {
        add("workers.shutdownNow();");
    }
    if (hasProducer()) {
        add("producer.close();", m_policy.isTransactional ? tr("aborts an open transaction") : QString());
    }
    const QString onClosing = commitsInPoll() ? tr("commits the position, processed or not") : QString();
    if (m_settings.onClose == MembershipOperation::Default) {
        add("consumer.close();", onClosing);
    } else {
        add(phrase("var how = CloseOptions.GroupMembershipOperation.%1;",
                   QString(m_settings.onClose == MembershipOperation::LeaveGroup ? "LEAVE_GROUP" : "REMAIN_IN_GROUP")));
        add("consumer.close(CloseOptions.groupMembershipOperation(how));", onClosing);
    }
    add("}\n}");
}

void JavaSource::writeSubscription(const World& world, ConsumerId consumer)
{
    const Interest interest = interestOf(world, {Scope::Consumer, nameOf(world, consumer)});
    if (!m_settings.assignsItself()) {
        add(phrase("consumer.subscribe(%1%2);",
                   interest.pattern.empty()
                       ? listOf(interest.topics)
                       : phrase("java.util.regex.Pattern.compile(%1)", quoted(asText(interest.pattern))),
                   QString(hasListener() ? ", new Listener()" : "")),
            commitsOnRevoke() ? tr("it commits on revocation: see below") : QString());
        return;
    }
    add("var mine = new ArrayList<TopicPartition>();");
    add(interest.pattern.empty()
            ? phrase("for (var topic : %1) {", listOf(interest.topics))
            : phrase("for (var topic : consumer.listTopics().keySet()) {\nif (!topic.matches(%1)) continue;",
                     quoted(asText(interest.pattern))));
    add("for (var each : consumer.partitionsFor(topic)) mine.add(new TopicPartition(topic, each.partition()));\n}");
    if (m_settings.assign != "all") {
        add(phrase("mine.removeIf(each -> !List.of(%1).contains(each.partition()));", m_settings.assign));
    }
    add("consumer.assign(mine);", tr("no group management: no join, no heartbeats, no rebalance"));
    if (m_settings.offsetsInDatabase) {
        add("seekToStored(mine);");
    }
}

/// And the head of the loop.
void JavaSource::writePause(const World& world, ConsumerId consumer)
{
    QStringList paused;
    for (const TopicPartition each :
         delaysRetries() ? std::vector<TopicPartition>() : partitionsOf(world, groupOf(world, consumer))) {
        if (isPaused(world, consumer, each)) {
            paused << phrase("new TopicPartition(%1, %2)", quoted(asText(nameOf(world, each.topic))),
                             number(each.partition));
        }
    }
    if (!paused.isEmpty()) {
        add(phrase("var toPause = new HashSet<>(List.of(%1));", paused.join(", ")));
    }
    add("try {\nwhile (true) {");
    if (!paused.isEmpty()) {
        add("if (consumer.assignment().containsAll(toPause)) { consumer.pause(toPause); toPause.clear(); }",
            tr("until resume(), or a rebalance"));
    }
}

void JavaSource::writeStepsByHand()
{
    add("var step = nextStep();", tr("type poll, process or commit"));
    add(R"(if (step.equals("poll")) {)");
    add("consumer.poll(Duration.ofSeconds(1)).forEach(held::add);", tr("moves the position"), Step::Poll);
    add(R"(} else if (step.equals("process") && !held.isEmpty()) {)");
    add("var record = held.remove();");
    writeHandling();
    add(R"(} else if (step.equals("commit")) {)");
    writeCommit("consumer.commitSync();", tr("stores the position"), "warn(e);");
    add("}");
}

void JavaSource::writeLoop()
{
    writePoll();
    const QString commitBatch = "if (!records.isEmpty()) consumer.commitSync();";
    if (commits(When::AfterPoll)) {
        writeCommit(commitBatch, tr("before the work"),
                    holdsRecords() ? "giveBack(e);" : "seekBack(records); continue;");
    }
    m_policy.isTransactional ? writeTransaction() : writeRecords();
    if (m_policy.isAsync) {
        const QString call = m_policy.retries ? "commitAndRetry(%1);" : "consumer.commitAsync(%1, null);";
        add(owesCommits() ? "while (firstBatchIsDone()) " + phrase(call, QString("owed.remove().ends()"))
                          : "if (!records.isEmpty()) "
                                + (m_policy.retries ? phrase(call, QString("positions()")) : "consumer.commitAsync();"),
            tr("does not wait for the reply"), Step::Commit);
    } else if (owesCommits()) {
        writeCommit("while (firstBatchIsDone()) consumer.commitSync(owed.remove().ends());", tr("in order"),
                    "giveBack(e);");
    } else if (commits(When::AfterBatch)) {
        writeCommit(commitBatch, tr("after the work"), "warn(e);");
    }
}

void JavaSource::writePoll()
{
    const QString interval = Words::duration(m_settings.autoCommitInterval);
    if (delaysRetries()) {
        add("resumeWhatIsDue();");
    }
    // Workers are given their next record between polls.
    add(phrase("var records = consumer.poll(Duration.ofMillis(%1));", hasWorkers() ? 10 : 100),
        commitsInPoll() ? phrase(tr("also commits, every %1"), interval) : tr("moves the position"), Step::Poll);
    if (holdsRecords()) {
        add("records.forEach(held::add);");
    }
    if (owesCommits()) {
        add("if (!records.isEmpty()) owed.add(new Batch(records, positions()));");
    }
    if (commitsOnTimer()) {
        add("handedOver.addAll(records.partitions());");
        add("commitIfDue();", phrase(tr("stands for librdkafka's timer: every %1, even mid-record"), interval),
            Step::Commit);
    }
}

void JavaSource::writeRecords()
{
    if (hasWorkers()) {
        add("pauseIfFull();");
        add(phrase("while (busy.size() < %1 && !held.isEmpty()) {", m_settings.workers), tr("the loop does not wait"));
        add(delaysRetries() ? "var record = held.remove();\nif (putOff(record)) continue;"
                            : "var record = held.remove();");
        add(phrase("busy.put(record, workers.submit(() -> { %1 return null; }));", handlerCall()), {}, Step::Handle);
        add("}");
        add("for (var record : finished()) {", tr("only this thread may use the consumer"));
    } else {
        add(holdsRecords() ? "while (!held.isEmpty()) {\nvar record = held.remove();" : "for (var record : records) {");
        if (delaysRetries()) {
            add("if (putOff(record)) continue;", tr("a retry that is not due yet"));
        }
    }
    writeHandling();
    if (commitsEachRecord() && !m_policy.isOffByOne) {
        writeCommit("commit(record, record.offset() + 1);", tr("the next to read"), "giveBack(e);");
    } else if (commitsEachRecord()) {
        writeCommit("commit(record, record.offset());", tr("the + 1 is missing"), "giveBack(e);");
    }
    add("}");
}

void JavaSource::writeHandling()
{
    const QString time =
        m_settings.bug ? tr("has a bug") : phrase(tr("takes %1"), Words::duration(m_settings.processing));
    if (hasWorkers()) {
        add("try { busy.remove(record).get(); }", tr("throws if the handler did"));
    } else if (commitsOnTimer()) {
        add(phrase("try { commitDuring(() -> { %1 return null; }); }", handlerCall()), time, Step::Handle);
    } else {
        add(phrase("try { %1 }", handlerCall()), time, Step::Handle);
    }
    QString thrown = "SerializationException";
    if (hasThreads()) {
        thrown = "ExecutionException";
    } else if (!m_settings.output.empty() && !m_policy.isTransactional) {
        thrown += " | ExecutionException";
    }
    const auto respond = [&](const QString& response, const QString& comment) {
        add(phrase(forwards() ? "catch (%1 e) { if (!forward(record)) { %2 } }" : "catch (%1 e) { %2 }", thrown,
                   response),
            forwards() ? tr("to the next retry or dead-letter topic") : comment);
    };
    const QString noCommit = commitsEachRecord() ? " continue;" : "";
    switch (m_settings.onError) {
    case OnError::Skip: respond("warn(e);" + noCommit, tr("skips a poison record")); break;
    case OnError::Retry: respond("retry(record);" + noCommit, tr("reads it again")); break;
    case OnError::Close:
        respond(commitsOnRevoke() ? "warn(e); held.addFirst(record); return;" : "warn(e); return;",
                tr("closes the consumer"));
        break;
    case OnError::Crash: respond("warn(e); Runtime.getRuntime().halt(1);", tr("no close()")); break;
    }
}

void JavaSource::writeTransaction()
{
    add("if (records.isEmpty()) continue;\ntry {\nproducer.beginTransaction();");
    writeRecords();
    add("producer.sendOffsetsToTransaction(positions(), consumer.groupMetadata());");
    add("producer.commitTransaction();", tr("output and bookmarks together"), Step::Commit);
    add("} catch (KafkaException e) {", tr("a CommitFailedException, or it timed out"));
    add(holdsRecords() ? "abort(e); seekBack(records); held.clear();\n}" : "abort(e); seekBack(records);\n}");
}

void JavaSource::writeCommit(const QString& call, const QString& comment, const QString& ifRefused)
{
    add(phrase("try { %1 }", call), comment, Step::Commit);
    add(phrase("catch (CommitFailedException | RebalanceInProgressException e) { %1 }", ifRefused));
}

QString JavaSource::handlerCall() const
{
    return m_settings.offsetsInDatabase ? "handleAndStore(record);" : workCall();
}

QString JavaSource::workCall() const
{
    return m_settings.idempotent && !m_settings.hasTransactionalEffects() ? "handleOnce(record);" : effectCall();
}

// A transaction's commit waits for what was sent. Without one, a commit could pass a record whose output is lost.
QString JavaSource::effectCall() const
{
    return m_settings.output.empty()
               ? "handle(record);"
               : phrase("producer.send(transform(record, %1))%2;", quoted(asText(m_settings.output)),
                        QString(m_policy.isTransactional ? "" : ".get()"));
}

} // namespace offsetlab
