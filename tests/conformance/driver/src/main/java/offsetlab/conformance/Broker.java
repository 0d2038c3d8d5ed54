package offsetlab.conformance;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.utils.Utils;

/** A throw-away KRaft broker on the loopback address. */
final class Broker implements AutoCloseable {
    static final String WARM_UP_TOPIC = "warm-up";

    /** Kafka's transaction.abort.timed.out.transaction.cleanup.interval.ms. */
    private static final long TRANSACTION_CHECK_INTERVAL = 10_000;

    private final Path directory;
    private final String address = "127.0.0.1:" + freePort();
    private final Process process;
    private final Admin admin;
    private long transactionCheck;

    Broker(Map<String, String> settings, Children children) throws IOException {
        directory = Files.createTempDirectory(children.logs(), "broker");
        String controller = Stream.generate(() -> "127.0.0.1:" + freePort())
                .filter(each -> !each.equals(address))
                .findFirst()
                .orElseThrow();
        Properties properties = new Properties();
        properties.put("process.roles", "broker,controller");
        properties.put("node.id", "1");
        properties.put("listeners", "PLAINTEXT://" + address + ",CONTROLLER://" + controller);
        properties.put("controller.listener.names", "CONTROLLER");
        properties.put("controller.quorum.voters", "1@" + controller);
        properties.put("log.dirs", directory.resolve("data").toString());
        properties.put("offsets.topic.replication.factor", "1");
        properties.put("transaction.state.log.replication.factor", "1");
        properties.put("transaction.state.log.min.isr", "1");
        properties.put("transaction.state.log.num.partitions", "1");
        properties.put("log.initial.task.delay.ms", "0");
        properties.put("group.consumer.min.session.timeout.ms", "1");
        properties.put("group.consumer.min.heartbeat.interval.ms", "1");
        properties.putAll(settings);
        Path file = directory.resolve("server.properties");
        try (Writer writer = Files.newBufferedWriter(file)) {
            properties.store(writer, null);
        }
        process = children.java(BrokerMain.class, directory.getFileName().toString(), file.toString());
        // Describing a classic group takes a second request, which would otherwise wait 100 ms.
        admin = Admin.create(
                Map.of("bootstrap.servers", address, "retry.backoff.ms", "5", "retry.backoff.max.ms", "5"));
    }

    String address() {
        return address;
    }

    Admin admin() {
        return admin;
    }

    /** Creates the internal topics, which the first group and the first transaction would otherwise wait for. */
    void warmUp() {
        KafkaFuture<Void> created = admin.createTopics(List.of(new NewTopic(WARM_UP_TOPIC, 1, (short) 1)))
                .all();
        Clock.await("the broker", () -> created.isDone() || !process.isAlive());
        if (!process.isAlive()) {
            throw new IllegalStateException("The broker did not start. See " + directory + ".log");
        }
        try (KafkaProducer<String, String> producer = Clients.producer(address, Map.of("transactional.id", "warm"))) {
            producer.beginTransaction();
            producer.send(new ProducerRecord<>(WARM_UP_TOPIC, ""));
            producer.commitTransaction();
        }
        Host host = Host.onThread();
        host.warmUp(address, "classic");
        host.warmUp(address, "consumer");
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
        Children.kill(process);
        Utils.delete(directory.toFile());
    }

    @Override
    public String toString() {
        return "The broker at " + address;
    }

    private static int freePort() {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
