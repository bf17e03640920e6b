package weft.jit.check;

import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.tree.Body;
import weft.jit.types.Routine;

/** Something that was worked out in a session, with the facts that it relied on. */
final class Dependent {
    sealed interface Subject {}

    /** The signature of a free function, or the fields and method signatures of a type. */
    record Declaration(Namespace namespace, String name) implements Subject {}

    /** @param namespace null for one that is declared in a block */
    record Constant(Symbol.Constant symbol, @Nullable Namespace namespace) implements Subject {}

    /** The body of a routine. A closure's comes with the means to check it apart from the function around it. */
    record Code(Routine routine, Closures.@Nullable Lambda lambda) implements Subject {}

    /** The verdict of the rules that need a whole typed tree, such as that no {@code ref} escapes. */
    record Inspection(Body body) implements Subject {}

    /** A function that cannot be used yet, or whose earlier entries cannot yet lead to it. */
    record Unfinished(Symbol.Function function) implements Subject {}

    record Argument(Routine callee, int index) {}

    final Set<Fact> facts = new LinkedHashSet<>();

    /** The code around a closure, which relies on all that the closure does. */
    final @Nullable Dependent outer;

    /** Null until it is known, and for good if nothing is kept of the check. */
    @Nullable
    Subject subject;

    /** Whether it names a function, a constant or a variable, any of which can be defined again. */
    boolean usesRedefinable;

    /** For a closure that is written as an argument of the library's, the parameter that it goes to. */
    @Nullable
    Argument passedAs;

    private final Reliances reliances;

    Dependent(Reliances reliances, @Nullable Dependent outer, @Nullable Subject subject) {
        this.reliances = reliances;
        this.outer = outer;
        this.subject = subject;
    }

    void relyOn(Fact fact) {
        for (Dependent each = this; each != null; each = each.outer) {
            reliances.add(each, fact);
        }
    }

    /** Notes what a name turned out to stand for: null if nothing. */
    void use(@Nullable Symbol symbol) {
        switch (symbol) {
            case Symbol.Generic _, Namespace _, Symbol.Variable _, Symbol.TypeArgument _ -> {
                return;
            }
            case Symbol.Constant constant -> relyOn(new Fact.Value(constant.value()));
            case Symbol.GlobalVariable variable -> relyOn(new Fact.Held(variable.global()));
            case null, default -> {}
        }
        for (Dependent each = this; each != null; each = each.outer) {
            each.usesRedefinable = true;
        }
    }

    /** Whether it calls a free function of this name through an entry. */
    boolean calls(String name) {
        return facts.stream()
                .anyMatch(fact -> fact instanceof Fact.Reaches(Entries.Key key)
                        && key.name().equals(name));
    }

    Dependent outermost() {
        return outer == null ? this : outer.outermost();
    }
}
