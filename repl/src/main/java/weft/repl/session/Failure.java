package weft.repl.session;

/** Ends a request to a session early, with the result to report. The session is as it was. */
public final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Result result;

    public Failure(Result result) {
        super(result.message(), null, false, false);
        this.result = result;
    }

    public static Failure refused(String reason) {
        return new Failure(new Result.Refused(reason));
    }

    /** A fault of Weft's own. It is described in one line, with no Java stack trace unless WEFT_DEBUG is set. */
    public static Failure internal(String part, Throwable cause) {
        StringBuilder text = new StringBuilder(
                "weft: internal " + part + " error: " + cause.getClass().getSimpleName());
        if (System.getenv("WEFT_DEBUG") != null) {
            for (Throwable link = cause; link != null; link = link.getCause()) {
                text.append('\n').append(link);
                for (StackTraceElement frame : link.getStackTrace()) {
                    text.append("\n    at ").append(frame);
                }
            }
        } else if (cause.getMessage() != null) {
            text.append(": ")
                    .append(cause.getMessage().lines().findFirst().orElse("").replace("java.lang.", ""));
        }
        text.append("\n  This is a fault in Weft, not in your program. WEFT_DEBUG=1 shows where it is.\n");
        return new Failure(new Result.Rejected(text.toString()));
    }

    public Result result() {
        return result;
    }
}
