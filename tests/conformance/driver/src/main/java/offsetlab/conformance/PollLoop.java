package offsetlab.conformance;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.TimeoutException;

/** The application round a real consumer. It makes the choices that docs/model.md lists, and Kafka does the rest. */
final class PollLoop implements ConsumerRebalanceListener {
    /** Short, since commands wait while it polls. */
    private static final Duration POLL = Duration.ofMillis(30);
    /** Long enough for a reset and two fetches. */
    private static final Duration POLL_BY_HAND = Duration.ofMillis(400);

    private record OwedCommit(long batch, Map<TopicPartition, Long> positions) {}

    private final BlockingQueue<Table> commands;
    private final Consumer<Table> events;
    private final KafkaConsumer<String, String> client;
    private final Output output;
    private final Intake intake;
    private final Database database;
    private final AsyncCommits asyncCommits;
    private final String mode;
    private final boolean hasWorkers;
    private final Work work;
    private final Deque<OwedCommit> owed = new ArrayDeque<>();
    private final Map<TopicPartition, Long> moves = new HashMap<>();
    private Table settings;
    private long batches;
    private Table lastStanding = new Table();
    private Optional<Table> stop = Optional.empty();
    private Optional<Work.Job> failed = Optional.empty();

    PollLoop(Table settings, BlockingQueue<Table> commands, Consumer<Table> events) {
        this.settings = settings;
        this.commands = commands;
        this.events = events;
        mode = settings.text("commit", "auto");
        hasWorkers = settings.number("workers", 0) > 0;
        work = new Work(Math.max(settings.number("workers", 0), 1));
        client = Clients.member(settings);
        output = new Output(settings);
        intake = new Intake(client, this);
        database = new Database(settings);
        asyncCommits = new AsyncCommits(client, settings, this::tell);
    }

    void run() throws InterruptedException {
        intake.subscribe(settings);
        try {
            while (stop.isEmpty() && failed.isEmpty()) {
                step();
            }
        } catch (KafkaException e) {
            tell(e);
        }
        output.close();
        String how = stop.filter(command -> command.flag("leave")).isPresent()
                ? "leave-group"
                : settings.text("on_close", "default");
        try {
            client.close(CloseOptions.groupMembershipOperation(CloseOptions.GroupMembershipOperation.valueOf(
                    how.replace('-', '_').toUpperCase(Locale.ROOT))));
        } catch (KafkaException e) {
            tell(e);
        }
        events.accept(Table.message("ended"));
        stop.ifPresent(command -> events.accept(Table.message("done")));
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        partitions.forEach(each -> database.offsetOf(each).ifPresent(offset -> client.seek(each, offset)));
        if (mode.equals("by-hand")) {
            intake.setShut(true);
        }
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        if (settings.flag("commit_on_revoke")) {
            Map<TopicPartition, Long> processed = positions();
            processed.putAll(work.firstUnfinished());
            failed.ifPresent(job -> processed.put(job.partition(), job.offset()));
            processed.keySet().retainAll(partitions);
            tryTo(() -> client.commitSync(toCommit(processed)));
        }
        onPartitionsLost(partitions);
    }

    @Override
    public void onPartitionsLost(Collection<TopicPartition> partitions) {
        if (settings.flag("commit_on_revoke") || mode.equals("by-hand")) {
            partitions.forEach(work::drop);
        }
        intake.forget(partitions);
        owed.forEach(commit -> commit.positions().keySet().removeAll(partitions));
    }

    private void step() throws InterruptedException {
        Optional<Work.Job> finished = work.takeFinished();
        if (finished.isPresent()) {
            finish(finished.get());
        } else if (!commands.isEmpty()) {
            obey(commands.remove());
        } else if (!moves.isEmpty() && !work.isBusy()) {
            applyMoves();
        } else if (!mode.equals("by-hand") && moves.isEmpty() && work.startNext(settings.number("processing", 100))) {
            return;
        } else if (work.isBusy() && !hasWorkers) {
            Optional.ofNullable(commands.poll(work.millisUntilDue(), TimeUnit.MILLISECONDS))
                    .ifPresent(this::obey);
        } else if (!owed.isEmpty() && !work.holdsUpTo(owed.element().batch())) {
            commitBatch(owed.remove());
        } else {
            pollOnItsOwn();
        }
    }

    private void obey(Table command) {
        if (command.verb().equals("stop")) {
            stop = Optional.of(command);
            return;
        }
        Table answer = Table.message("done");
        try {
            switch (command.verb()) {
                case "configure" -> settings = settings.with(command);
                case "freeze" -> freeze(command.number("for"));
                case "seek" -> seek(assigned(command.partition()), command.number("offset"));
                case "move-bookmark" -> moves.put(assigned(command.partition()), command.number("offset"));
                case "poll" -> pollByHand();
                case "process" -> processByHand(command.number("count", 1));
                case "commit" -> tryTo(client::commitSync);
                default -> obeyAsClient(command);
            }
        } catch (Refusal e) {
            answer.put("refused", e.getMessage());
        } finally {
            events.accept(answer);
        }
    }

    private void obeyAsClient(Table command) {
        switch (command.verb()) {
            case "pause", "resume" -> intake.setPaused(command);
            case "subscribe" -> intake.subscribe(settings.with(command));
            case "delay-reply", "lose-reply" -> asyncCommits.delayNextReply(command.number("for", Long.MAX_VALUE));
            default -> throw new IllegalArgumentException(command.toString());
        }
    }

    private void pollOnItsOwn() {
        asyncCommits.callBack();
        intake.resumeWhatIsDue();
        if (settings.has("pause_above")) {
            intake.setShut(work.countWaiting() >= settings.number("pause_above"));
        }
        poll(POLL);
    }

    private void freeze(long millis) {
        work.freeze(millis);
        lastStanding = lastStanding.with(Table.message("standing").put("hangs", true));
        events.accept(lastStanding);
    }

    private TopicPartition assigned(TopicPartition partition) {
        Refusal.unless(client.assignment().contains(partition), "not assigned");
        return partition;
    }

    private void pollByHand() {
        intake.setShut(false);
        poll(POLL_BY_HAND);
        // Under the consumer protocol it is a background thread that fetches ahead, and the pause would race with it.
        Clock.sleep(POLL.toMillis());
        intake.setShut(true);
    }

    private void processByHand(long count) {
        Refusal.unless(!work.firstWaiting().isEmpty(), "nothing held");
        Stream.generate(work::takeNext)
                .limit(count)
                .takeWhile(Optional::isPresent)
                .forEach(job -> finish(job.get()));
    }

    private void poll(Duration timeout) {
        ConsumerRecords<String, String> records = client.poll(timeout);
        tellStanding();
        if (records.isEmpty()) {
            return;
        }
        batches++;
        records.partitions().forEach(partition -> take(partition, records.records(partition)));
        if (mode.equals("before-processing") && !tryTo(client::commitSync)) {
            dropWhatIsHeld();
        } else if (Set.of("after-batch", "transactional", "async", "async-retry")
                .contains(mode)) {
            owed.add(new OwedCommit(batches, positions()));
        }
    }

    /** A retry that is not due is put back, with all that follow it. */
    private void take(TopicPartition partition, List<ConsumerRecord<String, String>> records) {
        boolean isRetry = settings.texts("retry_topics").contains(partition.topic());
        for (ConsumerRecord<String, String> record : records) {
            long due = record.timestamp() + settings.number("retry_delay", 0);
            if (isRetry && due > System.currentTimeMillis()) {
                client.seek(partition, record.offset());
                intake.pauseUntil(partition, due);
                return;
            }
            work.add(new Work.Job(record, batches));
        }
    }

    private void finish(Work.Job job) {
        if (Producers.fails(job.input())) {
            if (!output.forward(job)) {
                handleError(job);
            }
            return;
        }
        try {
            output.write(job);
        } catch (KafkaException e) {
            abortTransaction(e);
            return;
        }
        database.storeOffsetAfter(job);
        events.accept(job.asProcessed());
        if (mode.equals("after-record") || mode.equals("off-by-one")) {
            commit(Map.of(job.partition(), job.offset() + (mode.equals("after-record") ? 1 : 0)));
        }
    }

    private void handleError(Work.Job job) {
        String response = settings.text("on_error", "skip");
        if (response.equals("retry")) {
            seek(job.partition(), job.offset());
        } else if (response.equals("close")) {
            failed = Optional.of(job);
        } else if (response.equals("crash")) {
            events.accept(Table.message("crashing"));
            Clock.await("the kill", () -> false);
        }
    }

    private void commitBatch(OwedCommit commit) {
        Map<TopicPartition, Long> offsets = hasWorkers ? commit.positions() : positions();
        if (mode.startsWith("async")) {
            asyncCommits.send(toCommit(offsets));
        } else if (mode.equals("transactional")) {
            commitTransaction();
        } else {
            commit(hasWorkers ? () -> client.commitSync(toCommit(offsets)) : client::commitSync);
        }
    }

    private void commitTransaction() {
        try {
            output.commit(toCommit(positions()), client.groupMetadata());
        } catch (KafkaException e) {
            abortTransaction(e);
        }
    }

    private void abortTransaction(KafkaException cause) {
        tell(cause);
        dropWhatIsHeld();
        output.abort().forEach(this::seek);
    }

    private void applyMoves() {
        moves.keySet().retainAll(client.assignment());
        if (!database.isUsed()) {
            moves.forEach(this::seek);
        }
        commit(moves);
        moves.clear();
    }

    private void commit(Map<TopicPartition, Long> offsets) {
        commit(() -> client.commitSync(toCommit(offsets)));
    }

    private void commit(Runnable call) {
        if (!tryTo(call) && !settings.has("assign")) {
            dropWhatIsHeld();
        }
    }

    private boolean tryTo(Runnable commit) {
        try {
            commit.run();
            return true;
        } catch (CommitFailedException | RebalanceInProgressException e) {
            tell(e);
            return false;
        }
    }

    private void dropWhatIsHeld() {
        work.firstWaiting().forEach(this::seek);
        owed.clear();
    }

    private void seek(TopicPartition partition, long offset) {
        work.drop(partition);
        owed.forEach(commit -> commit.positions().remove(partition));
        if (client.assignment().contains(partition)) {
            client.seek(partition, offset);
            tellStanding();
        }
    }

    private Map<TopicPartition, Long> positions() {
        Map<TopicPartition, Long> positions = new HashMap<>();
        for (TopicPartition partition : client.assignment()) {
            try {
                positions.put(partition, client.position(partition, Duration.ZERO));
            } catch (TimeoutException noPositionYet) {
                continue;
            }
        }
        return positions;
    }

    private void tellStanding() {
        ConsumerGroupMetadata member = client.groupMetadata();
        Table standing = Table.message("standing")
                .put("member", member.memberId())
                .put("generation", member.generationId())
                .put("assigns", settings.has("assign"));
        positions().forEach((partition, offset) -> standing.put(partition.toString(), offset));
        if (!standing.equals(lastStanding)) {
            lastStanding = standing;
            events.accept(standing);
        }
    }

    private void tell(KafkaException exception) {
        events.accept(
                Table.message("exception").put("name", exception.getClass().getSimpleName()));
    }

    private static Map<TopicPartition, OffsetAndMetadata> toCommit(Map<TopicPartition, Long> offsets) {
        return offsets.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, each -> new OffsetAndMetadata(each.getValue())));
    }
}
