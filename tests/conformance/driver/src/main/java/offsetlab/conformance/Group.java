package offsetlab.conformance;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** A consumer group of a scenario: every consumer that it will ever have, and what they have processed. */
final class Group implements AutoCloseable {
    private final Table table;
    private final List<Member> members = new ArrayList<>();
    private final Map<TopicPartition, List<Table>> processed = new ConcurrentHashMap<>();
    /** How many of those were done before their topic was last deleted, and so are other records. */
    private final Map<TopicPartition, Integer> outdated = new ConcurrentHashMap<>();
    /** Every topic that it has ever subscribed to or had a bookmark on. */
    private final Set<String> followed = new CopyOnWriteArraySet<>();

    private final Set<String> patterns = new HashSet<>();
    private int added;

    Group(Table table) {
        this.table = table;
        added = (int) table.number("consumers", 1);
        followed.addAll(table.texts("topics"));
        patterns.add(table.text("pattern", ""));
    }

    /** Starts and warms every process that the actions will call for, since that takes seconds. */
    void prepare(List<Table> actions, Broker broker, Children children) {
        table.tables("bookmarks")
                .forEach(bookmark -> Futures.get(broker.admin()
                        .alterConsumerGroupOffsets(
                                name(),
                                Map.of(
                                        new TopicPartition(bookmark.text("topic", topics().get(0)), (int)
                                                bookmark.number("partition")),
                                        new OffsetAndMetadata(bookmark.number("committed"))))
                        .all()));
        if (isShare()) {
            ShareGroups.configure(name(), table.kafkaSettings(), broker);
            Host.onThread().warmUp(broker, "share");
        }
        List<String> names = table.texts("names");
        Table shared = table.with(new Table()
                .put("group", name())
                .put("address", broker.address())
                .put("topics", table.texts(table.has("subscription") ? "subscription" : "topics"))
                .put(
                        "database",
                        children.logs().resolve("database-" + UUID.randomUUID()).toString()));
        long total = added + count(actions, "add-consumer", "group", name());
        for (int ordinal = 1; ordinal <= total; ordinal++) {
            String consumer = ordinal <= names.size() ? names.get(ordinal - 1) : name() + "-" + ordinal;
            Table settings = shared.with(new Table().put("name", consumer));
            List<Host> hosts = new ArrayList<>();
            members.add(new Member(this, settings, hosts));
            boolean mayCrash = count(actions, "crash", "consumer", consumer) > 0
                    || table.text("on_error", "").equals("crash");
            long launches = 1
                    + count(actions, "start", "consumer", consumer)
                    + count(actions, "set", "consumer", consumer)
                    + count(actions, "set", "group", name());
            while (hosts.size() < launches) {
                if (usesLibrdkafka()) {
                    hosts.add(Host.in(children.librdkafka()));
                } else if (mayCrash) {
                    hosts.add(Host.in(children.java(ConsumerMain.class, "consumers")));
                    hosts.get(hosts.size() - 1)
                            .warmUp(broker, table.text("type", table.text("group.protocol", "classic")));
                } else {
                    hosts.add(Host.onThread());
                }
            }
        }
    }

    String name() {
        return table.text("name");
    }

    List<String> topics() {
        return List.copyOf(followed);
    }

    /** Takes note of an action's subscription, and of the topics that a pattern now matches. */
    void follow(Table action, Topics topics) {
        followed.addAll(action.texts("topics"));
        patterns.add(action.text("pattern", ""));
        topics.names().stream()
                .filter(topic -> patterns.stream().anyMatch(topic::matches))
                .forEach(followed::add);
    }

    void noteDeleted(TopicPartition partition) {
        outdated.put(partition, processed(partition).size());
    }

    long duplicates(TopicPartition partition) {
        // After an election, an offset may name another record, which has another epoch.
        List<List<Long>> all = processed.getOrDefault(partition, List.of()).stream()
                .map(each -> List.of(each.number("offset"), each.number("epoch", 0)))
                .toList();
        int split = outdated.getOrDefault(partition, 0);
        return all.size()
                - Set.copyOf(all.subList(0, split)).size()
                - Set.copyOf(all.subList(split, all.size())).size();
    }

    /** librdkafka has none until it has handed over a record, and a loop that retries jumps to and fro. */
    boolean hasSteadyPositions() {
        return !usesLibrdkafka() && !table.text("on_error", "").equals("retry") && !table.has("retry_delay");
    }

    private boolean usesLibrdkafka() {
        return table.has("client") || table.text("commit", "").equals("auto-timer");
    }

    List<Member> members() {
        return members;
    }

    void open() {
        if (!table.has("running") || table.flag("running")) {
            members.subList(0, (int) table.number("consumers", 1)).forEach(Member::start);
        }
    }

    void addConsumer() {
        members.get(added++).start();
    }

    /** In the order in which the handlers finished. */
    List<Long> processed(TopicPartition partition) {
        return processed.getOrDefault(partition, List.of()).stream()
                .map(each -> each.number("offset"))
                .toList();
    }

    void noteProcessed(Table event) {
        processed
                .computeIfAbsent(event.partition(), key -> new CopyOnWriteArrayList<>())
                .add(event);
    }

    boolean isShare() {
        return table.has("type");
    }

    @Override
    public void close() {
        members.forEach(Member::close);
    }

    private static long count(List<Table> actions, String verb, String key, String name) {
        return actions.stream()
                .filter(each -> each.verb().equals(verb) && each.text(key, "").equals(name))
                .count();
    }
}
