package offsetlab.conformance;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.common.utils.internals.Exit;

/** Runs Kafka's own command-line tools within this process, so that they answer at once. */
final class Tools {
    private static final Map<String, String> MAIN_CLASSES = Map.of(
            "kafka-consumer-groups.sh", "consumer.group.ConsumerGroupCommand",
            "kafka-share-groups.sh", "consumer.group.ShareGroupCommand",
            "kafka-topics.sh", "TopicCommand",
            "kafka-get-offsets.sh", "GetOffsetShell",
            "kafka-console-producer.sh", "ConsoleProducer",
            "kafka-console-consumer.sh", "consumer.ConsoleConsumer");
    /** Several plays run a tool at once, and each needs its own output. */
    private static final ThreadLocal<Run> RUN = new ThreadLocal<>();

    private record Run(ByteArrayOutputStream text, List<Runnable> hooks, List<String> atExit) {}

    static {
        System.setOut(captured(System.out));
        System.setErr(captured(System.err));
        Exit.setShutdownHookAdder((name, hook) -> RUN.get().hooks().add(hook));
        // Some tools catch this, and print more than a process that had ended could.
        Exit.setExitProcedure((status, message) -> {
            RUN.get().atExit().add(RUN.get().text().toString(StandardCharsets.UTF_8));
            throw new Refusal("exit");
        });
    }

    private Tools() {}

    /** Has a real shell split a command line, so that its quoting is tried too. */
    static List<String> words(String commandLine) {
        try {
            Process shell = new ProcessBuilder("sh", "-c", "printf '%s\\0' " + commandLine).start();
            return List.of(new String(shell.getInputStream().readAllBytes(), StandardCharsets.UTF_8).split("\0"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Whatever address the words name, it goes to this broker. Stack traces and the table of options are left out. */
    static String run(List<String> words, Broker broker) {
        List<String> arguments = new ArrayList<>(words.subList(1, words.size()));
        if (arguments.contains("--bootstrap-server")) {
            arguments.set(arguments.indexOf("--bootstrap-server") + 1, broker.address());
        }
        Run run = new Run(new ByteArrayOutputStream(), new ArrayList<>(), new ArrayList<>());
        RUN.set(run);
        try {
            callMain(MAIN_CLASSES.get(words.get(0)), arguments);
            run.hooks().forEach(Runnable::run);
        } finally {
            RUN.remove();
        }
        return run.atExit().stream()
                .findFirst()
                .orElse(run.text().toString(StandardCharsets.UTF_8))
                .lines()
                .takeWhile(line -> !line.matches("Option +Description.*"))
                .filter(line -> !line.matches("(\t(at|\\.\\.\\.)|Caused by:) .*"))
                .collect(Collectors.joining("\n", "", "\n"));
    }

    /** For the console producer, which reads what is typed. */
    static synchronized String run(List<String> words, Broker broker, List<String> typed) {
        System.setIn(new ByteArrayInputStream(String.join("\n", typed).getBytes(StandardCharsets.UTF_8)));
        return run(words, broker);
    }

    private static void callMain(String name, List<String> arguments) {
        try {
            Class.forName("org.apache.kafka.tools." + name)
                    .getMethod("main", String[].class)
                    .invoke(null, (Object) arguments.toArray(String[]::new));
        } catch (InvocationTargetException e) {
            if (RUN.get().atExit().isEmpty()) {
                System.err.println("Exception in thread \"main\" " + e.getCause());
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static PrintStream captured(PrintStream original) {
        return new PrintStream(
                new OutputStream() {
                    @Override
                    public void write(int letter) throws IOException {
                        OutputStream target =
                                RUN.get() == null ? original : RUN.get().text();
                        target.write(letter);
                    }
                },
                true,
                StandardCharsets.UTF_8);
    }
}
