package offsetlab.conformance;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/** Writes a record to a consumer's output topic for each one that it processes, in a transaction if it is told to. */
final class Output implements AutoCloseable {
    private final Table consumer;
    private final boolean transactional;
    /** The first offset that the open transaction has processed on each partition. */
    private final Map<TopicPartition, Long> start = new HashMap<>();

    private Optional<KafkaProducer<String, String>> producer = Optional.empty();

    Output(Table consumer) {
        this.consumer = consumer;
        transactional = consumer.text("commit", "").equals("transactional");
        if (transactional
                || Stream.of("output", "retry_topics", "dead_letter_topic").anyMatch(consumer::has)) {
            connect();
        }
    }

    void write(Work.Job job) {
        if (transactional && start.isEmpty()) {
            producer.orElseThrow().beginTransaction();
        }
        start.putIfAbsent(job.partition(), job.offset());
        if (consumer.has("output")) {
            var record = new ProducerRecord<>(
                    consumer.text("output"), job.input().key(), job.input().value());
            Futures.get(producer.orElseThrow().send(record));
        }
    }

    /** Sends a record that has failed to the next retry or dead-letter topic, if there is one. */
    boolean forward(Work.Job job) {
        List<String> stages = new ArrayList<>(consumer.texts("retry_topics"));
        if (consumer.has("dead_letter_topic")) {
            stages.add(consumer.text("dead_letter_topic"));
        }
        int next = stages.indexOf(job.input().topic()) + 1;
        if (next < stages.size()) {
            var record = new ProducerRecord<>(stages.get(next), job.input().key(), Producers.afterFailure(job.input()));
            Futures.get(producer.orElseThrow().send(record));
        }
        return next < stages.size();
    }

    void commit(Map<TopicPartition, OffsetAndMetadata> offsets, ConsumerGroupMetadata member) {
        if (start.isEmpty()) {
            producer.orElseThrow().beginTransaction();
        }
        producer.orElseThrow().sendOffsetsToTransaction(offsets, member);
        producer.orElseThrow().commitTransaction();
        start.clear();
    }

    /** Returns where to read from again. A new producer ends the transaction even if the old one is fenced. */
    Map<TopicPartition, Long> abort() {
        Map<TopicPartition, Long> from = Map.copyOf(start);
        start.clear();
        producer.orElseThrow().close(Duration.ZERO);
        connect();
        return from;
    }

    @Override
    public void close() {
        if (transactional && !start.isEmpty()) {
            abort();
        }
        producer.ifPresent(KafkaProducer::close);
    }

    private void connect() {
        Map<String, String> settings = consumer.kafkaSettings();
        settings.keySet().retainAll(Set.of("transaction.timeout.ms"));
        if (transactional) {
            settings.put("transactional.id", consumer.text("name"));
        }
        producer = Optional.of(Clients.producer(consumer.text("address"), settings));
    }
}
