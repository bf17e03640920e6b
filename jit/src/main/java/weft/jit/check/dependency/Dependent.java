package weft.jit.check.dependency;

import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.check.scope.LookupListener;
import weft.jit.check.scope.Namespace;
import weft.jit.check.scope.Scope;
import weft.jit.check.scope.Symbol;
import weft.jit.escape.Escapes;
import weft.jit.tree.Body;
import weft.jit.tree.Program;
import weft.jit.types.Routine;

/** Something that a session has checked or computed, with the facts that it relied on. */
public final class Dependent implements LookupListener {
    public sealed interface Subject {}

    /** The signature of a free function, or the fields and method signatures of a type. */
    public record Declaration(Namespace namespace, String name) implements Subject {}

    /** @param namespace null for one that is declared in a block */
    public record Constant(Symbol.Constant symbol, @Nullable Namespace namespace) implements Subject {}

    /** The body of a routine. A closure's comes with the means to check it apart from the function around it. */
    public record Code(Routine routine, @Nullable ClosureText lambda) implements Subject {}

    /** The verdict of the rules that need a whole typed tree, such as that no {@code ref} escapes. */
    public record Inspection(Body body) implements Subject {}

    /** A function that cannot be used yet, or whose older entry points cannot yet be redirected to it. */
    public record PendingFunction(Symbol.Function function) implements Subject {}

    record Argument(Routine callee, int index) {}

    final Set<Fact> facts = new LinkedHashSet<>();

    /** The code around a closure, which relies on all that the closure does. */
    final @Nullable Dependent outer;

    public @Nullable Subject subject;

    /** Whether it names a function, a constant or a variable, any of which can be defined again. */
    boolean usesRedefinable;

    /** For a closure that is written as an argument of the library's, the parameter that it goes to. */
    @Nullable
    Argument passedAs;

    private final DependencyGraph graph;

    Dependent(DependencyGraph graph, @Nullable Dependent outer, @Nullable Subject subject) {
        this.graph = graph;
        this.outer = outer;
        this.subject = subject;
    }

    public void relyOn(Fact fact) {
        for (Dependent each = this; each != null; each = each.outer) {
            graph.add(each, fact);
        }
    }

    /** Whose check a scope's look-ups are recorded for, or null if they are not recorded. */
    public static @Nullable Dependent of(Scope scope) {
        return (Dependent) scope.listener();
    }

    public static void relyOn(Scope scope, Fact fact) {
        Dependent dependent = of(scope);
        if (dependent != null) {
            dependent.relyOn(fact);
        }
    }

    @Override
    public void searched(Namespace namespace, String name) {
        relyOn(new Fact.Binding(namespace.qualify(name)));
    }

    @Override
    public void resolved(@Nullable Symbol symbol) {
        switch (symbol) {
            case Symbol.Generic _, Symbol.Alias _, Namespace _, Symbol.Variable _, Symbol.TypeArgument _ -> {
                return;
            }
            case Symbol.Constant constant -> relyOn(new Fact.ConstantValue(constant.value()));
            case Symbol.GlobalVariable variable -> relyOn(new Fact.GlobalContents(variable.global()));
            case null, default -> {}
        }
        for (Dependent each = this; each != null; each = each.outer) {
            each.usesRedefinable = true;
        }
    }

    /** Whether it calls a free function of this name through an entry. */
    public boolean calls(String name) {
        return facts.stream()
                .anyMatch(fact -> fact instanceof Fact.CallTarget(CallKey key)
                        && key.name().equals(name));
    }

    public Dependent outermost() {
        return outer == null ? this : outer.outermost();
    }

    /** Null until it is known, and always if the result of the check is not kept. */
    public @Nullable Subject subject() {
        return subject;
    }

    public void setSubject(Subject subject) {
        this.subject = subject;
    }

    /** Whether this is a closure's, which is part of the code around it. */
    public boolean isNested() {
        return outer != null;
    }

    /** A closure's revision is passed wherever the closure was. */
    public void takeOverFrom(Dependent old) {
        passedAs = old.passedAs;
    }

    /** Whether this is a closure that is gone once the call to which it was passed has ended. */
    public boolean isTemporary(Program program) {
        return passedAs != null && !Escapes.keeps(program, passedAs.callee(), passedAs.index());
    }
}
