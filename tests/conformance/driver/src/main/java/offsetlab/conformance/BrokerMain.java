package offsetlab.conformance;

import java.io.IOException;
import kafka.tools.StorageTool;
import org.apache.kafka.common.Uuid;

/** Formats a broker's storage and runs it, until standard input ends. */
final class BrokerMain {
    private BrokerMain() {}

    public static void main(String[] arguments) throws IOException {
        String[] format = {"format", "--cluster-id", Uuid.randomUuid().toString(), "--config", arguments[0]};
        if (StorageTool.execute(format, System.err) != 0) {
            System.exit(1);
        }
        Futures.start(() -> kafka.Kafka.main(arguments));
        System.in.readAllBytes();
        Runtime.getRuntime().halt(0);
    }
}
