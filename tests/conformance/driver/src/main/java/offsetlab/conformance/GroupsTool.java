package offsetlab.conformance;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.kafka.common.utils.internals.Exit;
import org.apache.kafka.tools.consumer.group.ConsumerGroupCommand;

/** Kafka's own kafka-consumer-groups, run within this process so that it answers at once. */
final class GroupsTool {
    private static final ThreadLocal<OutputStream> CAPTURE = new ThreadLocal<>();
    private static final DateTimeFormatter DATE_TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ss.SSSX").withZone(ZoneOffset.UTC);

    static {
        System.setOut(captured(System.out));
        System.setErr(captured(System.err));
        // The tool exits after it has printed the reason, and then its usage.
        Exit.setExitProcedure((status, message) -> {
            throw new Refusal(
                    CAPTURE.get().toString().strip().lines().findFirst().orElse(""));
        });
    }

    private GroupsTool() {}

    static String describe(Broker broker, String group) {
        String text = run(List.of("--bootstrap-server", broker.address(), "--describe", "--group", group));
        // An error is followed by a stack trace.
        return text.strip().startsWith("Error: ")
                ? text.strip().lines().findFirst().orElseThrow()
                : text;
    }

    /** Has a real shell split a command line that the window offers, so that its quoting is tried too. */
    static List<String> words(String commandLine) {
        try {
            Process shell = new ProcessBuilder("sh", "-c", "printf '%s\\0' " + commandLine).start();
            List<String> words =
                    List.of(new String(shell.getInputStream().readAllBytes(), StandardCharsets.UTF_8).split("\0"));
            if (!words.get(0).equals("kafka-consumer-groups.sh")) {
                throw new IllegalArgumentException("Not a command of kafka-consumer-groups: " + commandLine);
            }
            return words.subList(1, words.size());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Only the broker's address is changed, and a date is moved from the simulator's clock to the play's. */
    static void reset(List<String> words, Broker broker, Clock clock) {
        List<String> arguments = new ArrayList<>(words);
        arguments.set(arguments.indexOf("--bootstrap-server") + 1, broker.address());
        int date = arguments.indexOf("--to-datetime") + 1;
        if (date > 0) {
            arguments.set(
                    date,
                    DATE_TIME.format(
                            clock.instant(Instant.parse(arguments.get(date)).toEpochMilli())));
        }
        String text = run(arguments);
        Optional<String> error =
                text.lines().filter(line -> line.startsWith("Error: ")).findFirst();
        Refusal.unless(error.isEmpty(), error.orElse(""));
    }

    private static String run(List<String> arguments) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        CAPTURE.set(text);
        try {
            ConsumerGroupCommand.main(arguments.toArray(String[]::new));
        } finally {
            CAPTURE.remove();
        }
        return text.toString();
    }

    /** Several plays run the tool at once, and each needs its own output. */
    private static PrintStream captured(PrintStream original) {
        return new PrintStream(
                new OutputStream() {
                    @Override
                    public void write(int letter) throws IOException {
                        OutputStream target = Objects.requireNonNullElse(CAPTURE.get(), original);
                        target.write(letter);
                    }
                },
                true);
    }
}
