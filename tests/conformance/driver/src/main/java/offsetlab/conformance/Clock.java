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

    private volatile long origin;
    /** The time at which it stands still, if it does. */
    private volatile long heldAt = Long.MAX_VALUE;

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
        return Math.min(System.currentTimeMillis() - origin, heldAt);
    }

    /** Stands still during something that takes no time in the simulator, and seconds on Kafka. */
    void hold(Runnable task) {
        heldAt = now();
        task.run();
        origin = System.currentTimeMillis() - heldAt;
        heldAt = Long.MAX_VALUE;
    }

    Instant instant(long time) {
        return Instant.ofEpochMilli(origin + time);
    }

    void waitFor(long time) {
        while (now() < time) {
            sleep(heldAt == Long.MAX_VALUE ? time - now() : 20);
        }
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
