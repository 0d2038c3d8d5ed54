package offsetlab.conformance;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import kafka.server.KafkaConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.storage.internals.log.LogConfig;

/** Records what Kafka's own classes make of settings: which they refuse, and what a topic takes from its broker. */
final class Verdicts {
    private static final String CONSUMER_PROTOCOL = "group.protocol=consumer ";
    private static final List<String> CONSUMERS = List.of(
            CONSUMER_PROTOCOL + "session.timeout.ms=10000",
            CONSUMER_PROTOCOL + "session.timeout.ms=45000",
            CONSUMER_PROTOCOL + "heartbeat.interval.ms=1000",
            CONSUMER_PROTOCOL + "heartbeat.interval.ms=3000",
            CONSUMER_PROTOCOL + "partition.assignment.strategy=org.apache.kafka.clients.consumer.RangeAssignor",
            CONSUMER_PROTOCOL + "group.remote.assignor=range",
            CONSUMER_PROTOCOL + "group.instance.id=till-7 max.poll.interval.ms=1000",
            "group.protocol=classic session.timeout.ms=10000 heartbeat.interval.ms=1000",
            "group.protocol=classic group.remote.assignor=range",
            "group.remote.assignor=uniform",
            "group.instance.id=till/7");
    private static final List<String> PRODUCERS = List.of(
            "acks=1",
            "acks=0",
            "acks=-1",
            "retries=0",
            "acks=1 enable.idempotence=true",
            "retries=0 enable.idempotence=true",
            "acks=1 enable.idempotence=false",
            "acks=2",
            "max.in.flight.requests.per.connection=6",
            "max.in.flight.requests.per.connection=6 acks=1",
            "max.in.flight.requests.per.connection=6 enable.idempotence=false");
    private static final List<String> BROKERS = List.of(
            "log.retention.ms=5000 log.retention.minutes=2 log.retention.hours=3",
            "log.retention.minutes=2 log.retention.hours=3",
            "log.retention.hours=3",
            "log.retention.ms=-1 log.retention.hours=3",
            "log.retention.ms=-5",
            "log.retention.minutes=-5 log.retention.hours=3",
            "log.retention.hours=-7",
            "log.retention.ms=5000 log.retention.hours=-1",
            "log.retention.ms=0",
            "log.retention.hours=0",
            "log.retention.bytes=2000",
            "log.retention.bytes=-1",
            "log.roll.ms=5000 log.roll.hours=2",
            "log.roll.hours=2",
            "log.roll.ms=-1",
            "log.roll.hours=0",
            "log.segment.bytes=1048576",
            "log.segment.bytes=-1",
            "log.cleanup.policy=compact",
            "log.cleanup.policy=compact,delete",
            "num.partitions=4",
            "num.partitions=0");
    private static final List<String> INHERITED =
            List.of("retention.ms", "retention.bytes", "segment.ms", "segment.bytes", "cleanup.policy");

    private Verdicts() {}

    static void addTo(Table recording) {
        CONSUMERS.forEach(settings -> recording.append("consumers", ofConsumer(parse(settings))));
        PRODUCERS.forEach(settings -> recording.append("producers", ofProducer(parse(settings))));
        BROKERS.forEach(settings -> recording.append("brokers", ofBroker(parse(settings))));
    }

    private static Table ofConsumer(Map<String, String> settings) {
        Table verdict = new Table().put("settings", settings);
        Map<String, Object> all = new HashMap<>(settings);
        all.put("bootstrap.servers", "127.0.0.1:9092");
        all.put("key.deserializer", StringDeserializer.class);
        all.put("value.deserializer", StringDeserializer.class);
        try {
            new ConsumerConfig(all);
            return verdict;
        } catch (KafkaException e) {
            return verdict.put("refused", e.getMessage());
        }
    }

    private static Table ofProducer(Map<String, String> settings) {
        Table verdict = new Table().put("settings", settings);
        Map<String, Object> all = new HashMap<>(settings);
        all.put("bootstrap.servers", "127.0.0.1:9092");
        all.put("key.serializer", StringSerializer.class);
        all.put("value.serializer", StringSerializer.class);
        try {
            return verdict.put("idempotent", new ProducerConfig(all).getBoolean("enable.idempotence"));
        } catch (KafkaException e) {
            return verdict.put("refused", e.getMessage());
        }
    }

    private static Table ofBroker(Map<String, String> settings) {
        Table verdict = new Table().put("settings", settings);
        Properties all = new Properties();
        all.putAll(parse("process.roles=broker node.id=1 controller.listener.names=CONTROLLER"
                + " controller.quorum.voters=2@127.0.0.1:9093"));
        all.putAll(settings);
        try {
            KafkaConfig broker = KafkaConfig.fromProps(all, false);
            Map<String, ?> values = new LogConfig(broker.extractLogConfigMap()).values();
            Table topic = new Table().put("partitions", String.valueOf(broker.numPartitions()));
            INHERITED.forEach(name -> topic.put(
                    name,
                    ConfigDef.convertToString(
                            values.get(name), LogConfig.configKeys().get(name).type)));
            return verdict.put("topic", topic);
        } catch (KafkaException | IllegalArgumentException e) {
            return verdict.put("refused", e.getMessage());
        }
    }

    private static Map<String, String> parse(String settings) {
        Map<String, String> parsed = new TreeMap<>();
        for (String each : settings.split(" ")) {
            String[] parts = each.split("=");
            parsed.put(parts[0], parts[1]);
        }
        return parsed;
    }
}
