package offsetlab.conformance;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.RetriableCommitFailedException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/**
 * An application's calls of commitAsync. Each really reaches the broker. It is here that a reply is held back or lost,
 * since a real connection answers in order and would hold up every later reply too.
 */
final class AsyncCommits {
    private record Failure(long due, Map<TopicPartition, OffsetAndMetadata> offsets) {}

    private final KafkaConsumer<String, String> client;
    private final Consumer<KafkaException> onFailure;
    private final boolean retries;
    private final long timeout;
    private final Deque<Failure> failures = new ArrayDeque<>();
    private long nextDelay;

    AsyncCommits(KafkaConsumer<String, String> client, Table settings, Consumer<KafkaException> onFailure) {
        this.client = client;
        this.onFailure = onFailure;
        retries = settings.text("commit", "").equals("async-retry");
        timeout = settings.number("request.timeout.ms", 30_000);
    }

    void delayNextReply(long millis) {
        nextDelay = millis;
    }

    void send(Map<TopicPartition, OffsetAndMetadata> offsets) {
        if (nextDelay >= timeout) {
            failures.add(new Failure(System.currentTimeMillis() + timeout, offsets));
        }
        nextDelay = 0;
        client.commitAsync(offsets, (stored, exception) -> {
            if (exception instanceof KafkaException failure) {
                onFailure.accept(failure);
            }
        });
    }

    void callBack() {
        while (!failures.isEmpty() && failures.element().due() <= System.currentTimeMillis()) {
            Failure failure = failures.remove();
            onFailure.accept(new RetriableCommitFailedException("no reply"));
            if (retries) {
                send(failure.offsets());
            }
        }
    }
}
