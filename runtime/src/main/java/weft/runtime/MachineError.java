package weft.runtime;

/** A machine cannot start, or cannot load some code. The message is for the user. */
public final class MachineError extends RuntimeException {
    private static final long serialVersionUID = 1;

    MachineError(String message) {
        super(message);
    }

    MachineError(RuntimeException cause) {
        super(cause.getMessage(), cause);
    }
}
