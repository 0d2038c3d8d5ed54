package offsetlab.conformance;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;
import org.apache.kafka.clients.consumer.ConsumerConfig;

/** Compiles the programs that the window's Code tab shows, and has the real client check their settings. */
final class Listings {
    private Listings() {}

    static boolean compile(List<Table> listings, Path work) throws IOException {
        Path folder = Files.createDirectories(work.resolve("listings"));
        List<String> arguments = new ArrayList<>(
                List.of("-Xlint:all,-path", "-Werror", "-proc:none", "-encoding", "UTF-8", "-d", folder.toString()));
        for (int i = 0; i < listings.size(); i++) {
            String code = listings.get(i).text("code");
            Path file = Files.createDirectories(folder.resolve("listing" + i)).resolve("Main.java");
            Files.writeString(file, "package listing" + i + "; " + code + settingsOf(code));
            arguments.add(file.toString());
        }
        int status = ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new));
        System.err.printf(
                "%d listings of the Code tab %s%n", listings.size(), status == 0 ? "compile" : "do not compile");
        if (status == 0) {
            checkSettings(folder, listings);
        }
        return status == 0;
    }

    /** The lines that configure the consumer, as a class that can be run without connecting to anything. */
    private static String settingsOf(String code) {
        return code.lines()
                .map(String::strip)
                .dropWhile(line -> !line.startsWith("var props"))
                .takeWhile(line -> !line.startsWith("consumer =") && !line.startsWith("return props"))
                .collect(
                        Collectors.joining("\n", "class Settings { static Properties get() {\n", "\nreturn props; }}"));
    }

    private static void checkSettings(Path folder, List<Table> listings) throws IOException {
        try (var loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
            for (int i = 0; i < listings.size(); i++) {
                var method = loader.loadClass("listing" + i + ".Settings").getDeclaredMethod("get");
                method.setAccessible(true);
                Properties settings = (Properties) method.invoke(null);
                // It throws if the client would refuse to start.
                Class<?> config = listings.get(i).text("code").contains("KafkaShareConsumer")
                        ? Class.forName("org.apache.kafka.clients.consumer.ShareConsumerConfig")
                        : ConsumerConfig.class;
                var constructor = config.getDeclaredConstructor(Properties.class);
                constructor.setAccessible(true);
                constructor.newInstance(settings);
                if (!ConsumerConfig.configNames().containsAll(settings.keySet())) {
                    throw new IllegalStateException("Not all of these are a consumer's settings: " + settings);
                }
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
