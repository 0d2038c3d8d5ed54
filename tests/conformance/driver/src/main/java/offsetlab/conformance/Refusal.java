package offsetlab.conformance;

/** An action cannot be carried out. It changes nothing, and the play goes on. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    Refusal(String reason) {
        super(reason);
    }

    static void unless(boolean condition, String reason) {
        if (!condition) {
            throw new Refusal(reason);
        }
    }
}
