package offsetlab.conformance;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.kafka.common.TopicPartition;

/** Where an application keeps its offsets: a file for each partition, which outlives its processes. */
final class Database {
    private final Optional<Path> folder;

    Database(Table consumer) {
        folder = Optional.of(consumer)
                .filter(each -> each.flag("offsets_in_database"))
                .map(each -> Path.of(each.text("database")));
    }

    boolean isUsed() {
        return folder.isPresent();
    }

    void storeOffsetAfter(Work.Job job) {
        try {
            if (isUsed()) {
                Files.writeString(fileOf(job.partition()), String.valueOf(job.offset() + 1));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Optional<Long> offsetOf(TopicPartition partition) {
        try {
            return isUsed() && Files.exists(fileOf(partition))
                    ? Optional.of(Long.parseLong(Files.readString(fileOf(partition))))
                    : Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Path fileOf(TopicPartition partition) throws IOException {
        return Files.createDirectories(folder.orElseThrow()).resolve(partition.toString());
    }
}
