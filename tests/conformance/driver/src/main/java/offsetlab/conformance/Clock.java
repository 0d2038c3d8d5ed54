package offsetlab.conformance;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;

/** A scenario's time, in milliseconds. */
final class Clock {
    /** Less than the time from a report to the next action. */
    private static final long MOST_LATENESS = 250;

    private final long origin;
    private final AtomicLong lateness = new AtomicLong();

    /** Time 0 is given in milliseconds since the epoch, like a record's timestamp. */
    Clock(long origin) {
        this.origin = origin;
    }

    static void sleep(long millis) {
        new CompletableFuture<Void>()
                .completeOnTimeout(null, millis, TimeUnit.MILLISECONDS)
                .join();
    }

    static void await(String what, BooleanSupplier condition) {
        long deadline = System.currentTimeMillis() + Duration.ofMinutes(2).toMillis();
        while (!condition.getAsBoolean()) {
            if (System.currentTimeMillis() > deadline) {
                throw new IllegalStateException("Gave up waiting for " + what);
            }
            sleep(20);
        }
    }

    long now() {
        return System.currentTimeMillis() - origin;
    }

    Instant instant(long time) {
        return Instant.ofEpochMilli(origin + time);
    }

    void waitFor(long time) {
        sleep(time - now());
        noteDone(time);
    }

    void noteDone(long due) {
        lateness.accumulateAndGet(now() - due, Math::max);
    }

    /** Whether the machine was too busy to keep time, so that the play shows nothing about Kafka. */
    boolean fellBehind() {
        return lateness.get() > MOST_LATENESS;
    }
}
