package offsetlab.conformance;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.Record;
import org.apache.kafka.common.requests.MetadataResponse;
import org.apache.kafka.common.utils.Utils;

/** Looks at a cluster's partitions: what the controller says of them, and what the leader has on its disk. */
final class Copies {
    /** A record, with what tells it from every other. */
    record Stored(String key, String value) {}

    private final Cluster cluster;
    private final Map<TopicPartition, Integer> lastLeaders = new HashMap<>();
    private Map<TopicPartition, MetadataResponse.PartitionMetadata> known = Map.of();

    Copies(Cluster cluster) {
        this.cluster = cluster;
    }

    /** With every broker down, nothing is known. */
    void refresh() {
        known = cluster.metadata().stream()
                .flatMap(reply -> reply.topicMetadata().stream())
                .flatMap(topic -> topic.partitionMetadata().stream())
                .collect(Collectors.toMap(each -> each.topicPartition, each -> each));
        known.forEach((partition, each) -> each.leaderId
                .filter(id -> id > 0 && cluster.node(id).isRunning())
                .ifPresent(id -> lastLeaders.put(partition, id)));
    }

    boolean hasCoordinator(String group) {
        return leaderOf(new TopicPartition(
                        Broker.OFFSETS_TOPIC, Utils.abs(group.hashCode()) % Broker.OFFSETS_PARTITIONS))
                .filter(id -> cluster.node(id).isRunning())
                .isPresent();
    }

    Table row(TopicPartition partition) {
        Table row = new Table()
                .put("partition", partition.partition())
                .put("log_end", log(partition).size());
        if (known.containsKey(partition)) {
            row.put("broker", leaderOf(partition).orElse(null))
                    .put("leader_epoch", known.get(partition).leaderEpoch.orElseThrow())
                    .put(
                            "isr",
                            known.get(partition).inSyncReplicaIds.stream()
                                    .sorted()
                                    .toList());
        }
        leaderOf(partition)
                .flatMap(id -> cluster.highWatermark(id, partition))
                .ifPresent(offset -> row.put("high_watermark", offset));
        return row;
    }

    /** The leader's, or the last one's. It must fit its first segment. */
    List<Stored> log(TopicPartition partition) {
        Path file = cluster.node(lastLeaders.get(partition))
                .data()
                .resolve(partition.toString())
                .resolve("0".repeat(20) + ".log");
        List<Stored> log = new ArrayList<>();
        try {
            for (Record each : MemoryRecords.readableRecords(ByteBuffer.wrap(Files.readAllBytes(file)))
                    .records()) {
                log.add(new Stored(each.hasKey() ? Utils.utf8(each.key()) : "", Utils.utf8(each.value())));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return log;
    }

    private Optional<Integer> leaderOf(TopicPartition partition) {
        return Optional.ofNullable(known.get(partition))
                .flatMap(each -> each.leaderId)
                .filter(id -> id > 0);
    }
}
