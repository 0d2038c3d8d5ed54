package offsetlab.conformance;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.utils.internals.AppInfoParser;

/** What Kafka did in one play. */
final class Recording {
    private final Table plan;
    private final Table contents = new Table();
    private Table lastReport = new Table();

    Recording(Table plan) {
        this.plan = plan;
    }

    /** A report that says the same as the one before is left out. */
    synchronized void noteReport(long time, Table report) {
        if (!report.toString().equals(lastReport.toString())) {
            contents.append("reports", new Table().put("time_ms", time).with(report));
        }
        lastReport = report;
    }

    synchronized void noteRefusal(Table action, String reason) {
        contents.append(
                "refused",
                new Table()
                        .put("time_ms", action.number("at"))
                        .put("do", action.verb())
                        .put("reason", reason));
    }

    synchronized void noteOutcome(Group group, Topics topics) {
        for (String topic : group.topics()) {
            for (TopicPartition partition : topics.partitionsOf(topic)) {
                contents.append(
                        "processed",
                        new Table()
                                .put("group", group.name())
                                .with(Table.of(partition))
                                .put("offsets", group.processed(partition)));
            }
        }
        for (Member member : group.members()) {
            if (!member.exceptions().isEmpty()) {
                contents.append(
                        "exceptions", new Table().put("consumer", member.name()).put("names", member.exceptions()));
            }
        }
    }

    synchronized void noteKeys(TopicPartition partition, List<String> keys) {
        contents.append("keys", Table.of(partition).put("keys", keys));
    }

    synchronized void noteDescription(String group, String text) {
        contents.append("describe", new Table().put("group", group).put("text", text));
    }

    synchronized void noteCommand(String line, String text) {
        contents.append("commands", new Table().put("line", line).put("text", text));
    }

    synchronized void write(Path directory) throws IOException {
        write(
                directory.resolve(plan.text("name") + ".json"),
                new Table().put("plan", plan.text("digest")).with(contents));
    }

    /** Stamps Kafka's version, and gives each item of a list a line, so that a change reads well in a diff. */
    static void write(Path file, Table table) throws IOException {
        Table stamped = new Table().put("kafka", AppInfoParser.getVersion()).with(table);
        Files.createDirectories(file.getParent());
        Files.writeString(
                file,
                stamped.node()
                        .propertyStream()
                        .map(each -> "\"" + each.getKey() + "\": " + layOut(each.getValue()))
                        .collect(Collectors.joining(",\n", "{\n", "\n}\n")));
    }

    private static String layOut(JsonNode value) {
        return value.isArray()
                ? value.valueStream().map(JsonNode::toString).collect(Collectors.joining(",\n  ", "[\n  ", "\n]"))
                : value.toString();
    }
}
