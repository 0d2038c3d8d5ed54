package offsetlab.conformance;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.RangeAssignor;
import org.apache.kafka.clients.consumer.RoundRobinAssignor;
import org.apache.kafka.clients.consumer.StickyAssignor;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Makes Kafka's clients from a scenario's settings. Whatever a scenario leaves out keeps Kafka's own default. */
final class Clients {
    private static final Map<String, Class<?>> ASSIGNORS = Map.of(
            "range", RangeAssignor.class,
            "range-only", RangeAssignor.class,
            "round-robin", RoundRobinAssignor.class,
            "sticky", StickyAssignor.class,
            "cooperative-sticky", CooperativeStickyAssignor.class);

    private Clients() {}

    static KafkaProducer<String, String> producer(String address, Map<String, String> settings) {
        Map<String, Object> all = new HashMap<>(settings);
        all.put("bootstrap.servers", address);
        var producer = new KafkaProducer<>(all, new StringSerializer(), new StringSerializer());
        if (settings.containsKey("transactional.id")) {
            producer.initTransactions();
        }
        return producer;
    }

    static KafkaConsumer<String, String> consumer(String address, Map<String, String> settings) {
        Map<String, Object> all = new HashMap<>(settings);
        all.put("bootstrap.servers", address);
        return new KafkaConsumer<>(all, new StringDeserializer(), new StringDeserializer());
    }

    static KafkaConsumer<String, String> member(Table consumer) {
        Map<String, String> settings = consumer.kafkaSettings();
        settings.put("group.id", consumer.text("group"));
        settings.put("client.id", consumer.text("name"));
        settings.put(
                "enable.auto.commit",
                String.valueOf(
                        !consumer.has("commit") || consumer.text("commit").equals("auto")));
        settings.remove("transaction.timeout.ms");
        // "range" alone stands for Kafka's default list.
        settings.computeIfPresent(
                "partition.assignment.strategy", (key, names) -> names.equals("range") ? null : classesOf(names));
        if (consumer.text("commit", "").equals("by-hand")) {
            // A step could otherwise be over while its fetch still waits behind an empty one.
            settings.put("fetch.max.wait.ms", "100");
        }
        if (consumer.flag("static")) {
            settings.putIfAbsent("group.instance.id", consumer.text("name"));
        }
        if (consumer.text("group.protocol", "classic").equals("consumer")) {
            // The client refuses these, which the broker decides under this protocol.
            settings.keySet()
                    .removeAll(Set.of("session.timeout.ms", "heartbeat.interval.ms", "partition.assignment.strategy"));
        }
        return consumer(consumer.text("address"), settings);
    }

    private static String classesOf(String assignors) {
        return Stream.of(assignors.split(","))
                .map(name -> ASSIGNORS.get(name).getName())
                .collect(Collectors.joining(","));
    }
}
