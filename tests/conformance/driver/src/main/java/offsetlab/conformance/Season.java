package offsetlab.conformance;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Plays many scenarios, several at a time. Those with the same broker settings share a broker. */
final class Season implements AutoCloseable {
    private static final int PLAYS_AT_ONCE = 14;
    /** Keeps them from all starting, and all acting, at the same moment. */
    private static final int STAGGER_MILLIS = 404;

    private final Children children;
    private final Map<List<Object>, Broker> brokers = new HashMap<>();

    Season(Children children) {
        this.children = children;
    }

    /** Returns the plans for which the machine could not keep time. */
    List<Table> play(List<Table> plans, Path recordings) throws IOException {
        List<Table> late = new ArrayList<>();
        List<Table> sorted = plans.stream()
                .filter(plan -> !plan.has("brokers"))
                .sorted(Comparator.comparing(plan -> -plan.number("duration")))
                .toList();
        startBrokers(sorted);
        for (int first = 0; first < sorted.size(); first += PLAYS_AT_ONCE) {
            List<Table> wave = sorted.subList(first, Math.min(first + PLAYS_AT_ONCE, sorted.size()));
            System.err.printf("Playing %d to %d of %d%n", first + 1, first + wave.size(), sorted.size());
            late.addAll(record(wave, recordings));
        }
        for (List<Table> wave : plans.stream()
                .filter(plan -> plan.has("brokers"))
                .collect(Collectors.groupingBy(Season::keyOf, LinkedHashMap::new, Collectors.toList()))
                .values()) {
            close();
            System.err.println(
                    "Playing " + wave.stream().map(plan -> plan.text("name")).toList());
            startBrokers(wave);
            late.addAll(record(wave, recordings));
        }
        return late;
    }

    @Override
    public void close() throws IOException {
        for (Broker broker : brokers.values()) {
            broker.close();
        }
        brokers.clear();
    }

    private List<Table> record(List<Table> wave, Path recordings) throws IOException {
        List<Table> late = new ArrayList<>();
        List<Optional<Recording>> results = playTogether(wave);
        for (int i = 0; i < wave.size(); i++) {
            if (results.get(i).isPresent()) {
                results.get(i).get().write(recordings);
            } else {
                late.add(wave.get(i));
            }
        }
        return late;
    }

    private void startBrokers(List<Table> plans) throws IOException {
        for (Table plan : plans) {
            if (brokerFor(plan) == null) {
                Map<String, String> settings = plan.table("broker").kafkaSettings();
                System.err.println("Starting a broker with " + settings);
                brokers.put(keyOf(plan), new Broker((int) plan.number("brokers", 1), settings, children));
            }
        }
        together(brokers.values(), Broker::warmUp);
        together(
                plans.stream()
                        .filter(Play::leavesTransactionsOpen)
                        .map(this::brokerFor)
                        .distinct()
                        .toList(),
                Broker::findTransactionCheck);
        brokers.values().forEach(broker -> GroupsTool.describe(broker, "warm-up"));
    }

    private Broker brokerFor(Table plan) {
        return brokers.get(keyOf(plan));
    }

    /** Commands list whatever is on a broker, so a plan that has any shares it with none. */
    private static List<Object> keyOf(Table plan) {
        return List.of(
                plan.table("broker").kafkaSettings(),
                plan.has("commands") ? plan.text("name") : "",
                plan.number("brokers", 1),
                ClusterPlay.faultsOf(plan));
    }

    /** All are prepared before any clock starts, since starting a process would disturb the others' timing. */
    private List<Optional<Recording>> playTogether(List<Table> wave) {
        List<Play> plays =
                wave.stream().map(plan -> new Play(plan, brokerFor(plan))).toList();
        try {
            together(plays, play -> play.prepare(children));

            long start = System.currentTimeMillis() + 500;
            Map<Play, Optional<Recording>> results = new ConcurrentHashMap<>();
            Optional<Cluster> cluster = brokerFor(wave.get(0)).cluster();
            if (cluster.isPresent()) {
                Clock clock = new Clock(start);
                CompletableFuture<Void> faults =
                        Futures.start(() -> ClusterPlay.faultsOf(wave.get(0)).forEach(action -> {
                            clock.waitFor(action.number("at"));
                            cluster.get().carryOut(action, clock);
                        }));
                together(plays, play -> results.put(play, play.run(clock)));
                faults.join();
            } else {
                together(plays, play -> results.put(play, play.run(start + plays.indexOf(play) * STAGGER_MILLIS)));
            }
            return plays.stream().map(results::get).toList();
        } finally {
            together(plays, Play::close);
        }
    }

    private static <T> void together(Collection<T> items, Consumer<T> task) {
        List<CompletableFuture<Void>> running = items.stream()
                .map(item -> Futures.start(() -> task.accept(item)).exceptionally(failure -> {
                    throw new IllegalStateException(
                            item + " failed: " + failure.getCause().getMessage(), failure);
                }))
                .toList();
        running.forEach(CompletableFuture::join);
    }
}
