package offsetlab.conformance;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.requests.RequestHeader;

/** Stands in front of one broker, where it can hold a follower's fetches and drop a producer's reply. */
final class Relay implements AutoCloseable {
    /** For the requests behind the one whose reply is dropped to reach the broker. */
    private static final long DRAIN_MILLIS = 60;

    /** What the relays of one cluster are to do. */
    record Faults(Set<Integer> frozenBrokers, List<String> producersToCutOff) {
        Faults() {
            this(ConcurrentHashMap.newKeySet(), new CopyOnWriteArrayList<>());
        }

        boolean holds(String clientId) {
            return frozenBrokers.stream().anyMatch(id -> clientId.startsWith("broker-" + id + "-fetcher"));
        }
    }

    private final ServerSocket server = new ServerSocket(0, 100, InetAddress.getLoopbackAddress());
    private final int target;
    private final Faults faults;

    Relay(int target, Faults faults) throws IOException {
        this.target = target;
        this.faults = faults;
        Futures.start(this::accept);
    }

    int port() {
        return server.getLocalPort();
    }

    @Override
    public void close() throws IOException {
        server.close();
    }

    static byte[] read(Socket socket) throws IOException {
        DataInputStream input = new DataInputStream(socket.getInputStream());
        byte[] frame = new byte[input.readInt()];
        input.readFully(frame);
        return frame;
    }

    static void write(Socket socket, byte[] frame) throws IOException {
        socket.setTcpNoDelay(true);
        socket.getOutputStream()
                .write(ByteBuffer.allocate(Integer.BYTES + frame.length)
                        .putInt(frame.length)
                        .put(frame)
                        .array());
    }

    private void accept() {
        try {
            while (true) {
                Socket client = server.accept();
                Futures.start(() -> serve(client));
            }
        } catch (IOException closed) {
            return;
        }
    }

    private void serve(Socket client) {
        Map<Integer, RequestHeader> asked = new ConcurrentHashMap<>();
        try (client;
                Socket broker = new Socket(InetAddress.getLoopbackAddress(), target)) {
            Futures.start(() -> forwardRequests(client, broker, asked));
            while (true) {
                byte[] reply = read(broker);
                RequestHeader request = asked.remove(ByteBuffer.wrap(reply).getInt());
                if (request.apiKey() == ApiKeys.PRODUCE
                        && faults.producersToCutOff().remove(request.clientId())) {
                    Clock.sleep(DRAIN_MILLIS);
                    return;
                }
                // A fetch that was waiting at the leader would otherwise deliver once more.
                awaitThaw(request);
                write(client, reply);
            }
        } catch (IOException ended) {
            return;
        }
    }

    private void forwardRequests(Socket client, Socket broker, Map<Integer, RequestHeader> asked) {
        try (broker) {
            while (true) {
                byte[] request = read(client);
                RequestHeader header = RequestHeader.parse(ByteBuffer.wrap(request));
                asked.put(header.correlationId(), header);
                awaitThaw(header);
                write(broker, request);
            }
        } catch (IOException ended) {
            return;
        }
    }

    private void awaitThaw(RequestHeader request) {
        while (request.apiKey() == ApiKeys.FETCH && faults.holds(request.clientId()) && !server.isClosed()) {
            Clock.sleep(10);
        }
    }
}
