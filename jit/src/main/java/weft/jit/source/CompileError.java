package weft.jit.source;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The program is wrong. Carries every independent error that was found. */
public final class CompileError extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient List<Diagnostic> diagnostics;

    public CompileError(List<Diagnostic> diagnostics) {
        super(null, null, false, false);
        this.diagnostics = List.copyOf(diagnostics);
    }

    public CompileError(Diagnostic diagnostic) {
        this(List.of(diagnostic));
    }

    public CompileError(Span span, String message) {
        this(new Diagnostic(span, message));
    }

    public CompileError(Span span, String message, @Nullable String help) {
        this(new Diagnostic(span, message).withHelp(help));
    }

    /** An error that follows from one already reported, and so says nothing. */
    public static CompileError alreadyReported() {
        return new CompileError(List.of());
    }

    public List<Diagnostic> diagnostics() {
        return diagnostics;
    }

    /** Every diagnostic, as a user sees it. */
    @Override
    public String getMessage() {
        return Diagnostic.render(lines());
    }

    public List<Diagnostic.Line> lines() {
        List<Diagnostic.Line> lines = new ArrayList<>();
        for (Diagnostic diagnostic : diagnostics) {
            lines.addAll(diagnostic.lines());
        }
        return lines;
    }
}
