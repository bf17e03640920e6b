package weft.jit.syntax.parser;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.source.CompileError;
import weft.jit.source.Diagnostic;
import weft.jit.source.Source;
import weft.jit.source.SourceLoader;
import weft.jit.source.Span;

/** What one run of the parser shares across its included files and expansions: the errors so far, and the limits. */
final class ParseState {
    /** Statements, operands and types each count, so a level of a program's nesting may cost several. */
    static final int DEEPEST_NESTING = 1000;

    /** The most tokens that expansions may add to a program. */
    static final int LARGEST_EXPANSION = 1_000_000;

    private static final int MOST_ERRORS = 20;

    final Grammar grammar;
    final Source root;

    /** Null where included files are not wanted. */
    final @Nullable SourceLoader loader;

    /** The size in tokens of the trees made so far, a hole's tree counting once for each use. */
    long size;

    /** How much of {@link #size} comes from expansions and not from the text. */
    long expanded;

    int depth;

    /** Whether the text ended inside a construct, so that the prompt should ask for more lines. */
    boolean incomplete;

    /** Whether a malformed string took the rest of its line, and with it a brace that would have closed a block. */
    boolean stringSwallowedBrace;

    private final List<Diagnostic> errors = new ArrayList<>();
    private boolean aborted;

    ParseState(Grammar grammar, Source root, @Nullable SourceLoader loader) {
        this.grammar = grammar;
        this.root = root;
        this.loader = loader;
    }

    void report(CompileError error) {
        for (Diagnostic diagnostic : error.diagnostics()) {
            if (errors.isEmpty() || !errors.getLast().span().equals(diagnostic.span())) {
                errors.add(diagnostic);
            }
        }
        aborted |= errors.size() >= MOST_ERRORS;
    }

    /** Ends the run with this error, because all that follows would only repeat it. */
    CompileError abort(CompileError error) {
        aborted = true;
        return error;
    }

    CompileError tooDeep(Span at) {
        return abort(
                new CompileError(at, "this is nested too deeply", "move the inner part to a function or a variable"));
    }

    boolean aborted() {
        return aborted;
    }

    boolean failed() {
        return !errors.isEmpty();
    }

    /** Throws all the errors, if there are any. */
    void finish() {
        if (failed()) {
            throw new CompileError(errors);
        }
    }
}
