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
    /** A value has one of these for each attempt at it that is to fail. */
    private static final String FAILURE = "!";
    /** A batch's header, and the record's attributes, time, offset and count of headers. */
    private static final int FIXED_BYTES = 61 + 4;

    private final String address;
    private final Map<String, Table> named = new HashMap<>();
    private final Map<String, KafkaProducer<String, String>> clients = new HashMap<>();
    private final Map<String, Host> librdkafka = new HashMap<>();
    private final Set<String> open = new HashSet<>();
    private final List<Future<RecordMetadata>> unsent = new ArrayList<>();

    Producers(Table plan, String address) {
        this.address = address;
        plan.tables("producer").forEach(producer -> named.put(producer.text("name"), producer));
    }

    static boolean fails(ConsumerRecord<String, String> record) {
        return POISON.equals(record.value())
                || (record.value() != null && record.value().startsWith(FAILURE));
    }

    static String afterFailure(ConsumerRecord<String, String> record) {
        return record.value().replaceFirst("^" + FAILURE, "");
    }

    /** Before the clock starts, for the topics that are there by then. */
    void connect(List<Table> actions, Topics topics, Children children) {
        for (Table action : actions) {
            if (action.verb().equals("produce") && sender(action).has("client")) {
                librdkafka.computeIfAbsent(action.text("producer"), name -> {
                    Host host = Host.in(children.librdkafka());
                    host.ask(sender(action)
                            .with(Table.message("connect"))
                            .put("address", address)
                            .put("topic", action.text("topic")));
                    return host;
                });
            } else if (action.verb().equals("produce") && topics.exists(action.text("topic"))) {
                clientFor(action);
            }
        }
    }

    /** A console's records wait for flush(), so that those of one moment reach the log at once. */
    void produce(Table action) {
        if (sender(action).has("client")) {
            keysOf(action)
                    .forEach(key ->
                            librdkafka.get(action.text("producer")).ask(action.with(new Table().put("key", key))));
            return;
        }
        KafkaProducer<String, String> client = clientFor(action);
        String transaction = action.text("transaction", "");
        if (!transaction.isEmpty()) {
            flush();
        }
        if (!transaction.isEmpty() && open.add(clientName(action))) {
            client.beginTransaction();
        }
        Integer partition = action.has("partition") ? action.partition().partition() : null;
        long skew = action.number("skew", sender(action).number("skew", 0));
        for (String key : keysOf(action)) {
            long time = System.currentTimeMillis() + skew;
            unsent.add(client.send(
                    new ProducerRecord<>(action.text("topic"), partition, time, key, valueOf(action, key))));
            // One bad timestamp would fail the whole of its batch.
            if (action.has("producer") || skew != 0) {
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
        clients.values().forEach(client -> client.close(Duration.ZERO));
        clients.clear();
    }

    @Override
    public void close() {
        forgetMetadata();
        librdkafka.values().forEach(Host::close);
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
            Map<String, String> settings =
                    new HashMap<>(Map.of("linger.ms", "10000", "batch.size", "100000", "retry.backoff.ms", "10"));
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

    private List<String> keysOf(Table action) {
        return action.has("keys")
                ? action.texts("keys")
                : Collections.nCopies((int) action.number("count", 1), keyOf(action));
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
        int failures = (int) action.number("fails", 0);
        return FAILURE.repeat(failures) + "x".repeat(room - 2 * ByteUtils.sizeOfVarint(room) - failures);
    }
}
