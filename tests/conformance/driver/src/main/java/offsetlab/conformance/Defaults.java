package offsetlab.conformance;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import kafka.server.KafkaConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.coordinator.group.GroupConfig;
import org.apache.kafka.storage.internals.log.LogConfig;

/** Records every public setting of Kafka's, with its default, from the real ConfigDefs. */
final class Defaults {
    private Defaults() {}

    static void write(Path file) throws IOException {
        Table defaults = new Table();
        add(defaults, "broker", KafkaConfig.configDef().configKeys());
        add(defaults, "topic", LogConfig.configKeys());
        add(defaults, "producer", ProducerConfig.configDef().configKeys());
        add(defaults, "consumer", ConsumerConfig.configDef().configKeys());
        add(defaults, "group", GroupConfig.CONFIG_DEF.configKeys());
        Verdicts.addTo(defaults);
        Recording.write(file, defaults);
    }

    private static void add(Table defaults, String role, Map<String, ConfigDef.ConfigKey> keys) {
        for (ConfigDef.ConfigKey key : new TreeMap<>(keys).values()) {
            if (!key.internalConfig) {
                String value = key.hasDefault() ? ConfigDef.convertToString(key.defaultValue, key.type) : null;
                defaults.append(role, new Table().put("name", key.name).put("default", value));
            }
        }
    }
}
