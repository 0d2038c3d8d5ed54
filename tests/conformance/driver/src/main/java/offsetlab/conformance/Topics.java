package offsetlab.conformance;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;

/** A scenario's topics on a broker: changing them as an administrator would, and looking at their logs. */
final class Topics implements AutoCloseable {
    private final Broker broker;
    private final Map<String, Integer> sizes = new ConcurrentHashMap<>();
    private final KafkaConsumer<String, String> reader;
    private final boolean compacts;
    private final Map<TopicPartition, Table> lastSeen = new HashMap<>();

    Topics(List<Table> topics, Broker broker) {
        this.broker = broker;
        compacts = topics.stream().anyMatch(topic -> topic.has("cleanup.policy"));
        for (Table topic : topics) {
            int size = (int) topic.number("partitions", 1);
            NewTopic request = new NewTopic(topic.text("name"), size, (short) 1).configs(topic.kafkaSettings());
            Futures.get(broker.admin().createTopics(List.of(request)).all());
            sizes.put(topic.text("name"), size);
        }
        reader = Clients.consumer(broker.address(), Map.of("auto.offset.reset", "earliest", "fetch.max.wait.ms", "5"));
        Clock.await("the topics", () -> reader.listTopics().keySet().containsAll(sizes.keySet()));
        sizes.keySet().forEach(topic -> reader.endOffsets(partitionsOf(topic)));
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

    /** The report's table of topics. */
    Table report() {
        List<TopicPartition> all = sizes.keySet().stream()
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
        return report;
    }

    @Override
    public void close() {
        reader.close();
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
