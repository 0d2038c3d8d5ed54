package offsetlab.conformance;

import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.ElectionType;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;

/** A scenario's topics on a broker: changing them as an administrator would, and looking at their logs. */
final class Topics implements AutoCloseable {
    private final Broker broker;
    private final Map<String, Integer> sizes = new ConcurrentHashMap<>();
    private final Map<String, Table> declared = new HashMap<>();
    private final Set<String> deleted = ConcurrentHashMap.newKeySet();
    private final KafkaConsumer<String, String> reader;
    private final boolean compacts;
    private final Map<TopicPartition, Table> lastSeen = new HashMap<>();
    private int placed;

    Topics(List<Table> topics, Broker broker) {
        this.broker = broker;
        compacts = topics.stream().anyMatch(topic -> topic.has("cleanup.policy"));
        reader = Clients.consumer(
                broker.address(),
                Map.of(
                        "auto.offset.reset",
                        "earliest",
                        "fetch.max.wait.ms",
                        "5",
                        "allow.auto.create.topics",
                        "false",
                        "retry.backoff.ms",
                        "5"));
        topics.forEach(this::create);
        topics.forEach(this::fill);
        sizes.keySet().forEach(topic -> reader.endOffsets(partitionsOf(topic)));
    }

    Set<String> names() {
        return sizes.keySet();
    }

    boolean exists(String topic) {
        return sizes.containsKey(topic) && !deleted.contains(topic);
    }

    synchronized void create(Table topic) {
        String name = topic.text("name");
        int size = (int) topic.number("partitions", 1);
        Map<String, String> settings = topic.kafkaSettings();
        settings.remove("replication.factor");
        NewTopic wanted = broker.cluster()
                .map(cluster -> new NewTopic(
                        name, cluster.assignment(placed, size, (int) topic.number("replication.factor", 1))))
                .orElseGet(() -> new NewTopic(name, size, (short) 1));
        placed += size;
        Futures.get(
                broker.admin().createTopics(List.of(wanted.configs(settings))).all());
        Clock.await("the topic", () -> reader.listTopics().containsKey(name));
        declared.put(name, topic);
        sizes.put(name, size);
        deleted.remove(name);
    }

    void createAgain(Table action) {
        Table before = declared.get(action.text("topic"));
        create(before.with(new Table().put("partitions", action.number("partitions", sizes.get(before.text("name"))))));
    }

    synchronized void delete(String topic) {
        Futures.get(broker.admin().deleteTopics(List.of(topic)).all());
        deleted.add(topic);
        lastSeen.keySet().removeAll(partitionsOf(topic));
        reader.unsubscribe();
    }

    List<TopicPartition> partitionsOf(String topic) {
        return IntStream.range(0, sizes.get(topic))
                .mapToObj(index -> new TopicPartition(topic, index))
                .toList();
    }

    void addPartitions(String topic, int total) {
        Futures.get(broker.admin()
                .createPartitions(Map.of(topic, NewPartitions.increaseTo(total)))
                .all());
        Clock.await(
                "the partitions",
                () -> Futures.get(broker.admin().describeTopics(List.of(topic)).allTopicNames())
                                .get(topic)
                                .partitions()
                                .size()
                        == total);
        sizes.put(topic, total);
    }

    void configure(String topic, Map<String, String> settings) {
        List<AlterConfigOp> changes = settings.entrySet().stream()
                .map(each ->
                        new AlterConfigOp(new ConfigEntry(each.getKey(), each.getValue()), AlterConfigOp.OpType.SET))
                .toList();
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        Futures.get(broker.admin()
                .incrementalAlterConfigs(Map.of(resource, changes))
                .all());
    }

    void deleteRecords(Table action) {
        List<TopicPartition> partitions =
                action.has("partition") ? List.of(action.partition()) : partitionsOf(action.text("topic"));
        RecordsToDelete before = RecordsToDelete.beforeOffset(action.number("before"));
        Futures.get(broker.admin()
                .deleteRecords(partitions.stream().collect(Collectors.toMap(each -> each, each -> before)))
                .all());
    }

    void electLeaders(Table action) {
        ElectionType type = ElectionType.valueOf(action.text("election").toUpperCase(Locale.ROOT));
        Futures.get(broker.admin()
                .electLeaders(type, Set.copyOf(partitionsOf(action.text("topic"))))
                .all());
    }

    /** The report's table of topics. */
    synchronized Table report() {
        // A client may have brought one back.
        if (!deleted.isEmpty()) {
            deleted.removeAll(reader.listTopics().keySet());
        }
        List<TopicPartition> all = sizes.keySet().stream()
                .filter(this::exists)
                .sorted()
                .flatMap(topic -> partitionsOf(topic).stream())
                .toList();
        var starts = list(all, OffsetSpec.earliest(), IsolationLevel.READ_UNCOMMITTED);
        var ends = list(all, OffsetSpec.latest(), IsolationLevel.READ_UNCOMMITTED);
        var stable = list(all, OffsetSpec.latest(), IsolationLevel.READ_COMMITTED);
        Table report = new Table();
        for (TopicPartition partition : all) {
            long start = Futures.get(starts.partitionResult(partition)).offset();
            long end = Futures.get(ends.partitionResult(partition)).offset();
            report.append(
                    partition.topic(),
                    contents(partition, start, end)
                            .with(new Table()
                                    .put(
                                            "last_stable",
                                            Futures.get(stable.partitionResult(partition))
                                                    .offset())));
        }
        deleted.forEach(topic -> partitionsOf(topic)
                .forEach(each -> report.append(topic, new Table().put("partition", each.partition()))));
        return report;
    }

    @Override
    public void close() {
        reader.close();
    }

    /** A log that is to start later than 0 gets there as a real one does. */
    private void fill(Table topic) {
        List<String> ends = topic.texts(topic.has("log_end") ? "log_end" : "log_start");
        List<String> starts = topic.texts("log_start");
        for (int index = 0; index < ends.size(); index++) {
            try (KafkaProducer<String, String> producer = Clients.producer(broker.address(), Map.of())) {
                Collections.nCopies(
                                Integer.parseInt(ends.get(index)),
                                new ProducerRecord<String, String>(topic.text("name"), index, null, ""))
                        .forEach(producer::send);
            }
            deleteRecords(Table.of(new TopicPartition(topic.text("name"), index))
                    .put("before", index < starts.size() ? Long.parseLong(starts.get(index)) : 0));
        }
    }

    private ListOffsetsResult list(List<TopicPartition> partitions, OffsetSpec which, IsolationLevel isolation) {
        var request = partitions.stream().collect(Collectors.toMap(each -> each, each -> which));
        return broker.admin().listOffsets(request, new ListOffsetsOptions(isolation));
    }

    private Table contents(TopicPartition partition, long start, long end) {
        Table last = lastSeen.get(partition);
        if (compacts || last == null || last.number("log_start") != start || last.number("log_end") != end) {
            lastSeen.put(
                    partition,
                    new Table()
                            .put("partition", partition.partition())
                            .put("log_start", start)
                            .put("log_end", end)
                            .put("records", countRecords(partition, start, end)));
        }
        return lastSeen.get(partition);
    }

    private long countRecords(TopicPartition partition, long start, long end) {
        reader.assign(List.of(partition));
        reader.seek(partition, start);
        long count = 0;
        while (reader.position(partition) < end) {
            count += reader.poll(Duration.ofMillis(10)).records(partition).stream()
                    .filter(record -> record.offset() < end)
                    .count();
        }
        return count;
    }
}
