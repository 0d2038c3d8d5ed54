package offsetlab.conformance;

import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;

/** Where a consumer runs: in a process of its own if it may be killed, and otherwise on a thread. */
final class Host implements AutoCloseable {
    private final BlockingQueue<Table> answers = new LinkedBlockingQueue<>();
    private final Consumer<Table> commands;
    private final Optional<Process> process;
    private CompletableFuture<Void> life;
    private volatile Consumer<Table> listener = event -> {};
    private volatile boolean running;

    private Host(Consumer<Table> commands, Optional<Process> process) {
        this.commands = commands;
        this.process = process;
    }

    static Host onThread() {
        BlockingQueue<Table> queue = new LinkedBlockingQueue<>();
        Host host = new Host(queue::add, Optional.empty());
        host.life = Futures.start(() -> ConsumerMain.serve(queue, host::receive));
        return host;
    }

    static Host in(Process process) {
        Host host = new Host(
                new PrintWriter(process.outputWriter(StandardCharsets.UTF_8), true)::println, Optional.of(process));
        host.life = Futures.start(() -> process.inputReader(StandardCharsets.UTF_8)
                .lines()
                .map(Table::parse)
                .forEach(host::receive));
        return host;
    }

    /** Reads and commits one record, so that the first real poll does not wait for classes to load. */
    void warmUp(Broker broker, String protocol) {
        CompletableFuture<Void> processed = new CompletableFuture<>();
        String group = "warm-up-" + UUID.randomUUID();
        Table consumer = new Table()
                .put("address", broker.address())
                .put("group", group)
                .put("name", "warm-up")
                .put("topics", List.of(Broker.WARM_UP_TOPIC));
        if (protocol.equals("share")) {
            ShareGroups.configure(
                    group, Map.of("share.auto.offset.reset", "earliest", "share.heartbeat.interval.ms", "200"), broker);
            consumer.put("type", protocol);
        } else {
            consumer.put("auto.offset.reset", "earliest").put("group.protocol", protocol);
        }
        start(consumer, event -> {
            if (event.verb().equals("processed")) {
                processed.complete(null);
            }
        });
        Futures.get(CompletableFuture.anyOf(processed, life));
        ask(Table.message("stop"));
        if (protocol.equals("share")) {
            // The broker takes seconds over the first lag that it is asked for.
            ShareGroups.offsetsOf(group, broker);
        }
    }

    void start(Table consumer, Consumer<Table> events) {
        listener = events;
        running = true;
        commands.accept(consumer.with(Table.message("start")));
    }

    boolean isRunning() {
        return running;
    }

    /** Returns once the consumer has done it. */
    synchronized void ask(Table command) {
        commands.accept(command);
        Clock.await(command.toString(), () -> !answers.isEmpty() || life.isDone());
        if (answers.isEmpty()) {
            Futures.get(life);
            throw new IllegalStateException("A consumer's process died. See consumers.log");
        }
        Table answer = answers.remove();
        Refusal.unless(!answer.has("refused"), answer.text("refused", ""));
    }

    /** SIGKILL: no last commit, and no LeaveGroup. */
    void crash() {
        running = false;
        Children.kill(process.orElseThrow());
    }

    @Override
    public void close() {
        if (process.isPresent()) {
            crash();
            return;
        }
        commands.accept(Table.message("stop"));
        commands.accept(Table.message("quit"));
        Futures.get(life);
    }

    private void receive(Table event) {
        switch (event.verb()) {
            case "done" -> answers.add(event);
            case "ended" -> running = false;
            case "crashing" -> crash();
            default -> listener.accept(event);
        }
    }
}
