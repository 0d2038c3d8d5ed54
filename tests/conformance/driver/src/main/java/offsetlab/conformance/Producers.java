package offsetlab.conformance;

import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.clients.producer.RoundRobinPartitioner;
import org.apache.kafka.common.utils.internals.ByteUtils;

/** Writes a scenario's records, with Kafka's own partitioners. */
final class Producers implements AutoCloseable {
    private static final String POISON = "poison";
    /** A batch's header, and the record's attributes, time, offset and count of headers. */
    private static final int FIXED_BYTES = 61 + 4;

    private final String address;
    private final Map<String, Table> named = new HashMap<>();
    private final Map<String, KafkaProducer<String, String>> clients = new HashMap<>();
    private final Set<String> open = new HashSet<>();
    private final List<Future<RecordMetadata>> unsent = new ArrayList<>();

    /** Connects every client before the clock starts. */
    Producers(Table plan, String address) {
        this.address = address;
        plan.tables("producer").forEach(producer -> named.put(producer.text("name"), producer));
        plan.tables("action").stream()
                .filter(action -> action.verb().equals("produce"))
                .forEach(this::clientFor);
    }

    static boolean isPoison(ConsumerRecord<String, String> record) {
        return POISON.equals(record.value());
    }

    /** A console's records wait for flush(), so that those of one moment reach the log at once. */
    void produce(Table action) {
        KafkaProducer<String, String> client = clientFor(action);
        String transaction = action.text("transaction", "");
        if (!transaction.isEmpty()) {
            flush();
        }
        if (!transaction.isEmpty() && open.add(clientName(action))) {
            client.beginTransaction();
        }
        List<String> keys = action.has("keys")
                ? action.texts("keys")
                : Collections.nCopies((int) action.number("count", 1), keyOf(action));
        Integer partition = action.has("partition") ? action.partition().partition() : null;
        for (String key : keys) {
            unsent.add(client.send(new ProducerRecord<>(action.text("topic"), partition, key, valueOf(action, key))));
            if (action.has("producer")) {
                flush();
            }
        }
        if (!transaction.isEmpty()) {
            flush();
            end(clientName(action), transaction);
        }
    }

    void endTransaction(Table action) {
        String name = clientName(action.with(new Table().put("transaction", "open")));
        Refusal.unless(open.contains(name), "no open transaction");
        end(name, action.text("transaction"));
    }

    void flush() {
        clients.values().forEach(KafkaProducer::flush);
        List<Future<RecordMetadata>> sent = List.copyOf(unsent);
        unsent.clear();
        sent.forEach(Futures::get);
    }

    /** A producer would keep its old count of partitions for five minutes. */
    void forgetMetadata() {
        close();
        clients.clear();
    }

    @Override
    public void close() {
        clients.values().forEach(client -> client.close(Duration.ZERO));
    }

    private void end(String name, String how) {
        if (how.equals("commit")) {
            clients.get(name).commitTransaction();
        } else if (how.equals("abort")) {
            clients.get(name).abortTransaction();
        } else {
            return;
        }
        open.remove(name);
    }

    /** A transaction that ends at once has a producer of its own, so that it can finish behind one that stays open. */
    private static String clientName(Table action) {
        if (action.has("transaction")) {
            return action.text("topic") + (action.text("transaction").equals("open") ? " open" : " closed");
        }
        return action.text("topic") + " from " + action.text("producer", "the console");
    }

    private KafkaProducer<String, String> clientFor(Table action) {
        return clients.computeIfAbsent(clientName(action), name -> {
            Map<String, String> settings = new HashMap<>(Map.of("linger.ms", "10000", "batch.size", "100000"));
            if (action.has("transaction")) {
                settings.put("transactional.id", name);
            }
            if (sender(action).has("partitioner")) {
                settings.put("partitioner.class", RoundRobinPartitioner.class.getName());
            }
            settings.put("partitioner.ignore.keys", sender(action).text("partitioner.ignore.keys", "false"));
            KafkaProducer<String, String> client = Clients.producer(address, settings);
            client.partitionsFor(action.text("topic"));
            return client;
        });
    }

    private Table sender(Table action) {
        return named.getOrDefault(action.text("producer", ""), new Table());
    }

    private String keyOf(Table action) {
        List<String> keys = sender(action).texts("keys");
        if (keys.size() > 1) {
            throw new IllegalArgumentException("A producer's random draw of keys cannot be played");
        }
        return action.text("key", keys.isEmpty() ? null : keys.get(0));
    }

    /** The value is padded so that a batch of this one record takes the producer's size on disk. */
    private String valueOf(Table action, String key) {
        if (action.flag("tombstone") || action.flag("poison")) {
            return action.flag("poison") ? POISON : null;
        }
        int keyBytes = key == null ? 0 : key.getBytes(StandardCharsets.UTF_8).length;
        int room = (int) sender(action).number("size", 100) - FIXED_BYTES - keyBytes - ByteUtils.sizeOfVarint(keyBytes);
        // The record and its value each begin with their length.
        return "x".repeat(room - 2 * ByteUtils.sizeOfVarint(room));
    }
}
