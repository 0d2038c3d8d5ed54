package offsetlab.conformance;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** A real producer with a scenario's own settings, which sends without waiting and notes what it is told. */
final class Sender implements AutoCloseable {
    private final Table table;
    private final String clientId = "producer-" + UUID.randomUUID();
    private final KafkaProducer<String, String> client;
    private final Set<String> acknowledged = ConcurrentHashMap.newKeySet();
    private final AtomicInteger failed = new AtomicInteger();
    private int sent;

    Sender(Table table, String address) {
        this.table = table;
        Map<String, String> settings = table.kafkaSettings();
        settings.put("client.id", clientId);
        Stream.of("acks", "retries").filter(table::has).forEach(key -> settings.put(key, table.text(key)));
        // The records of one action are to be sent together, even on a busy machine.
        settings.putIfAbsent("linger.ms", "40");
        settings.put("reconnect.backoff.max.ms", "200");
        client = Clients.producer(address, settings);
        client.partitionsFor(topic());
    }

    String topic() {
        return table.text("topic");
    }

    String clientId() {
        return clientId;
    }

    void produce(Table action) {
        Integer partition = action.has("partition") ? action.partition().partition() : null;
        for (String key : action.texts("keys")) {
            send(new ProducerRecord<>(topic(), partition, key, clientId + " " + sent++), table.flag("resend"));
        }
    }

    /** `stored` is what the leaders of its topic have. */
    Table report(List<Copies.Stored> stored) {
        Map<String, Long> times = stored.stream()
                .map(Copies.Stored::value)
                .filter(value -> value.startsWith(clientId))
                .collect(Collectors.groupingBy(value -> value, Collectors.counting()));
        return new Table()
                .put("acknowledged", acknowledged.size())
                .put("failed", failed.get())
                .put(
                        "acknowledged_lost",
                        acknowledged.stream()
                                .filter(value -> !times.containsKey(value))
                                .count())
                .put(
                        "written_twice",
                        times.values().stream().filter(count -> count > 1).count());
    }

    @Override
    public void close() {
        client.close(Duration.ZERO);
    }

    private void send(ProducerRecord<String, String> record, boolean mayResend) {
        client.send(record, (metadata, failure) -> {
            if (failure != null) {
                failed.incrementAndGet();
                if (mayResend) {
                    send(record, false);
                }
            } else if (metadata.hasOffset()) {
                acknowledged.add(record.value());
            }
        });
    }
}
