package weft.jit.types;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.LibraryName;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Annotation;
import weft.jit.syntax.ast.Attribute;
import weft.jit.syntax.ast.Expr;

/** A function, method or closure body with its types fixed. Two routines are the same only if they are one object. */
public final class Routine {
    /** What the compiler must know of a routine beyond its signature. */
    public enum Trait {
        /** Written in the runtime or the library. */
        LIBRARY,
        /** Takes its closure object before its parameters. */
        CLOSURE,
        /** In a session, a later input may redirect its calls, so it is never inlined. */
        PATCHABLE,
        /** Only passes a call on, and so has no place in backtraces. */
        FORWARDS,
        /** Runs the top-level statements of a script or an input. */
        ENTRY,
        /** Makes an object, sets its fields and calls {@code init}. */
        CONSTRUCTOR,
        /** Emits instruction words. */
        WORDS,
        EXTERN("extern"),
        INTRINSIC(Attribute.INTRINSIC),
        UNCHECKED(Attribute.UNCHECKED),
        INLINE("inline"),
        NOINLINE("noinline"),
        COLD("cold"),
        NORETURN(Attribute.NORETURN),
        NAKED(Attribute.NAKED),
        /** Runs only on the system stack. {@code StackRules} checks this trait and the next two. */
        SYSTEM_STACK(Attribute.SYSTEM_STACK),
        /** Suspends or unwinds the running fiber, so it never runs on the system stack. */
        FIBER_STACK(Attribute.FIBER_STACK),
        /** Runs on the system stack the code whose address it is given, or that its instruction words call. */
        SWITCHES_STACK(Attribute.SWITCHES_STACK),
        /** A library function inside which the cycle collector may run the program's code, as in the program itself. */
        REENTRANT(Attribute.REENTRANT),
        INTERRUPTIBLE(Attribute.INTERRUPTIBLE);

        private static final Map<String, Trait> BY_ANNOTATION = byAnnotation();

        /** Null for a trait that only the compiler sets. */
        private final @Nullable String annotation;

        Trait() {
            this.annotation = null;
        }

        Trait(String annotation) {
            this.annotation = annotation;
        }

        Trait(Attribute attribute) {
            this(attribute.toString());
        }

        /** The trait that an annotation of this name sets, if any. */
        public static @Nullable Trait setBy(String annotation) {
            return BY_ANNOTATION.get(annotation);
        }

        private static Map<String, Trait> byAnnotation() {
            Map<String, Trait> all = new HashMap<>();
            for (Trait trait : values()) {
                if (trait.annotation != null) {
                    all.put(trait.annotation, trait);
                }
            }
            return all;
        }
    }

    private final String symbol;
    private final String name;
    private final FunctionType type;
    private final List<Type> typeArguments;
    private final Set<Trait> traits;
    private final List<Annotation> annotations;
    private final Span span;
    private @Nullable Type owner;
    private @Nullable String expandedIn;

    public Routine(
            String symbol,
            String name,
            FunctionType type,
            List<Type> typeArguments,
            Set<Trait> traits,
            List<Annotation> annotations,
            Span span) {
        this.symbol = symbol;
        this.name = name;
        this.type = type;
        this.typeArguments = typeArguments;
        this.traits = traits;
        this.annotations = annotations;
        this.span = span;
    }

    public String symbol() {
        return symbol;
    }

    /** The symbol of the function that a user would say its code is in. */
    public String shownSymbol() {
        return expandedIn == null ? symbol : expandedIn;
    }

    /** Notes that a module's template wrote this closure, which to the user is part of the function around it. */
    public void markExpandedIn(String function) {
        expandedIn = function;
    }

    public boolean isExpanded() {
        return expandedIn != null;
    }

    public void markMethodOf(Type type) {
        owner = type;
    }

    /** Whether it is a method, static or not, of that class of the library, with any type arguments. */
    public boolean isMethodOf(LibraryName.OfClass declaration) {
        return owner != null && owner.isInstanceOf(declaration);
    }

    /** Its bare name as declared: an intrinsic's name, or an extern's C symbol. */
    public String name() {
        return name;
    }

    /** Its signature. A method's first parameter is {@code self}. */
    public FunctionType type() {
        return type;
    }

    /** The arguments of its own type parameters. */
    public List<Type> typeArguments() {
        return typeArguments;
    }

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }

    /** Only checking its body shows whether it emits instruction words. */
    public void markWords() {
        traits.add(Trait.WORDS);
    }

    /** Only checking a method's or a closure's body shows whether it uses anything that can be redefined. */
    public void markPatchable() {
        traits.add(Trait.PATCHABLE);
    }

    /** A routine to take this one's place in a session, with the same text. */
    public Routine revised(String newSymbol) {
        Set<Trait> same = EnumSet.of(Trait.PATCHABLE);
        same.addAll(traits);
        Routine revision = new Routine(newSymbol, name, type, typeArguments, same, annotations, span);
        revision.owner = owner;
        revision.expandedIn = expandedIn;
        return revision;
    }

    /** The library that an extern names, or empty. */
    public String foreignLibrary() {
        Annotation extern = annotation("extern");
        return extern != null
                        && !extern.arguments().isEmpty()
                        && extern.arguments().getFirst() instanceof Expr.Text text
                ? text.value()
                : "";
    }

    /** An annotation with its arguments as written, such as {@code extern} or a module's. */
    public @Nullable Annotation annotation(String word) {
        return Annotation.find(annotations, word);
    }

    /** Whether it bears an attribute, or a class, a namespace or a file around it does. */
    public boolean has(Attribute attribute) {
        return attribute.isIn(annotations);
    }

    public @Nullable Annotation annotation(Attribute attribute) {
        return attribute.in(annotations);
    }

    public Span span() {
        return span;
    }

    @Override
    public String toString() {
        return Symbols.display(symbol);
    }
}
