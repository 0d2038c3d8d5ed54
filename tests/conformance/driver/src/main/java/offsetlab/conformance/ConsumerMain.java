package offsetlab.conformance;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;

/**
 * Runs one consumer after another, as it is told in messages. As a process it reads them from standard input and
 * answers on standard output, one JSON object to a line.
 */
final class ConsumerMain {
    private ConsumerMain() {}

    public static void main(String[] arguments) {
        BlockingQueue<Table> commands = new LinkedBlockingQueue<>();
        Futures.start(() -> serve(commands, System.out::println)).whenComplete((nothing, failure) -> {
            if (failure != null) {
                failure.printStackTrace();
            }
            Runtime.getRuntime().halt(1);
        });
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
                .lines()
                .map(Table::parse)
                .forEach(commands::add);
        Runtime.getRuntime().halt(0);
    }

    static void serve(BlockingQueue<Table> commands, Consumer<Table> events) {
        try {
            for (Table command = commands.take(); !command.verb().equals("quit"); command = commands.take()) {
                if (command.verb().equals("start") && command.has("type")) {
                    new ShareLoop(command, commands, events).run();
                } else if (command.verb().equals("start")) {
                    new PollLoop(command, commands, events).run();
                } else {
                    events.accept(Table.message("done").put("refused", "not running"));
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
