package offsetlab.conformance;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.FetchRequest;
import org.apache.kafka.common.requests.FetchResponse;
import org.apache.kafka.common.requests.MetadataRequest;
import org.apache.kafka.common.requests.MetadataResponse;
import org.apache.kafka.common.requests.RequestHeader;
import org.apache.kafka.common.utils.Utils;

/** Several brokers, each behind a relay, and a controller of their own that is never harmed. */
final class Cluster implements AutoCloseable {
    private static final String LOOPBACK = "127.0.0.1:";
    private static final short FETCH_BY_NAME = 12;
    /** For a broker that has been let in to fetch what it has missed. */
    private static final long CATCH_UP_MILLIS = 1200;

    private final Relay.Faults faults = new Relay.Faults();
    private final Node controller;
    private final List<Node> nodes = new ArrayList<>();
    private final List<Relay> relays = new ArrayList<>();

    Cluster(int size, Map<String, String> settings, Children children) throws IOException {
        String id = Broker.newClusterId();
        String quorum = LOOPBACK + Node.freePort();
        Map<String, String> common = new HashMap<>(settings);
        common.put("controller.listener.names", "CONTROLLER");
        common.put("controller.quorum.voters", "100@" + quorum);
        common.put("replica.fetch.wait.max.ms", "100");
        common.put("replica.fetch.backoff.ms", "100");
        common.put("group.coordinator.append.linger.ms", "0");
        Map<String, String> own = new HashMap<>(common);
        own.putAll(Map.of("process.roles", "controller", "node.id", "100", "listeners", "CONTROLLER://" + quorum));
        controller = new Node(own, id, children);
        for (int broker = 1; broker <= size; broker++) {
            int port = Node.freePort();
            relays.add(new Relay(port, faults));
            own = new HashMap<>(common);
            own.putAll(Map.of(
                    "process.roles",
                    "broker",
                    "node.id",
                    "" + broker,
                    "listeners",
                    "PLAINTEXT://" + LOOPBACK + port,
                    "advertised.listeners",
                    "PLAINTEXT://" + LOOPBACK + relays.get(broker - 1).port()));
            nodes.add(new Node(own, id, children));
        }
    }

    /** As the simulator lays them out: round the brokers, from a place that counts from 0. */
    Map<Integer, List<Integer>> assignment(int place, int partitions, int copies) {
        return IntStream.range(0, partitions).boxed().collect(Collectors.toMap(each -> each, each -> IntStream.range(
                        0, copies)
                .mapToObj(copy -> (place + each + copy) % nodes.size() + 1)
                .toList()));
    }

    int size() {
        return nodes.size();
    }

    String address() {
        return relays.stream().map(relay -> LOOPBACK + relay.port()).collect(Collectors.joining(","));
    }

    Node node(int broker) {
        return nodes.get(broker - 1);
    }

    void awaitBrokers() {
        long running = nodes.stream().filter(Node::isRunning).count();
        Clock.await(
                "the brokers. See " + controller,
                () -> metadata().map(known -> known.brokers().size() == running).orElse(false));
    }

    /** Starting and stopping take seconds, during which the play's clock stands still. */
    void carryOut(Table action, Clock clock) {
        int broker = (int) action.number("broker");
        switch (action.verb()) {
            case "crash" -> node(broker).crash();
            case "stop" -> clock.hold(node(broker)::stop);
            case "start" ->
                clock.hold(() -> {
                    faults.frozenBrokers().remove(broker);
                    node(broker).start();
                    Clock.await("broker " + broker, () -> askFor(broker)
                            .filter(known -> known.brokersById().containsKey(broker))
                            .isPresent());
                    Clock.sleep(CATCH_UP_MILLIS);
                });
            default -> {
                faults.frozenBrokers().add(broker);
                Futures.start(() -> {
                    clock.waitFor(action.number("at") + action.number("for"));
                    faults.frozenBrokers().remove(broker);
                });
            }
        }
    }

    void loseNextReplyTo(String clientId) {
        faults.producersToCutOff().add(clientId);
    }

    /** What the first broker that answers knows. */
    Optional<MetadataResponse> metadata() {
        return IntStream.rangeClosed(1, size())
                .mapToObj(this::askFor)
                .flatMap(Optional::stream)
                .findFirst();
    }

    Optional<Long> highWatermark(int leader, TopicPartition partition) {
        var wanted = Map.of(partition, new FetchRequest.PartitionData(Uuid.ZERO_UUID, 0, -1, 1, Optional.empty()));
        return ask(
                        leader,
                        FetchRequest.Builder.forConsumer(FETCH_BY_NAME, 0, 0, wanted)
                                .build(FETCH_BY_NAME))
                .map(reply -> ((FetchResponse) reply)
                        .data()
                        .responses()
                        .get(0)
                        .partitions()
                        .get(0)
                        .highWatermark())
                .filter(offset -> offset >= 0);
    }

    @Override
    public void close() throws IOException {
        for (Node node : nodes) {
            node.close();
        }
        controller.close();
        for (Relay relay : relays) {
            relay.close();
        }
    }

    private Optional<MetadataResponse> askFor(int broker) {
        return ask(broker, MetadataRequest.Builder.allTopics().build()).map(MetadataResponse.class::cast);
    }

    /** Kafka's admin client tells neither a leader's epoch nor anything without waiting for a leader. */
    private Optional<AbstractResponse> ask(int broker, AbstractRequest request) {
        RequestHeader header = new RequestHeader(request.apiKey(), request.version(), "driver", 1);
        try (Socket socket = new Socket(
                InetAddress.getLoopbackAddress(), relays.get(broker - 1).port())) {
            socket.setSoTimeout(200);
            Relay.write(socket, Utils.toArray(request.serializeWithHeader(header)));
            return Optional.of(AbstractResponse.parseResponse(ByteBuffer.wrap(Relay.read(socket)), header));
        } catch (IOException down) {
            return Optional.empty();
        }
    }
}
