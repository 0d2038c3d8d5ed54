// The methods below the program's loop. Each comes after all that call it.

#include "ui/text/java_source.h"
#include "ui/text/words.h"

#include <QRegularExpression>

namespace offsetlab {

namespace {

QString asFileName(const std::string& name)
{
    static const QRegularExpression unsafe("[^A-Za-z0-9_-]");
    return asText(name).replace(unsafe, "_");
}

} // namespace

void JavaSource::writeMethod(const QString& comment, const QString& code)
{
    static const QRegularExpression literal(R"("(\\.|[^"\\])*")");
    const QString call = code.section(u'(', 0, 0).section(u' ', -1) + u'(';
    const auto calls = [&call](const Line& line) {
        return line.code.contains(call) && QString(line.code).remove(literal).contains(call);
    };
    if (std::ranges::any_of(std::as_const(m_lines), calls)) {
        add({});
        if (!comment.isEmpty()) {
            add({}, comment);
        }
        add(code);
    }
}

void JavaSource::writeListener()
{
    if (!hasListener()) {
        return;
    }
    add("\nstatic class Listener implements ConsumerRebalanceListener {");
    add("public void onPartitionsRevoked(Collection<TopicPartition> gone) {");
    if (commitsOnTimer()) {
        add("commitHandedOver();", tr("as librdkafka does, also on close"));
    }
    if (commitsOnRevoke()) {
        add(R"java(try { consumer.commitSync(processedUpTo(gone)); }
            catch (CommitFailedException | RebalanceInProgressException e) { warn(e); })java");
    }
    add("forget(gone);\n}");
    add("public void onPartitionsLost(Collection<TopicPartition> gone) {");
    add("forget(gone);\n}", tr("no commit: another member may have them already"));
    const QString onAssigned = QString(m_settings.offsetsInDatabase ? " seekToStored(added);" : "")
                               + (m_policy.isByHand ? " consumer.pause(added);" : "");
    add(phrase("public void onPartitionsAssigned(Collection<TopicPartition> added) {%1}\n}",
               onAssigned.isEmpty() ? onAssigned : onAssigned + u' '));

    add("\nstatic void forget(Collection<TopicPartition> gone) {");
    if (commitsOnRevoke() || m_policy.isByHand) {
        add("held.removeIf(record -> gone.contains(partitionOf(record)));");
    }
    if (owesCommits()) {
        add("owed.forEach(batch -> batch.ends().keySet().removeAll(gone));");
    }
    if (commitsOnTimer()) {
        add("handedOver.removeAll(gone);");
    }
    add("}");
}

void JavaSource::writeRetryMethods()
{
    std::vector<std::string> stages = m_settings.retryTopics;
    if (!m_settings.deadLetterTopic.empty()) {
        stages.push_back(m_settings.deadLetterTopic);
    }
    writeMethod(tr("The copy joins the end of another log, so later records of its key go first."),
                phrase(R"java(static boolean forward(ConsumerRecord<String, String> failed) throws Exception {
                  var stages = %1;
                  int next = stages.indexOf(failed.topic()) + 1;
                  if (next == stages.size()) return false;
                  producer.send(new ProducerRecord<>(stages.get(next), failed.key(), failed.value())).get();%2
                  return true;
                })java",
                       listOf(stages), QString(m_settings.offsetsInDatabase ? "\nstoreOffsetAfter(failed);" : "")));
    writeMethod(tr("Sleeping would hold up its other partitions, and could put it out of the group."),
                phrase(R"java(static boolean putOff(ConsumerRecord<String, String> record) {
                  long at = record.timestamp() + %2;
                  if (!%1.contains(record.topic()) || at <= System.currentTimeMillis()) return false;
                  if (!consumer.assignment().contains(partitionOf(record))) return false;
                  retry(record);
                  consumer.pause(List.of(partitionOf(record)));
                  due.put(partitionOf(record), at);
                  return true;
                })java",
                       listOf(m_settings.retryTopics), m_settings.retryDelay.count()));
    writeMethod({}, R"java(static void resumeWhatIsDue() {
                  var ready = due.keySet().stream().filter(each -> due.get(each) <= System.currentTimeMillis()).toList();
                  ready.forEach(due::remove);
                  consumer.resume(ready.stream().filter(consumer.assignment()::contains).toList());
                })java");
}

void JavaSource::writeDatabaseMethods(const std::string& group)
{
    writeMethod(tr("A real database would do both in one transaction, so that no crash can come between them."),
                phrase(R"java(static void handleAndStore(ConsumerRecord<String, String> record) throws Exception {
                  %1
                  storeOffsetAfter(record);
                })java",
                       workCall()));
    writeMethod({}, R"java(static void storeOffsetAfter(ConsumerRecord<String, String> record) throws Exception {
                  Files.writeString(rowOf(partitionOf(record)), Long.toString(record.offset() + 1));
                })java");
    writeMethod(tr("This comes before the client looks for a commit, so Kafka's bookmark plays no part."),
                R"java(static void seekToStored(Collection<TopicPartition> partitions) {
                  for (var each : partitions) {
                    try { consumer.seek(each, Long.parseLong(Files.readString(rowOf(each)))); }
                    catch (java.io.IOException noneStored) { continue; }
                  }
                })java");
    writeMethod(tr("Files stand for the database."),
                phrase(R"java(static Path rowOf(TopicPartition partition) throws java.io.IOException {
                  return Files.createDirectories(Path.of(%1)).resolve(partition.toString());
                })java",
                       quoted("offsets-" + asFileName(group))));
}

void JavaSource::writeHandlers(const std::string& group)
{
    writeMethod(tr("Files stand for a database, which would store the effect and this note in one transaction."),
                phrase(R"java(static void handleOnce(ConsumerRecord<String, String> record) throws Exception {
                  var notes = Files.createDirectories(Path.of(%1));
                  var note = notes.resolve(partitionOf(record) + "-" + record.offset());
                  if (Files.exists(note)) return;
                  %2
                  Files.writeString(note, "");
                })java",
                       quoted("handled-" + asFileName(group)), effectCall()));
    writeMethod({}, "static ProducerRecord<String, String> transform(ConsumerRecord<String, String> in, String topic) "
                    R"java(throws Exception {
                  handle(in);
                  return new ProducerRecord<>(topic, in.key(), in.value());
                })java");
    const QString extra =
        m_settings.jitter > Millis{0} ? phrase(" + (long) (Math.random() * %1)", m_settings.jitter.count()) : QString();
    writeMethod(tr("Your own work goes here. It parses the value: if a deserializer failed, poll would throw."),
                phrase(R"java(static void handle(ConsumerRecord<String, String> record) throws Exception {
                  Thread.sleep(%1%2);
                  if ("poison".equals(record.value())) throw new SerializationException("cannot be parsed");
                  System.out.println(partitionOf(record) + ":" + record.offset() + " " + record.value());
                })java",
                       m_settings.processing.count(), extra));
    writeMethod(tr("Polling with its partitions paused keeps it in the group between steps."),
                R"java(static String nextStep() throws Exception {
                  consumer.pause(consumer.assignment());
                  while (System.in.available() == 0) consumer.poll(Duration.ofMillis(100));
                  consumer.resume(consumer.assignment());
                  var typed = new StringBuilder();
                  for (int c = System.in.read(); c != '\n' && c != -1; c = System.in.read()) typed.append((char) c);
                  return typed.toString().strip();
                })java");
}

void JavaSource::writeWorkerMethods()
{
    writeMethod(
        tr("It must go on polling to stay in the group, but not fill its memory."),
        phrase(R"java(static void pauseIfFull() {
                  if (held.size() >= %1) consumer.pause(consumer.assignment());
                  else consumer.resume(%2);
                })java",
               m_settings.pauseAbove,
               QString(delaysRetries() ? "consumer.paused().stream().filter(each -> !due.containsKey(each)).toList()"
                                       : "consumer.paused()")));
    writeMethod({}, R"java(static List<ConsumerRecord<String, String>> finished() {
                  return busy.keySet().stream().filter(record -> busy.get(record).isDone()).toList();
                })java");
    writeMethod({}, R"java(static boolean firstBatchIsDone() {
                  if (owed.isEmpty()) return false;
                  for (var record : owed.element().records()) {
                    if (busy.containsKey(record) || held.contains(record)) return false;
                  }
                  return true;
                })java");
}

void JavaSource::writeCommitMethods()
{
    writeMethod(tr("The trap: by the time of the callback, a newer commit may have been stored."),
                R"java(static void commitAndRetry(Map<TopicPartition, OffsetAndMetadata> offsets) {
                  consumer.commitAsync(offsets, (stored, error) -> {
                    if (error instanceof RetriableCommitFailedException) commitAndRetry(offsets);
                  });
                })java");
    writeMethod(tr("The Java client has no commit timer, so this thread acts as one while the handler runs."),
                R"java(static void commitDuring(Callable<Void> handler) throws Exception {
                  var job = workers.submit(handler);
                  while (!job.isDone()) { commitIfDue(); Thread.sleep(1); }
                  job.get();
                })java");
    writeMethod({}, phrase(R"java(static void commitIfDue() {
                  if (System.currentTimeMillis() - lastCommit < %1) return;
                  lastCommit = System.currentTimeMillis();
                  commitHandedOver();
                })java",
                           m_settings.autoCommitInterval.count()));
    writeMethod({}, R"java(static void commitHandedOver() {
                  var offsets = positions();
                  offsets.keySet().retainAll(handedOver);
                  try { consumer.commitSync(offsets); }
                  catch (CommitFailedException | RebalanceInProgressException e) { warn(e); }
                })java");
    writeMethod({}, R"java(static void commit(ConsumerRecord<String, String> record, long offset) {
                  consumer.commitSync(Map.of(partitionOf(record), new OffsetAndMetadata(offset)));
                })java");
    writeMethod(tr("Each partition's first unfinished record, or else its position."),
                phrase("static Map<TopicPartition, OffsetAndMetadata> processedUpTo(Collection<TopicPartition> gone) "
                       R"java({
                  var offsets = positions();
                  var unfinished = new ArrayList<>(held);%1
                  for (var record : unfinished) {
                    var next = new OffsetAndMetadata(record.offset());
                    offsets.merge(partitionOf(record), next, (a, b) -> a.offset() < b.offset() ? a : b);
                  }
                  offsets.keySet().retainAll(gone);
                  return offsets;
                })java",
                       QString(hasWorkers() ? "\nunfinished.addAll(busy.keySet());" : "")));
    writeMethod({}, R"java(static Map<TopicPartition, OffsetAndMetadata> positions() {
                  var offsets = new HashMap<TopicPartition, OffsetAndMetadata>();
                  for (var partition : consumer.assignment()) {
                    try { offsets.put(partition, new OffsetAndMetadata(consumer.position(partition, Duration.ZERO))); }
                    catch (org.apache.kafka.common.errors.TimeoutException noPositionYet) { continue; }
                  }
                  return offsets;
                })java");
}

void JavaSource::writeSeekMethods()
{
    writeMethod(tr("After a refused commit its partitions may be another's, so it drops what it holds."),
                phrase(R"java(static void giveBack(Exception cause) {
                  warn(cause);
                  seekBack(held);
                  held.clear();%1
                })java",
                       QString(owesCommits() ? "\nowed.clear();" : "")));
    writeMethod(tr("Nothing behind the record is processed, while other partitions go on."),
                phrase(R"java(static void retry(ConsumerRecord<String, String> failed) {
                  var partition = partitionOf(failed);
                  if (!consumer.assignment().contains(partition)) return;
                  held.addFirst(failed);
                  seekBack(held.stream().filter(record -> partitionOf(record).equals(partition)).toList());
                  held.removeIf(record -> partitionOf(record).equals(partition));%1%2
                })java",
                       QString(owesCommits() ? "\nowed.forEach(batch -> batch.ends().remove(partition));" : ""),
                       QString(commitsOnTimer() ? "\nhandedOver.remove(partition);" : "")));
    writeMethod(tr("A partition that it keeps would otherwise go on after these records."),
                R"java(static void seekBack(Iterable<ConsumerRecord<String, String>> records) {
                  for (var record : records) {
                    var partition = partitionOf(record);
                    if (consumer.assignment().contains(partition) && record.offset() < consumer.position(partition)) {
                      consumer.seek(partition, record.offset());
                    }
                  }
                })java");
    writeMethod({}, R"java(static TopicPartition partitionOf(ConsumerRecord<String, String> record) {
                  return new TopicPartition(record.topic(), record.partition());
                })java");
    writeMethod({}, R"java(static void warn(Exception e) {
                  System.err.println(e);
                })java");
}

} // namespace offsetlab
