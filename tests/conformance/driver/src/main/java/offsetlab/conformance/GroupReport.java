package offsetlab.conformance;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.GroupType;
import org.apache.kafka.common.TopicPartition;

/** A group's entry in the report. What neither the broker nor a client tells is left out. */
final class GroupReport {
    private final Group group;
    private final Optional<ConsumerGroupDescription> description;
    private final Collection<MemberDescription> members;
    private final Map<TopicPartition, OffsetAndMetadata> commits;

    GroupReport(Group group, Broker broker) {
        this.group = group;
        var offsets = broker.admin().listConsumerGroupOffsets(group.name()).partitionsToOffsetAndMetadata();
        description = broker.describe(group.name());
        members = description.map(ConsumerGroupDescription::members).orElse(List.of());
        commits = Futures.get(offsets);
    }

    /** The logs are the report's table of topics. */
    Table against(Table logs) {
        Table report = new Table().put("state", state().toString()).put("members", members.size());
        generation().ifPresent(generation -> report.put("generation", generation));
        List<Table> rows = group.topics().stream()
                .flatMap(topic -> logs.tables(topic).stream()
                        .map(log -> row(new TopicPartition(topic, (int) log.number("partition")), log)))
                .toList();
        for (String field : List.of("lag", "processed", "duplicates")) {
            if (rows.stream().allMatch(row -> row.has(field))) {
                report.put(
                        field, rows.stream().mapToLong(row -> row.number(field)).sum());
            }
        }
        rows.forEach(row -> report.append("partitions", row));
        return report;
    }

    private GroupState state() {
        return description.map(ConsumerGroupDescription::groupState).orElse(GroupState.DEAD);
    }

    /** The broker tells a group's epoch. A classic generation is known only to members, once they have it. */
    private Optional<Long> generation() {
        if (description.isPresent() && description.get().type() == GroupType.CONSUMER) {
            return description.get().groupEpoch().map(Integer::longValue);
        }
        return state() == GroupState.STABLE
                ? standings(members)
                        .map(standing -> standing.number("generation"))
                        .max(Long::compare)
                : Optional.empty();
    }

    private Table row(TopicPartition partition, Table log) {
        Table row = Table.of(partition);
        List<MemberDescription> owners = members.stream()
                .filter(member -> member.assignment().topicPartitions().contains(partition))
                .toList();
        row.put("owner", owners.isEmpty() ? null : nameOf(owners.get(0)));
        Long committed =
                commits.get(partition) == null ? null : commits.get(partition).offset();
        row.put("committed", committed);
        // A client that hangs cannot be asked.
        if (group.hasSteadyPositions() && standings(owners).noneMatch(standing -> standing.flag("hangs"))) {
            row.put(
                    "position",
                    Stream.concat(standings(owners.isEmpty() ? members : owners), outsiders())
                            .filter(standing -> standing.has(partition.toString()))
                            .map(standing -> standing.number(partition.toString()))
                            .findFirst()
                            .orElse(null));
        }
        // Only a leader that is up tells its high watermark.
        if (log.has("high_watermark") || log.has("log_start") || !log.has("log_end")) {
            row.put(
                    "lag",
                    committed == null ? null : log.number("high_watermark", log.number("log_end", 0)) - committed);
        }
        return row.put("processed", group.processed(partition).size()).put("duplicates", group.duplicates(partition));
    }

    /** A process that has taken over an instance id is described with its predecessor's client id. */
    private String nameOf(MemberDescription member) {
        return group.members().stream()
                .filter(each -> each.standing().text("member", "").equals(member.consumerId()))
                .map(Member::name)
                .findAny()
                .orElse(member.clientId());
    }

    private Stream<Table> outsiders() {
        return group.members().stream().map(Member::standing).filter(standing -> standing.flag("assigns"));
    }

    private Stream<Table> standings(Collection<MemberDescription> of) {
        Set<String> ids = of.stream().map(MemberDescription::consumerId).collect(Collectors.toSet());
        return group.members().stream()
                .map(Member::standing)
                .filter(standing -> ids.contains(standing.text("member", "")));
    }
}
