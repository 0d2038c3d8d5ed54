package offsetlab.conformance;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.ListShareGroupOffsetsSpec;
import org.apache.kafka.clients.admin.ShareGroupDescription;
import org.apache.kafka.clients.admin.SharePartitionOffsetInfo;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.coordinator.group.GroupConfig;

/** What an administrator does to a share group, and can learn of one. */
final class ShareGroups {
    private ShareGroups() {}

    /** Most of its settings are the broker's to keep, and not its consumers'. */
    static void configure(String group, Map<String, String> settings, Broker broker) {
        List<AlterConfigOp> changes = settings.entrySet().stream()
                .filter(each -> GroupConfig.configNames().contains(each.getKey()))
                .map(each ->
                        new AlterConfigOp(new ConfigEntry(each.getKey(), each.getValue()), AlterConfigOp.OpType.SET))
                .toList();
        Futures.get(broker.admin()
                .incrementalAlterConfigs(Map.of(new ConfigResource(ConfigResource.Type.GROUP, group), changes))
                .all());
    }

    static Map<TopicPartition, SharePartitionOffsetInfo> offsetsOf(String group, Broker broker) {
        return Futures.get(broker.admin()
                .listShareGroupOffsets(Map.of(group, new ListShareGroupOffsetsSpec()))
                .partitionsToOffsetInfo(group));
    }

    static Table report(Group group, Broker broker, Topics topics) {
        Table report = new Table().put("state", "Dead").put("members", 0);
        Map<TopicPartition, SharePartitionOffsetInfo> offsets = Map.of();
        try {
            ShareGroupDescription described = Futures.get(broker.admin()
                            .describeShareGroups(List.of(group.name()))
                            .all())
                    .get(group.name());
            report.put("state", described.groupState().toString())
                    .put("members", described.members().size());
            offsets = offsetsOf(group.name(), broker);
        } catch (GroupIdNotFoundException notYet) {
            report.put("state", "Dead");
        }
        for (TopicPartition partition : topics.partitionsOf(group.topics().get(0))) {
            Optional<SharePartitionOffsetInfo> info = Optional.ofNullable(offsets.get(partition));
            Table row = Table.of(partition)
                    .put("processed", group.processed(partition).size())
                    .put("duplicates", group.duplicates(partition));
            // Kafka has neither figure until the leader first stores a record's state.
            info.ifPresent(stored -> row.put("start_offset", stored.startOffset()));
            info.flatMap(SharePartitionOffsetInfo::lag).ifPresent(lag -> row.put("lag", lag));
            report.append("partitions", row);
        }
        for (String field : List.of("lag", "processed", "duplicates")) {
            List<Table> rows = report.tables("partitions");
            if (rows.stream().allMatch(row -> row.has(field))) {
                report.put(
                        field, rows.stream().mapToLong(row -> row.number(field)).sum());
            }
        }
        return report;
    }

    static String describe(Broker broker, String group) {
        return Tools.run(
                List.of("kafka-share-groups.sh", "--bootstrap-server", "", "--describe", "--group", group), broker);
    }
}
