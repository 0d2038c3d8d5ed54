package offsetlab.conformance;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What a play has kafka-consumer-groups do. */
final class GroupsTool {
    private static final DateTimeFormatter DATE_TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ss.SSSX").withZone(ZoneOffset.UTC);

    private GroupsTool() {}

    static String describe(Broker broker, String group) {
        String text = run(broker, "--describe", "--group", group);
        // An error is followed by its exception.
        return text.strip().startsWith("Error: ")
                ? text.strip().lines().findFirst().orElseThrow()
                : text;
    }

    /** By the command that the window offers. A date is moved from the simulator's clock to the play's. */
    static void reset(List<String> words, Broker broker, Clock clock) {
        List<String> arguments = new ArrayList<>(words);
        int date = arguments.indexOf("--to-datetime") + 1;
        if (date > 0) {
            arguments.set(
                    date,
                    DATE_TIME.format(
                            clock.instant(Instant.parse(arguments.get(date)).toEpochMilli())));
        }
        String text = Tools.run(arguments, broker);
        refuseErrorIn(text);
        Refusal.unless(text.contains("NEW-OFFSET"), text.strip());
    }

    static void deleteOffsets(Table action, Broker broker) {
        String topic = action.text("topic") + (action.has("partition") ? ":" + action.number("partition") : "");
        refuseErrorIn(run(broker, "--delete-offsets", "--group", action.text("group"), "--topic", topic));
    }

    static void deleteGroup(Table action, Broker broker) {
        refuseErrorIn(run(broker, "--delete", "--group", action.text("group")));
    }

    private static void refuseErrorIn(String text) {
        Optional<String> error =
                text.lines().filter(line -> line.contains("Error: ")).findFirst();
        Refusal.unless(error.isEmpty(), error.orElse(""));
    }

    private static String run(Broker broker, String... arguments) {
        List<String> words = new ArrayList<>(List.of("kafka-consumer-groups.sh", "--bootstrap-server", ""));
        words.addAll(List.of(arguments));
        return Tools.run(words, broker);
    }
}
