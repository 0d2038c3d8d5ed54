package offsetlab.conformance;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.apache.kafka.common.utils.Utils;

/** One Kafka process on the loopback address, which can be killed and started again on the same storage. */
final class Node implements AutoCloseable {
    private static final Set<Integer> PORTS_GIVEN = new HashSet<>();

    private final Path directory;
    private final Children children;
    private final String clusterId;
    private Process process;

    Node(Map<String, String> settings, String clusterId, Children children) throws IOException {
        this.children = children;
        this.clusterId = clusterId;
        directory = Files.createTempDirectory(children.logs(), "broker");
        Properties properties = new Properties();
        properties.putAll(settings);
        properties.put("log.dirs", data().toString());
        try (Writer writer = Files.newBufferedWriter(directory.resolve("server.properties"))) {
            properties.store(writer, null);
        }
        start();
    }

    static synchronized int freePort() {
        while (true) {
            try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                if (PORTS_GIVEN.add(socket.getLocalPort())) {
                    return socket.getLocalPort();
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    Path data() {
        return directory.resolve("data");
    }

    void start() {
        String file = directory.resolve("server.properties").toString();
        process = children.java(BrokerMain.class, directory.getFileName().toString(), file, clusterId);
    }

    boolean isRunning() {
        return process.isAlive();
    }

    /** SIGKILL. */
    void crash() {
        Children.kill(process);
    }

    /** SIGTERM, and so a controlled shutdown. Process.destroy would close its input too, which halts it. */
    void stop() {
        process.toHandle().destroy();
        process.onExit().join();
    }

    @Override
    public void close() throws IOException {
        crash();
        Utils.delete(directory.toFile());
    }

    @Override
    public String toString() {
        return directory + ".log";
    }
}
