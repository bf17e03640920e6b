package weft.jit.syntax.ast;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The annotations that only the library may write. docs/dialect.md says what each means. */
public enum Attribute {
    UNCHECKED(Target.CODE),
    INTERRUPTIBLE(Target.CODE),
    REENTRANT(Target.CODE),
    SYSTEM_STACK(Target.CODE),
    FIBER_STACK(Target.CODE),
    SWITCHES_STACK(Target.FUNCTION),
    NAKED(Target.FUNCTION),
    NORETURN(Target.FUNCTION),
    INTRINSIC(Target.FUNCTION),
    AS_STATEMENT(Target.FUNCTION),
    KEEPS_WIDTH(Target.FUNCTION),
    TAKES_ELEMENTS(Target.FUNCTION),
    OR_GIVEN(Target.FUNCTION),
    DOWNCASTS(Target.FUNCTION),
    APPENDS(Target.FUNCTION),
    PROPERTY(Target.FUNCTION),
    CURSOR(Target.FUNCTION),
    WATCHED(Target.CODE),
    UNWATCHED(Target.CODE),
    SYNCHRONISES(Target.CODE),
    FORKS(Target.FUNCTION),
    RAW(Target.CLASS),
    OPEN(Target.CLASS),
    AT(Target.FIELD),
    EMBEDDED(Target.FIELD),
    FIXED(Target.FIELD),
    EXPORT(Target.SYMBOL);

    /** What kind of declaration bears an annotation. */
    public enum Bearer {
        NAMESPACE,
        CLASS,
        ENUM,
        FUNCTION,
        FIELD,
        /** A constant or a global variable. */
        VALUE
    }

    private enum Target {
        FUNCTION,
        CLASS,
        FIELD,
        /** A function, or else a class, a namespace or a file on behalf of each function in it. */
        CODE,
        /** Whatever Java can refer to by name. */
        SYMBOL
    }

    private final String word = name().toLowerCase(Locale.ROOT);
    private final Target target;

    Attribute(Target target) {
        this.target = target;
    }

    public static @Nullable Attribute spelt(String word) {
        for (Attribute attribute : values()) {
            if (attribute.word.equals(word)) {
                return attribute;
            }
        }
        return null;
    }

    public boolean fits(Bearer bearer) {
        return switch (target) {
            case FUNCTION -> bearer == Bearer.FUNCTION;
            case CLASS -> bearer == Bearer.CLASS;
            case FIELD -> bearer == Bearer.FIELD;
            case CODE -> bearer == Bearer.FUNCTION || bearer == Bearer.CLASS || bearer == Bearer.NAMESPACE;
            case SYMBOL -> bearer == Bearer.FUNCTION || bearer == Bearer.CLASS || bearer == Bearer.VALUE;
        };
    }

    /** The annotation that spells it. One that a program wrote does not count, though a module may have allowed it. */
    public @Nullable Annotation in(List<Annotation> annotations) {
        Annotation found = Annotation.find(annotations, word);
        return found != null && found.name().library() ? found : null;
    }

    public boolean isIn(List<Annotation> annotations) {
        return in(annotations) != null;
    }

    @Override
    public String toString() {
        return word;
    }
}
