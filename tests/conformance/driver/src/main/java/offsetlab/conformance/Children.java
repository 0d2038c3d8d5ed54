package offsetlab.conformance;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts the driver's other processes. Each ends when its standard input does, so none outlives the driver. */
record Children(Path logs, Path librdkafkaClient) {
    Process java(Class<?> main, String logName, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx1g",
                "-Dorg.slf4j.simpleLogger.showDateTime=true",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        command.addAll(List.of(arguments));
        return start(command, logName);
    }

    Process librdkafka() {
        return start(List.of(librdkafkaClient.toString()), "librdkafka");
    }

    static void kill(Process process) {
        process.destroyForcibly().onExit().join();
    }

    private Process start(List<String> command, String logName) {
        try {
            return new ProcessBuilder(command)
                    .redirectError(ProcessBuilder.Redirect.appendTo(
                            logs.resolve(logName + ".log").toFile()))
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
