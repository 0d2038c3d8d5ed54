package offsetlab.conformance;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/** The records that are polled and not yet processed. A handler only lets time pass, so it needs no thread. */
final class Work {
    record Job(ConsumerRecord<String, String> input, long batch) {
        TopicPartition partition() {
            return new TopicPartition(input.topic(), input.partition());
        }

        Table asProcessed() {
            return Table.message("processed")
                    .with(Table.of(partition()))
                    .put("offset", offset())
                    .put("epoch", input.leaderEpoch().orElse(0));
        }

        long offset() {
            return input.offset();
        }
    }

    private final long hands;
    private final Deque<Job> waiting = new ArrayDeque<>();
    private final Map<Job, Long> doneAt = new LinkedHashMap<>();
    private long thawAt;

    Work(long hands) {
        this.hands = hands;
    }

    void add(Job job) {
        waiting.add(job);
    }

    int countWaiting() {
        return waiting.size();
    }

    boolean startNext(long millis) {
        if (isFrozen() || waiting.isEmpty() || doneAt.size() == hands) {
            return false;
        }
        doneAt.put(waiting.remove(), System.currentTimeMillis() + millis);
        return true;
    }

    Optional<Job> takeFinished() {
        long now = System.currentTimeMillis();
        Optional<Job> job =
                doneAt.keySet().stream().filter(each -> doneAt.get(each) <= now).findFirst();
        job.ifPresent(doneAt::remove);
        return job;
    }

    Optional<Job> takeNext() {
        return Optional.ofNullable(waiting.poll());
    }

    void freeze(long millis) {
        thawAt = System.currentTimeMillis() + millis;
        doneAt.replaceAll((job, time) -> time + millis);
    }

    boolean isFrozen() {
        return System.currentTimeMillis() < thawAt;
    }

    boolean isBusy() {
        return isFrozen() || !doneAt.isEmpty();
    }

    long millisUntilDue() {
        return doneAt.values().stream().min(Long::compare).orElse(thawAt) - System.currentTimeMillis();
    }

    /** Leaves what is in hand. */
    void drop(TopicPartition partition) {
        waiting.removeIf(job -> job.partition().equals(partition));
    }

    Map<TopicPartition, Long> firstWaiting() {
        return firstOf(waiting.stream());
    }

    Map<TopicPartition, Long> firstUnfinished() {
        return firstOf(all());
    }

    boolean holdsUpTo(long batch) {
        return all().anyMatch(job -> job.batch() <= batch);
    }

    private Stream<Job> all() {
        return Stream.concat(doneAt.keySet().stream(), waiting.stream());
    }

    private static Map<TopicPartition, Long> firstOf(Stream<Job> jobs) {
        return jobs.collect(Collectors.toMap(Job::partition, Job::offset, Math::min));
    }
}
