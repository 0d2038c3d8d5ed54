package offsetlab.conformance;

import java.io.IOException;
import kafka.tools.StorageTool;

/** Formats a broker's storage and runs it, until standard input ends. */
final class BrokerMain {
    private BrokerMain() {}

    public static void main(String[] arguments) throws IOException {
        String[] format = {"format", "--cluster-id", arguments[1], "--config", arguments[0], "--ignore-formatted"};
        if (StorageTool.execute(format, System.err) != 0) {
            System.exit(1);
        }
        Futures.start(() -> kafka.Kafka.main(new String[] {arguments[0]}));
        System.in.readAllBytes();
        Runtime.getRuntime().halt(0);
    }
}
