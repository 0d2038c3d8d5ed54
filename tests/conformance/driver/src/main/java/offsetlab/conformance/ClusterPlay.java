package offsetlab.conformance;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;

/** The part of a play that needs several brokers: producers that wait and retry, and copies that differ. */
final class ClusterPlay implements AutoCloseable {
    private final Table plan;
    private final Cluster cluster;
    private final Topics topics;
    private final Copies copies;
    private final Map<String, Sender> senders = new LinkedHashMap<>();

    ClusterPlay(Table plan, Cluster cluster, Topics topics) {
        this.plan = plan;
        this.cluster = cluster;
        this.topics = topics;
        copies = new Copies(cluster);
        plan.tables("producer").forEach(each -> senders.put(each.text("name"), new Sender(each, cluster.address())));
    }

    /** Plays that do the same to their brokers share a cluster and a clock, and it is done once for all. */
    static List<Table> faultsOf(Table plan) {
        return plan.tables("action").stream()
                .filter(action -> action.has("broker"))
                .toList();
    }

    /** Returns whether the action was one of its own. */
    boolean carryOut(Table action) {
        switch (action.verb()) {
            case "produce" -> senders.get(action.text("producer")).produce(action);
            case "lose-ack" ->
                cluster.loseNextReplyTo(senders.get(action.text("producer")).clientId());
            case "elect-leader" -> topics.electLeaders(action);
            default -> {
                return action.has("broker");
            }
        }
        return true;
    }

    Table logs() {
        copies.refresh();
        Table report = new Table();
        partitions().forEach(partition -> report.append(partition.topic(), copies.row(partition)));
        return report;
    }

    Table producers() {
        Table report = new Table();
        senders.forEach((name, sender) -> report.put(
                name,
                sender.report(topics.partitionsOf(sender.topic()).stream()
                        .flatMap(each -> copies.log(each).stream())
                        .toList())));
        return report;
    }

    boolean hasCoordinator(String group) {
        return copies.hasCoordinator(group);
    }

    void noteKeys(Recording recording) {
        partitions()
                .forEach(partition -> recording.noteKeys(
                        partition,
                        copies.log(partition).stream().map(Copies.Stored::key).toList()));
    }

    @Override
    public void close() {
        senders.values().forEach(Sender::close);
    }

    private Stream<TopicPartition> partitions() {
        return plan.tables("topic").stream().flatMap(topic -> topics.partitionsOf(topic.text("name")).stream());
    }
}
