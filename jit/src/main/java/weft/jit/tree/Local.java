package weft.jit.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.source.Span;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/** A parameter or local variable. What is known about its use is final once its outermost function is checked. */
public final class Local {
    private final String name;
    private final Type type;
    private final boolean ref;
    private final Span span;
    private boolean reassigned;
    private boolean captured;
    private boolean addressed;
    private boolean copy;
    private @Nullable Local lender;
    private String borrower = "";

    public Local(String name, Type type, boolean ref, Span span) {
        this.name = name;
        this.type = type;
        this.ref = ref;
        this.span = span;
    }

    /** A variable that no program can name. */
    public static Local temporary(Type type, Span span) {
        return new Local("", type, false, span);
    }

    /** Adds the step that evaluates a term into a temporary, and answers a term that reads it. */
    public static Term hold(Term value, List<Step> steps) {
        Local local = temporary(value.type(), value.span());
        steps.add(new Step.Declare(local, value, value.span()));
        return local.read(value.span());
    }

    public Term read(Span at) {
        return new Term.Read(new Place.OfLocal(this), at);
    }

    public String name() {
        return name;
    }

    public Type type() {
        return type;
    }

    /** Whether it is a {@code ref} parameter. A closure that captures one copies the address. */
    public boolean ref() {
        return ref;
    }

    public Span span() {
        return span;
    }

    /** Whether it may change after it is declared. An addressed variable may. */
    public boolean reassigned() {
        return reassigned;
    }

    public boolean captured() {
        return captured;
    }

    /** Whether it is passed by {@code ref} or has its address taken. */
    public boolean addressed() {
        return addressed;
    }

    /**
     * Whether this closure can borrow its value, because the variable that it copies keeps that alive for long enough.
     */
    public boolean isBorrowedBy(Routine closure) {
        return lender != null && !lender.reassigned && borrower.equals(closure.symbol());
    }

    /** Says that it copies {@code original}, which outlasts every call of the closure with this symbol. */
    public void markBorrowed(Local original, String closure) {
        lender = original;
        borrower = closure;
    }

    /** Whether it only shows a value that is kept elsewhere, as a loop's variable does. Its parts cannot be changed. */
    public boolean isCopy() {
        return copy;
    }

    public void markCopy() {
        copy = true;
    }

    public void markReassigned() {
        reassigned = true;
    }

    public void markCaptured() {
        captured = true;
    }

    public void markAddressed() {
        addressed = true;
        reassigned = true;
    }

    @Override
    public String toString() {
        return name;
    }
}
