package weft.jit.syntax.lexer;

import org.jspecify.annotations.Nullable;

/** Text that is no token. It becomes the value of a malformed token, and an error only if the parser gets there. */
public final class Malformed extends Exception {
    private static final long serialVersionUID = 1L;

    public final int start;
    public final int end;
    public final String problem;
    public final @Nullable String help;

    Malformed(int start, int end, String problem, @Nullable String help) {
        super(problem, null, false, false);
        this.start = start;
        this.end = end;
        this.problem = problem;
        this.help = help;
    }

    /** Whether more lines could mend it. */
    public boolean isUnfinished() {
        return problem.equals(Lexer.OPEN_COMMENT) || problem.equals(TextBlock.OPEN);
    }
}
