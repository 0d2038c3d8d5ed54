package offsetlab.conformance;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ExecutorService;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/** What the Code tab's listings take for granted: the clients, and the methods that are the application's own. */
abstract class Application {
    protected KafkaConsumer<String, String> consumer;
    protected KafkaProducer<String, String> producer;
    protected Duration timeout;
    protected ExecutorService workers;
    protected Queue<ConsumerRecord<String, String>> held;
    protected Database database;
    protected org.slf4j.Logger log;

    interface Database {
        boolean isNew(ConsumerRecord<String, String> record);
    }

    abstract void handle(ConsumerRecord<String, String> record);

    abstract ProducerRecord<String, String> transform(ConsumerRecord<String, String> record, String topic);

    abstract Map<TopicPartition, OffsetAndMetadata> processedUpTo(Collection<TopicPartition> partitions);

    abstract List<Map<TopicPartition, OffsetAndMetadata>> finishedBatches();

    abstract void commit(ConsumerRecord<String, String> record, long offset);

    abstract Map<TopicPartition, OffsetAndMetadata> positions();

    // A consumer is not thread-safe, so workers leave these calls for the thread that polls.
    abstract void commitLater(ConsumerRecord<String, String> record, long offset);

    abstract void seekLater(TopicPartition partition, long offset);

    abstract void closeLater();

    abstract void runQueuedCalls(KafkaConsumer<String, String> client);
}
