package offsetlab.conformance;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.common.TopicPartition;

/** A consumer group of a scenario: every consumer that it will ever have, and what they have processed. */
final class Group implements AutoCloseable {
    private final Table table;
    private final List<Member> members = new ArrayList<>();
    private final Map<TopicPartition, List<Long>> processed = new ConcurrentHashMap<>();
    private int added;

    Group(Table table) {
        this.table = table;
        added = (int) table.number("consumers", 1);
    }

    /** Starts and warms every process that the actions will call for, since that takes seconds. */
    void prepare(List<Table> actions, Broker broker, Children children) {
        long total = added + count(actions, "add-consumer", "group", name());
        for (int ordinal = 1; ordinal <= total; ordinal++) {
            String consumer = name() + "-" + ordinal;
            Table settings = table.with(
                    new Table().put("group", name()).put("name", consumer).put("address", broker.address()));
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
                    hosts.get(hosts.size() - 1).warmUp(broker.address(), table.text("group.protocol", "classic"));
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
        return table.texts("topics");
    }

    /** librdkafka has none until it has handed over a record, and a loop that retries jumps to and fro. */
    boolean hasSteadyPositions() {
        return !usesLibrdkafka() && !table.text("on_error", "").equals("retry");
    }

    private boolean usesLibrdkafka() {
        return table.text("commit", "").equals("auto-timer");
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
        return processed.computeIfAbsent(partition, key -> new CopyOnWriteArrayList<>());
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
