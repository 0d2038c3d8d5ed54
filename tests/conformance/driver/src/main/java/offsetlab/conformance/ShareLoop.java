package offsetlab.conformance;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.AcknowledgeType;
import org.apache.kafka.clients.consumer.KafkaShareConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.coordinator.group.GroupConfig;

/** The application round a real share consumer. It makes the choices that docs/model.md lists. */
final class ShareLoop {
    private static final Duration POLL = Duration.ofMillis(30);

    private final Table settings;
    private final BlockingQueue<Table> commands;
    private final Consumer<Table> events;
    private final KafkaShareConsumer<String, String> client;
    private final Work work = new Work(1);
    private Optional<Table> stop = Optional.empty();
    private boolean hasFailed;

    ShareLoop(Table settings, BlockingQueue<Table> commands, Consumer<Table> events) {
        this.settings = settings;
        this.commands = commands;
        this.events = events;
        Map<String, Object> all = new HashMap<>(settings.kafkaSettings());
        all.keySet().removeAll(GroupConfig.configNames());
        all.putAll(Map.of(
                "bootstrap.servers",
                settings.text("address"),
                "group.id",
                settings.text("group"),
                "client.id",
                settings.text("name")));
        client = new KafkaShareConsumer<>(all, new StringDeserializer(), new StringDeserializer());
    }

    void run() throws InterruptedException {
        client.subscribe(settings.texts("topics"));
        while (stop.isEmpty() && !hasFailed) {
            step();
        }
        client.close();
        events.accept(Table.message("ended"));
        stop.ifPresent(command -> events.accept(Table.message("done")));
    }

    private void step() throws InterruptedException {
        Optional<Work.Job> finished = work.takeFinished();
        if (finished.isPresent()) {
            finish(finished.get());
        } else if (!commands.isEmpty()) {
            obey(commands.remove());
        } else if (work.startNext(settings.number("processing", 100)) || work.isBusy()) {
            Optional.ofNullable(commands.poll(work.millisUntilDue(), TimeUnit.MILLISECONDS))
                    .ifPresent(this::obey);
        } else {
            client.poll(POLL).forEach(record -> work.add(new Work.Job(record, 0)));
        }
    }

    private void obey(Table command) {
        if (command.verb().equals("stop")) {
            stop = Optional.of(command);
        } else {
            work.freeze(command.number("for"));
            events.accept(Table.message("done"));
        }
    }

    private void finish(Work.Job job) {
        String response = settings.text("on_error", "skip");
        if (!Producers.fails(job.input())) {
            events.accept(job.asProcessed());
            acknowledge(job, AcknowledgeType.ACCEPT);
        } else if (response.equals("crash")) {
            events.accept(Table.message("crashing"));
            Clock.await("the kill", () -> false);
        } else if (response.equals("close")) {
            hasFailed = true;
        } else {
            acknowledge(job, response.equals("retry") ? AcknowledgeType.RELEASE : AcknowledgeType.REJECT);
        }
    }

    private void acknowledge(Work.Job job, AcknowledgeType type) {
        if (settings.has("share.acknowledgement.mode")) {
            client.acknowledge(job.input(), type);
            client.commitSync()
                    .values()
                    .forEach(error -> error.ifPresent(thrown -> events.accept(Table.message("exception")
                            .put("name", thrown.getClass().getSimpleName()))));
        }
    }
}
