package weft.stdlib.concurrency;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weft.jit.source.CompileError;
import weft.jit.syntax.Annotation;
import weft.jit.syntax.Decl;
import weft.jit.syntax.Expr;
import weft.jit.syntax.Name;
import weft.jit.tree.Body;
import weft.jit.tree.Program;
import weft.jit.tree.Term;

/** Reads annotations that name a parameter or a field, such as {@code @crossing(value)}. */
final class Marks {
    private Marks() {}

    static boolean names(@Nullable Annotation annotation, String member) {
        return annotation != null
                && annotation.arguments().stream()
                        .anyMatch(argument -> argument instanceof Expr.Identifier(Name name)
                                && name.text().equals(member));
    }

    /** The arguments, if this is a direct call, for the parameters that the callee's annotation names. */
    static List<Term> arguments(Term term, String word, Program program) {
        if (!(term instanceof Term.Call call) || call.routine().annotation(word) == null) {
            return List.of();
        }
        List<Decl.Parameter> parameters =
                Objects.requireNonNull(program.declaration(call.routine())).parameters();
        int first = call.arguments().size() - parameters.size();
        List<Term> marked = new ArrayList<>();
        for (int i = 0; i < parameters.size(); i++) {
            if (names(call.routine().annotation(word), parameters.get(i).name().text())) {
                marked.add(call.arguments().get(first + i));
            }
        }
        return marked;
    }

    /** Refuses an annotation that names something that its function does not have. */
    static void requireParameters(Body body, String word) {
        Annotation annotation = body.routine().annotation(word);
        for (Expr argument : annotation == null ? List.<Expr>of() : annotation.arguments()) {
            if (body.parameters().stream()
                    .noneMatch(
                            parameter -> parameter.name().equals(argument.span().text()))) {
                throw new CompileError(argument.span(), "@" + word + " must name a parameter of " + body.routine());
            }
        }
    }
}
