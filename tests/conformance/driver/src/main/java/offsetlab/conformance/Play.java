package offsetlab.conformance;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.common.errors.ApiException;

/** One scenario, played on a broker in real time. */
final class Play implements AutoCloseable {
    /** What an action may take: closing a consumer waits for its last fetch. */
    private static final long ACTION_MILLIS = 450;

    /** For the consumers to catch up with a command. */
    private static final long SETTLING_MILLIS = 400;

    private final Table plan;
    private final Broker broker;
    private final Topics topics;
    private final Producers producers;
    private final Optional<ClusterPlay> replication;
    private final Map<String, Group> groups = new LinkedHashMap<>();
    private final Map<String, List<String>> commands = new HashMap<>();
    private final List<CompletableFuture<Void>> moves = new ArrayList<>();
    private final Recording recording;
    private Clock clock;

    Play(Table plan, Broker broker) {
        this.plan = plan;
        this.broker = broker;
        topics = new Topics(plan.tables("topic"), broker);
        producers = new Producers(plan, broker.address());
        replication = broker.cluster().map(cluster -> new ClusterPlay(plan, cluster, topics));
        plan.tables("group").forEach(table -> groups.put(table.text("name"), new Group(table)));
        plan.tables("action").stream()
                .filter(action -> action.has("command"))
                .forEach(action -> commands.computeIfAbsent(action.text("command"), Tools::words));
        recording = new Recording(plan);
    }

    static boolean leavesTransactionsOpen(Table plan) {
        return plan.tables("action").stream()
                        .anyMatch(action -> action.text("transaction", "").equals("open"))
                || plan.tables("group").stream().anyMatch(group -> group.has("transaction.timeout.ms"));
    }

    void prepare(Children children) {
        if (replication.isEmpty()) {
            producers.connect(plan.tables("action"), topics, children);
        }
        groups.values().forEach(group -> group.prepare(plan.tables("action"), broker, children));
        report();
    }

    /** Starts no sooner than a time since the epoch. Gives nothing if the machine could not keep time. */
    Optional<Recording> run(long earliest) {
        return run(new Clock(leavesTransactionsOpen(plan) ? broker.nextTransactionCheck(earliest) : earliest));
    }

    Optional<Recording> run(Clock time) {
        clock = time;
        CompletableFuture<Void> watching = Futures.start(this::watch);
        SortedMap<Long, List<Table>> moments = new TreeMap<>(Map.of(0L, new ArrayList<>()));
        plan.tables("action").forEach(action -> moments.computeIfAbsent(action.number("at"), at -> new ArrayList<>())
                .add(action));
        moments.forEach(this::act);
        watching.join();
        moves.forEach(Futures::get);
        groups.values()
                .forEach(group -> recording.noteDescription(
                        group.name(),
                        group.isShare()
                                ? ShareGroups.describe(broker, group.name())
                                : GroupsTool.describe(broker, group.name())));
        typeCommands();
        return clock.fellBehind() ? Optional.empty() : Optional.of(recording);
    }

    @Override
    public void close() {
        groups.values().forEach(Group::close);
        producers.close();
        replication.ifPresent(ClusterPlay::close);
        topics.close();
    }

    @Override
    public String toString() {
        return "The case " + plan.text("name");
    }

    /** On a broker of the play's own, once the scene stands still. */
    private void typeCommands() {
        if (plan.has("commands")) {
            broker.forgetWarmUp();
        }
        for (Table command : plan.tables("commands")) {
            String line = command.text("line");
            recording.noteCommand(line, Tools.run(Tools.words(line), broker, command.texts("typed")));
            Clock.sleep(SETTLING_MILLIS);
        }
    }

    private void watch() {
        for (String text : plan.texts("moments")) {
            long moment = Long.parseLong(text);
            clock.waitFor(moment);
            recording.noteReport(moment, report());
            clock.noteDone(moment);
        }
        groups.values().forEach(group -> recording.noteOutcome(group, topics));
        replication.ifPresent(each -> each.noteKeys(recording));
    }

    private Table report() {
        Optional<Table> copies = replication.map(ClusterPlay::logs);
        Map<String, GroupReport> states = new LinkedHashMap<>();
        Table entries = new Table();
        groups.forEach((name, group) -> {
            if (group.isShare()) {
                entries.put(name, ShareGroups.report(group, broker, topics));
            } else if (replication.map(each -> each.hasCoordinator(name)).orElse(true)) {
                states.put(name, new GroupReport(group, broker));
            }
        });
        Table logs = copies.orElseGet(topics::report);
        states.forEach((name, state) -> entries.put(name, state.against(logs)));
        Table report = new Table().put("topics", logs).put("groups", entries);
        replication.ifPresent(each -> report.put("producers", each.producers()));
        return report;
    }

    private void act(long time, List<Table> actions) {
        clock.waitFor(time);
        // As in the simulator, the first records are there before the first consumers.
        boolean opened = time > 0;
        for (int i = 0; i < actions.size(); i++) {
            Table action = actions.get(i);
            if (!opened && !action.verb().equals("produce")) {
                groups.values().forEach(Group::open);
                opened = true;
            }
            try {
                carryOut(action);
                if (i + 1 == actions.size() || !actions.get(i + 1).verb().equals("produce")) {
                    producers.flush();
                }
            } catch (Refusal | ApiException e) {
                recording.noteRefusal(action, e.getMessage());
            }
        }
        if (!opened) {
            groups.values().forEach(Group::open);
        }
        clock.noteDone(time + ACTION_MILLIS);
    }

    private void carryOut(Table action) {
        if (replication.filter(each -> each.carryOut(action)).isPresent()) {
            return;
        }
        switch (action.verb()) {
            case "produce" -> producers.produce(action);
            case "end-transaction" -> producers.endTransaction(action);
            case "start" -> member(action).start();
            case "crash" -> member(action).running().crash();
            case "stop",
                    "freeze",
                    "poll",
                    "process",
                    "commit",
                    "seek",
                    "pause",
                    "resume",
                    "delay-reply",
                    "lose-reply" -> member(action).running().ask(action);
            case "add-consumer" -> groups.get(action.text("group")).addConsumer();
            case "reset-offsets" -> reset(action);
            case "move-bookmark" ->
                moves.add(Futures.start(() -> Clock.await("a bookmark to move", () -> move(action))));
            case "set" -> set(action);
            case "subscribe" ->
                membersOf(action).forEach(member -> {
                    member.subscribe(action);
                    member.group().follow(action, topics);
                });
            default -> administer(action);
        }
    }

    private void administer(Table action) {
        switch (action.verb()) {
            case "delete-records" -> topics.deleteRecords(action);
            case "delete-offsets" -> GroupsTool.deleteOffsets(action, broker);
            case "delete-group" -> GroupsTool.deleteGroup(action, broker);
            case "add-topic" -> {
                topics.create(action);
                groups.values().forEach(group -> group.follow(action, topics));
            }
            case "create-topic" -> topics.createAgain(action);
            case "delete-topic" -> {
                topics.delete(action.text("topic"));
                groups.values().forEach(group -> topics.partitionsOf(action.text("topic"))
                        .forEach(group::noteDeleted));
                producers.forgetMetadata();
            }
            case "add-partitions" -> {
                topics.addPartitions(action.text("topic"), (int) action.number("total"));
                producers.forgetMetadata();
            }
            default -> throw new IllegalArgumentException("The driver cannot play " + action.verb());
        }
    }

    private void reset(Table action) {
        GroupsTool.reset(commands.get(action.text("command")), broker, clock);
        groups.get(action.text("group")).follow(new Table().put("topics", List.of(action.text("topic"))), topics);
    }

    /** The tool moves an empty group's bookmark. Otherwise the owner does, once there is one. */
    private boolean move(Table action) {
        if (broker.describe(action.text("group"))
                .map(group -> group.members().isEmpty())
                .orElse(true)) {
            reset(action);
            return true;
        }
        return groups.get(action.text("group")).members().stream().anyMatch(member -> {
            try {
                member.running().ask(action);
                return true;
            } catch (Refusal notTheOwner) {
                return false;
            }
        });
    }

    private void set(Table action) {
        if (action.has("topic")) {
            topics.configure(action.text("topic"), action.kafkaSettings());
            return;
        }
        if (action.has("producer")) {
            throw new IllegalArgumentException("The driver cannot change a producer's settings");
        }
        Table changes = new Table(action.node().deepCopy().without(List.of("at", "after", "do", "group", "consumer")));
        membersOf(action).stream()
                .filter(member -> member.configure(changes))
                .toList()
                .forEach(Member::start);
    }

    private List<Member> membersOf(Table action) {
        return action.has("group") ? groups.get(action.text("group")).members() : List.of(member(action));
    }

    private Member member(Table action) {
        return groups.values().stream()
                .flatMap(group -> group.members().stream())
                .filter(member -> member.name().equals(action.text("consumer")))
                .findAny()
                .orElseThrow();
    }
}
