package offsetlab.conformance;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletionException;

/** The conformance driver. scripts/conformance gives it its arguments. */
final class Main {
    private static final int MOST_ATTEMPTS = 4;

    private Main() {}

    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        if (arguments[0].equals("vectors")) {
            Vectors.write(Path.of(arguments[3]));
            return;
        }
        Table input = Table.parse(Files.readString(Path.of(arguments[1])));
        Path work = Path.of(arguments[2]);
        boolean passed =
                switch (arguments[0]) {
                    case "compile" -> Listings.compile(input.tables("listings"), work);
                    case "play" ->
                        play(input.tables("plans"), new Children(work, Path.of(arguments[3])), Path.of(arguments[4]));
                    default -> throw new IllegalArgumentException(arguments[0]);
                };
        System.exit(passed ? 0 : 1);
    }

    /** A play is repeated only if the machine was late, and never for what Kafka did in it. */
    private static boolean play(List<Table> plans, Children children, Path recordings) throws IOException {
        Runtime.getRuntime()
                .addShutdownHook(
                        new Thread(() -> ProcessHandle.current().children().forEach(ProcessHandle::destroyForcibly)));
        Defaults.write(recordings.resolve("defaults.json"));
        List<Table> left = plans;
        for (int attempt = 0; attempt < MOST_ATTEMPTS && !left.isEmpty(); attempt++) {
            try (Season season = new Season(children)) {
                left = season.play(left, recordings);
            } catch (CompletionException e) {
                e.printStackTrace();
                System.err.printf("%n%s%nThe logs are in %s%n", e.getCause().getMessage(), children.logs());
                return false;
            }
            left.forEach(plan -> System.err.println("The machine was too busy to keep time in " + plan.text("name")));
        }
        return left.isEmpty();
    }
}
