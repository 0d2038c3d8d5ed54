package offsetlab.conformance;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;

/** Compiles the Java that the window's Code tab shows, against the real client. */
final class Listings {
    private Listings() {}

    static boolean compile(List<Table> listings, Path work) throws IOException {
        StringBuilder source = new StringBuilder("""
                package offsetlab.conformance;
                import java.util.*;
                import org.apache.kafka.clients.consumer.*;
                import org.apache.kafka.common.*;
                import org.apache.kafka.common.errors.*;
                abstract class Shown extends Application {
                """);
        for (int i = 0; i < listings.size(); i++) {
            source.append(
                    "void listing%d() {%n%s%n}%n".formatted(i, listings.get(i).text("code")));
        }
        Path file = Files.writeString(work.resolve("Shown.java"), source.append("}\n"));
        int status = ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        null,
                        null,
                        "-Xlint:all,-path",
                        "-Werror",
                        "-proc:none",
                        "-encoding",
                        "UTF-8",
                        "-d",
                        work.toString(),
                        file.toString());
        System.err.printf(
                "%d listings of the Code tab %s%n", listings.size(), status == 0 ? "compile" : "do not compile");
        return status == 0;
    }
}
