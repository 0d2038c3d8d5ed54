package offsetlab.conformance;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.GroupIdNotFoundException;

/** A throw-away Kafka on the loopback address: one KRaft broker, or a cluster. */
final class Broker implements AutoCloseable {
    static final String WARM_UP_TOPIC = "warm-up";
    static final String OFFSETS_TOPIC = "__consumer_offsets";
    static final int OFFSETS_PARTITIONS = 50;

    /** Kafka's transaction.abort.timed.out.transaction.cleanup.interval.ms. */
    private static final long TRANSACTION_CHECK_INTERVAL = 10_000;

    private final String address;
    private final Optional<Node> single;
    private final Optional<Cluster> cluster;
    private final Admin admin;
    private long transactionCheck;

    Broker(int size, Map<String, String> settings, Children children) throws IOException {
        Map<String, String> all = new HashMap<>();
        for (String topic : List.of("offsets.topic", "transaction.state.log", "share.coordinator.state.topic")) {
            all.put(topic + ".replication.factor", "" + size);
        }
        for (String topic : List.of("transaction.state.log", "share.coordinator.state.topic")) {
            all.put(topic + ".min.isr", "1");
            all.put(topic + ".num.partitions", "1");
        }
        for (String protocol : List.of("consumer", "share")) {
            all.put("group." + protocol + ".min.session.timeout.ms", "1");
            all.put("group." + protocol + ".min.heartbeat.interval.ms", "1");
        }
        all.put("group.share.min.record.lock.duration.ms", "1000");
        all.put("log.initial.task.delay.ms", "0");
        all.putAll(settings);
        cluster = size > 1 ? Optional.of(new Cluster(size, all, children)) : Optional.empty();
        address = cluster.map(Cluster::address).orElseGet(() -> "127.0.0.1:" + Node.freePort());
        single = size > 1 ? Optional.empty() : Optional.of(combinedNode(all, children));
        // Describing a classic group takes a second request, which would otherwise wait 100 ms.
        admin = Admin.create(
                Map.of("bootstrap.servers", address, "retry.backoff.ms", "5", "retry.backoff.max.ms", "5"));
    }

    static String newClusterId() {
        return Uuid.randomUuid().toString();
    }

    Optional<Cluster> cluster() {
        return cluster;
    }

    String address() {
        return address;
    }

    Admin admin() {
        return admin;
    }

    /** Creates the internal topics, which the first group and the first transaction would otherwise wait for. */
    void warmUp() {
        cluster.ifPresent(brokers -> {
            brokers.awaitBrokers();
            NewTopic offsets = new NewTopic(OFFSETS_TOPIC, brokers.assignment(0, OFFSETS_PARTITIONS, brokers.size()));
            Futures.get(admin.createTopics(List.of(offsets.configs(Map.of("cleanup.policy", "compact"))))
                    .all());
        });
        KafkaFuture<Void> created = admin.createTopics(List.of(new NewTopic(WARM_UP_TOPIC, 1, (short) 1)))
                .all();
        Clock.await("the broker", () -> created.isDone() || hasDied());
        if (hasDied()) {
            throw new IllegalStateException("The broker did not start. See " + single.orElseThrow());
        }
        try (KafkaProducer<String, String> producer = Clients.producer(address, Map.of("transactional.id", "warm"))) {
            producer.beginTransaction();
            producer.send(new ProducerRecord<>(WARM_UP_TOPIC, ""));
            producer.commitTransaction();
        }
        Host host = Host.onThread();
        host.warmUp(this, "classic");
        host.warmUp(this, "consumer");
    }

    void forgetWarmUp() {
        Futures.get(admin.deleteConsumerGroups(Futures.get(admin.listGroups().all()).stream()
                        .map(GroupListing::groupId)
                        .filter(id -> id.startsWith(WARM_UP_TOPIC))
                        .toList())
                .all());
        Futures.get(admin.deleteTopics(List.of(WARM_UP_TOPIC)).all());
    }

    /** Learns when the broker looks for transactions that have timed out, by leaving one for it to find. */
    void findTransactionCheck() {
        Map<String, String> settings = Map.of("transactional.id", "probe", "transaction.timeout.ms", "500");
        KafkaProducer<String, String> producer = Clients.producer(address, settings);
        producer.beginTransaction();
        long offset = Futures.get(producer.send(new ProducerRecord<>(WARM_UP_TOPIC, "")))
                .offset();
        producer.close(Duration.ZERO);
        TopicPartition partition = new TopicPartition(WARM_UP_TOPIC, 0);
        Clock.await("a transaction to time out", () -> offset(partition, OffsetSpec.latest()) > offset + 1);
        transactionCheck = System.currentTimeMillis();
    }

    /** The first such check at or after a time since the epoch. The simulator counts them from time 0. */
    long nextTransactionCheck(long time) {
        return time + Math.floorMod(transactionCheck - time, TRANSACTION_CHECK_INTERVAL);
    }

    long offset(TopicPartition partition, OffsetSpec which) {
        return Futures.get(admin.listOffsets(Map.of(partition, which)).partitionResult(partition))
                .offset();
    }

    /** None where the broker knows no such group. */
    Optional<ConsumerGroupDescription> describe(String group) {
        try {
            return Optional.of(
                    Futures.get(admin.describeConsumerGroups(List.of(group)).all())
                            .get(group));
        } catch (GroupIdNotFoundException e) {
            return Optional.empty();
        }
    }

    @Override
    public void close() throws IOException {
        admin.close(Duration.ZERO);
        if (single.isPresent()) {
            single.get().close();
        } else {
            cluster.orElseThrow().close();
        }
    }

    @Override
    public String toString() {
        return "The broker at " + address;
    }

    private boolean hasDied() {
        return single.filter(node -> !node.isRunning()).isPresent();
    }

    private Node combinedNode(Map<String, String> settings, Children children) throws IOException {
        String controller = "127.0.0.1:" + Node.freePort();
        settings.put("process.roles", "broker,controller");
        settings.put("node.id", "1");
        settings.put("listeners", "PLAINTEXT://" + address + ",CONTROLLER://" + controller);
        settings.put("controller.listener.names", "CONTROLLER");
        settings.put("controller.quorum.voters", "1@" + controller);
        return new Node(settings, newClusterId(), children);
    }
}
