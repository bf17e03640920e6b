package weft.jit.opt.ownership;

import java.util.Locale;

/** Every reason for which the optimiser removes a count. The manual has a table of them, with examples. */
public enum Rule {
    PARAMETER("the caller keeps it alive"),
    OTHER_COUNT("the function holds another count until after the release"),
    MOVED("the count that the function had already moves into the slot"),
    NOTHING_FREED("it is only read, and nothing is freed before the release"),
    LOAN("the runtime lends it, since it is only used and let go"),
    NO_COUNT("it is null or a constant"),
    NO_OBJECT("the object never escapes, and is replaced by its fields");

    private final String reason;

    Rule(String reason) {
        this.reason = reason;
    }

    /** Its name in remarks and in the manual. */
    public String word() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    String reason() {
        return reason;
    }
}
