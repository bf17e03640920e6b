package weft.runtime.link;

/** A unit cannot be loaded, and nothing has changed. The message is for the user. */
public final class LinkError extends RuntimeException {
    private static final long serialVersionUID = 1;

    LinkError(String message) {
        super(message);
    }
}
