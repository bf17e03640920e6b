package weft.runtime.host;

/** This system cannot run programs as asked. The message is for the user. */
public final class HostError extends RuntimeException {
    private static final long serialVersionUID = 1;

    public HostError(String message) {
        super(message);
    }
}
