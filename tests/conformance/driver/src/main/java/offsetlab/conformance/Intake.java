package offsetlab.conformance;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** What an application asks its consumer to read: its subscription or assignment, and what it has paused. */
final class Intake {
    private final KafkaConsumer<String, String> client;
    private final ConsumerRebalanceListener listener;
    /** Apart from the pauses with which a loop waits for a poll by hand, or for its workers. */
    private final Set<TopicPartition> paused = new HashSet<>();

    private final Map<TopicPartition, Long> resumeAt = new HashMap<>();
    private boolean isShut;

    Intake(KafkaConsumer<String, String> client, ConsumerRebalanceListener listener) {
        this.client = client;
        this.listener = listener;
    }

    void subscribe(Table settings) {
        String assign = settings.text("assign", "no");
        if (!assign.equals("no")) {
            List<TopicPartition> mine = settings.texts("topics").stream()
                    .flatMap(topic -> client.partitionsFor(topic).stream())
                    .map(each -> new TopicPartition(each.topic(), each.partition()))
                    .filter(each ->
                            assign.equals("all") || List.of(assign.split(",")).contains("" + each.partition()))
                    .toList();
            client.assign(mine);
            listener.onPartitionsAssigned(mine);
        } else if (settings.text("pattern", "").isEmpty()) {
            client.subscribe(settings.texts("topics"), listener);
        } else {
            client.subscribe(Pattern.compile(settings.text("pattern")), listener);
        }
    }

    void setPaused(Table command) {
        List<TopicPartition> partitions = client.assignment().stream()
                .filter(each -> each.topic().equals(command.text("topic"))
                        && each.partition() == command.number("partition", each.partition()))
                .toList();
        Refusal.unless(!partitions.isEmpty(), "not assigned");
        if (command.verb().equals("pause")) {
            paused.addAll(partitions);
            client.pause(partitions);
        } else {
            partitions.forEach(this::resume);
        }
    }

    void pauseUntil(TopicPartition partition, long time) {
        paused.add(partition);
        resumeAt.put(partition, time);
        client.pause(List.of(partition));
    }

    void resumeWhatIsDue() {
        resumeAt.keySet().stream()
                .filter(each -> resumeAt.get(each) <= System.currentTimeMillis())
                .toList()
                .forEach(this::resume);
    }

    void forget(Collection<TopicPartition> partitions) {
        paused.removeAll(partitions);
        resumeAt.keySet().removeAll(partitions);
    }

    /** Pauses everything, or resumes all that is paused for no other reason. */
    void setShut(boolean shut) {
        if (shut) {
            client.pause(client.assignment());
        } else if (isShut) {
            client.resume(client.assignment().stream()
                    .filter(each -> !paused.contains(each))
                    .toList());
        }
        isShut = shut;
    }

    private void resume(TopicPartition partition) {
        forget(List.of(partition));
        if (!isShut) {
            client.resume(List.of(partition));
        }
    }
}
