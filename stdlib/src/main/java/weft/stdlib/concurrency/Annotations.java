package weft.stdlib.concurrency;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weft.jit.source.CompileError;
import weft.jit.syntax.ast.Annotation;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.tree.Body;
import weft.jit.tree.Program;
import weft.jit.tree.Term;
import weft.jit.types.ClassType;
import weft.jit.types.Routine;

/** Reads annotations that name a parameter or a field, such as {@code @crossing(value)}. */
final class Annotations {
    private Annotations() {}

    static boolean names(@Nullable Annotation annotation, String member) {
        return annotation != null
                && annotation.arguments().stream()
                        .anyMatch(argument -> argument instanceof Expr.Identifier(Name name)
                                && name.text().equals(member));
    }

    /** The arguments, if this is a call, for the parameters that the annotation of any possible callee names. */
    static List<Term> arguments(Term term, String word, Program program) {
        if (term instanceof Term.Call call) {
            return marked(call.routine(), call.arguments(), word, program);
        }
        List<Term> marked = new ArrayList<>();
        if (term instanceof Term.Dispatch call) {
            for (ClassType type : call.owner().descendants()) {
                marked.addAll(marked(call.target(type, program), call.arguments(), word, program));
            }
        }
        return marked;
    }

    private static List<Term> marked(Routine callee, List<Term> arguments, String word, Program program) {
        if (callee.annotation(word) == null) {
            return List.of();
        }
        List<Decl.Parameter> parameters =
                Objects.requireNonNull(program.declaration(callee)).parameters();
        int first = arguments.size() - parameters.size();
        List<Term> marked = new ArrayList<>();
        for (int i = 0; i < parameters.size(); i++) {
            if (marks(callee, word, parameters.get(i).name().text(), program)) {
                marked.add(arguments.get(first + i));
            }
        }
        return marked;
    }

    /** Whether any of a routine's annotations with this word names the parameter. */
    static boolean marks(Routine routine, String word, String parameter, Program program) {
        Decl.Function declared = program.declaration(routine);
        return declared != null
                && declared.annotations().stream()
                        .anyMatch(each -> each.name().text().equals(word) && names(each, parameter));
    }

    /** The methods of a class that may be called indirectly: through a table, or by the runtime. */
    static List<Routine> indirectlyCalledMethods(ClassType type, Program program) {
        Program.VirtualTables virtualTables = program.virtualTables(type);
        List<Routine> methods = new ArrayList<>(virtualTables.virtuals());
        virtualTables.interfaces().forEach(methods::addAll);
        Stream.of(virtualTables.dispose(), virtualTables.toStr())
                .filter(Objects::nonNull)
                .forEach(methods::add);
        return methods;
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
