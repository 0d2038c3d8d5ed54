package offsetlab.conformance;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.common.TopicPartition;

/** A JSON object: a table of a scenario, a message to or from a consumer, or a part of a report. */
record Table(ObjectNode node) {
    private static final ObjectMapper JSON = new ObjectMapper();

    Table() {
        this(JSON.createObjectNode());
    }

    static Table parse(String text) {
        try {
            return new Table(JSON.readValue(text, ObjectNode.class));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Table of(TopicPartition partition) {
        return new Table().put("topic", partition.topic()).put("partition", partition.partition());
    }

    static Table message(String verb) {
        return new Table().put("do", verb);
    }

    Table put(String key, Object value) {
        node.set(key, value instanceof Table table ? table.node : JSON.valueToTree(value));
        return this;
    }

    Table append(String key, Table item) {
        node.withArrayProperty(key).add(item.node);
        return this;
    }

    /** A copy, in which the other's keys take the place of its own. */
    Table with(Table other) {
        ObjectNode copy = node.deepCopy();
        copy.setAll(other.node);
        return new Table(copy);
    }

    boolean has(String key) {
        return node.has(key);
    }

    String verb() {
        return text("do");
    }

    String text(String key) {
        return node.required(key).asText();
    }

    String text(String key, String fallback) {
        return has(key) ? text(key) : fallback;
    }

    long number(String key) {
        return node.required(key).asLong();
    }

    long number(String key, long fallback) {
        return has(key) ? number(key) : fallback;
    }

    boolean flag(String key) {
        return node.path(key).asBoolean();
    }

    TopicPartition partition() {
        return new TopicPartition(text("topic"), (int) number("partition"));
    }

    Table table(String key) {
        return has(key) ? new Table((ObjectNode) node.get(key)) : new Table();
    }

    List<Table> tables(String key) {
        return node.path(key)
                .valueStream()
                .map(each -> new Table((ObjectNode) each))
                .toList();
    }

    List<String> texts(String key) {
        return node.path(key).valueStream().map(JsonNode::asText).toList();
    }

    /** Kafka's settings have dots in their names, and the simulator's own have none. */
    Map<String, String> kafkaSettings() {
        return node.propertyStream()
                .filter(each -> each.getKey().contains("."))
                .collect(Collectors.toMap(
                        Map.Entry::getKey, each -> each.getValue().asText()));
    }

    @Override
    public String toString() {
        return node.toString();
    }
}
