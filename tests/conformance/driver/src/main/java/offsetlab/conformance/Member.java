package offsetlab.conformance;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/** A named consumer, which outlives the processes that run as it. */
final class Member implements AutoCloseable {
    /** The settings that an application can change without making a new client. */
    private static final Set<String> LIVE = Set.of("processing", "on_error", "commit_on_revoke");
    /** A static member that kept its place over a change of these would keep out its own successor. */
    private static final Set<String> MEMBERSHIP =
            Set.of("group.protocol", "partition.assignment.strategy", "static", "group.instance.id");

    private final Group group;
    private final List<Host> hosts;
    private final List<String> exceptions = new CopyOnWriteArrayList<>();
    private Table settings;
    private int launches;
    private volatile Optional<Host> host = Optional.empty();
    private volatile Table standing = new Table();

    /** There must be a host for each time that it starts. */
    Member(Group group, Table settings, List<Host> hosts) {
        this.group = group;
        this.settings = settings;
        this.hosts = hosts;
    }

    String name() {
        return settings.text("name");
    }

    void start() {
        Refusal.unless(!isRunning(), "already running");
        standing = new Table();
        host = Optional.of(hosts.get(launches++));
        host.get().start(settings, this::hear);
    }

    boolean isRunning() {
        return host.filter(Host::isRunning).isPresent();
    }

    Group group() {
        return group;
    }

    Host running() {
        return host.filter(Host::isRunning).orElseThrow(() -> new Refusal("not running"));
    }

    void subscribe(Table action) {
        Table interest = new Table().put("topics", action.texts("topics")).put("pattern", action.text("pattern", ""));
        settings = settings.with(interest);
        if (isRunning()) {
            running().ask(interest.with(Table.message("subscribe")));
        }
    }

    /** Returns whether it had to stop for that, and must be started again. */
    boolean configure(Table changes) {
        Set<String> changed =
                changes.node().propertyStream().map(Map.Entry::getKey).collect(Collectors.toSet());
        settings = settings.with(changes);
        if (!isRunning()) {
            return false;
        }
        boolean restarts = !LIVE.containsAll(changed);
        running()
                .ask(
                        restarts
                                ? Table.message("stop").put("leave", !Collections.disjoint(MEMBERSHIP, changed))
                                : changes.with(Table.message("configure")));
        return restarts;
    }

    /** What its running process last said: its member id, its generation and its position in each partition. */
    Table standing() {
        return isRunning() ? standing : new Table();
    }

    List<String> exceptions() {
        return exceptions;
    }

    @Override
    public void close() {
        hosts.forEach(Host::close);
    }

    private void hear(Table event) {
        switch (event.verb()) {
            case "standing" -> standing = event;
            case "exception" -> exceptions.add(event.text("name"));
            case "processed" -> group.noteProcessed(event);
            default -> throw new IllegalArgumentException(event.toString());
        }
    }
}
