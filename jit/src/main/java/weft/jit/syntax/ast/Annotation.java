package weft.jit.syntax.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code @name(arguments)}, or a modifier word such as {@code static}, which has no arguments. */
public record Annotation(Name name, List<Expr> arguments) {
    public static boolean has(List<Annotation> annotations, String name) {
        return find(annotations, name) != null;
    }

    public static @Nullable Annotation find(List<Annotation> annotations, String name) {
        for (Annotation annotation : annotations) {
            if (annotation.name().text().equals(name)) {
                return annotation;
            }
        }
        return null;
    }
}
