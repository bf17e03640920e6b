package weft.jit.check.program;

import java.util.List;
import weft.jit.escape.Escapes;
import weft.jit.hooks.TreePass;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.tree.Body;
import weft.jit.tree.Local;
import weft.jit.tree.Program;
import weft.jit.tree.Walk;

/** The rules that need a function's whole typed tree: the modules' passes, and that no {@code ref} parameter escapes. */
public final class TreeRules {

    private final List<TreePass> passes;

    public TreeRules(List<TreePass> passes) {
        this.passes = passes;
    }

    void apply(Body body, Program program) {
        for (TreePass pass : passes) {
            pass.run(body, program);
        }
        Walk.bodies(body, inner -> {
            for (Local parameter : inner.parameters()) {
                Span escape =
                        parameter.ref() && parameter.captured() ? Escapes.ofCapture(program, inner, parameter) : null;
                if (escape != null) {
                    throw new CompileError(
                            escape,
                            "a closure that outlives the call cannot use the ref parameter " + parameter.name(),
                            "copy it into a variable first");
                }
            }
        });
    }
}
