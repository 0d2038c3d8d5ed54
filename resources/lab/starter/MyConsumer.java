import java.time.Duration;
import java.util.List;
import java.util.Properties;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;

/** Reads the shop's orders. Run it with: mvn -q compile exec:java */
public final class MyConsumer {
    private MyConsumer() {}

    public static void main(String[] args) throws InterruptedException {
        var props = new Properties();
        props.put("bootstrap.servers", "127.0.0.1:9092");
        props.put("group.id", "my-group");
        props.put("client.id", "my-java");
        props.put("auto.offset.reset", "earliest");
        props.put("enable.auto.commit", "false");
        props.put("session.timeout.ms", "10000");
        props.put("max.poll.records", "3");
        try (var consumer = new KafkaConsumer<>(props, new StringDeserializer(), new StringDeserializer())) {
            consumer.subscribe(List.of("orders"));
            while (true) {
                for (var record : consumer.poll(Duration.ofSeconds(1))) {
                    System.out.printf(
                            "P%d offset %d: %s %s%n",
                            record.partition(), record.offset(), record.key(), record.value());
                    Thread.sleep(200); // The work.
                }
                consumer.commitAsync();
            }
        }
    }
}
