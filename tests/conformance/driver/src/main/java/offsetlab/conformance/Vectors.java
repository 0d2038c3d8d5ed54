package offsetlab.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor.Subscription;
import org.apache.kafka.clients.consumer.RangeAssignor;
import org.apache.kafka.clients.consumer.RoundRobinAssignor;
import org.apache.kafka.clients.consumer.internals.AbstractPartitionAssignor;
import org.apache.kafka.clients.producer.internals.BuiltInPartitioner;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.common.utils.internals.LogContext;
import org.apache.kafka.coordinator.group.GroupCoordinatorConfig;
import org.apache.kafka.coordinator.group.GroupCoordinatorService;

/** Records what Kafka's own hash, partitioner, assignors and coordinator make of some inputs. It needs no broker. */
final class Vectors {
    private static final List<String> KEYS =
            List.of("", "a", "c-7", "c-42", "order-1001", "customer 9", "Zoë", "订单", "🛒", "a".repeat(100));
    // The hash of the last is the lowest int, which has no positive counterpart.
    private static final List<String> GROUPS = List.of(
            "billing", "analytics", "email", "shipping.eu-west", "g", "bücher", "订单", "🛒", "polygenelubricants");

    private Vectors() {}

    static void write(Path file) throws IOException, ReflectiveOperationException {
        Table vectors = new Table();
        Random random = new Random(1);
        for (int length = 0; length < 24; length++) {
            byte[] bytes = new byte[length];
            random.nextBytes(bytes);
            vectors.append(
                    "hashes",
                    new Table().put("hex", HexFormat.of().formatHex(bytes)).put("murmur2", Utils.murmur2(bytes)));
        }
        for (String key : KEYS) {
            Table partitions = new Table();
            for (int count : List.of(1, 2, 3, 7, 12, 64)) {
                partitions.put(Integer.toString(count), BuiltInPartitioner.partitionForKey(key.getBytes(UTF_8), count));
            }
            vectors.append("keys", new Table().put("key", key).put("partition", partitions));
        }
        for (int round = 0; round < 30; round++) {
            vectors.append("assignments", assignments(random));
        }
        GroupCoordinatorService coordinator = idleCoordinator();
        for (String group : GROUPS) {
            vectors.append(
                    "groups",
                    new Table()
                            .put("group", group)
                            .put("hash", group.hashCode())
                            .put("partition", coordinator.partitionFor(group)));
        }
        Recording.write(file, vectors);
    }

    /** A random group, some of whose members are static or read only some topics, under each assignor. */
    private static Table assignments(Random random) {
        Map<String, Integer> sizes = new TreeMap<>();
        List.of("clicks", "orders", "payments")
                .subList(0, 1 + random.nextInt(3))
                .forEach(topic -> sizes.put(topic, 1 + random.nextInt(9)));
        Map<String, Subscription> subscriptions = new TreeMap<>();
        Table members = new Table();
        for (int left = 1 + random.nextInt(5); left > 0; left--) {
            List<String> topics = new ArrayList<>(sizes.keySet());
            topics.removeIf(topic -> random.nextInt(5) == 0);
            // Ids of one digit and of two, which sort as strings.
            String id = "m-" + random.nextInt(20);
            String instance = random.nextInt(3) == 0 ? "host-" + left : null;
            Subscription subscription = new Subscription(topics);
            subscription.setGroupInstanceId(Optional.ofNullable(instance));
            subscriptions.put(id, subscription);
            members.put(id, new Table().put("topics", topics).put("instance_id", instance));
        }
        Table result = new Table().put("partitions", sizes).put("members", members);
        for (AbstractPartitionAssignor assignor : List.of(new RangeAssignor(), new RoundRobinAssignor())) {
            Table shares = new Table();
            new TreeMap<>(assignor.assign(sizes, subscriptions))
                    .forEach((id, share) -> shares.put(
                            id, share.stream().map(Object::toString).sorted().toList()));
            result.put(assignor.name(), shares);
        }
        return result;
    }

    /** Its builder wants a log and threads, which finding a group's partition does not use. */
    private static GroupCoordinatorService idleCoordinator() throws ReflectiveOperationException {
        GroupCoordinatorConfig config = GroupCoordinatorConfig.fromProps(Map.of());
        Constructor<?> constructor = GroupCoordinatorService.class.getDeclaredConstructors()[0];
        constructor.setAccessible(true);
        GroupCoordinatorService coordinator = (GroupCoordinatorService) constructor.newInstance(
                new LogContext(), config, null, null, null, null, null, null, Optional.empty(), Time.SYSTEM);
        coordinator.startup(config::offsetsTopicPartitions);
        return coordinator;
    }
}
