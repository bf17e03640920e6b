package weft.jit.types;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A top-level variable. */
public final class Global {
    /** What a cell can hold before any code runs. */
    public sealed interface Initial {
        record Bits(long bits) implements Initial {}

        record Text(String value) implements Initial {}

        /** A variant with no payload. */
        record Variant(EnumType.Variant variant) implements Initial {}
    }

    private final String symbol;
    private final Type type;
    private Initial initial;
    private boolean declaredByProgram;
    private boolean needsCell;
    private boolean reassigned;
    private @Nullable Global flag;
    private Predicate<Routine> early = _ -> false;

    public Global(String symbol, Type type, long initialBits) {
        this.symbol = symbol;
        this.type = type;
        this.initial = new Initial.Bits(initialBits);
    }

    public String symbol() {
        return symbol;
    }

    public Type type() {
        return type;
    }

    /** False for the library's, and for those that the compiler and modules keep for themselves. */
    public boolean declaredByProgram() {
        return declaredByProgram;
    }

    public void markDeclaredByProgram() {
        declaredByProgram = true;
    }

    public Initial initial() {
        return initial;
    }

    public void startAs(Initial value) {
        initial = value;
    }

    /** The flag that says whether it has a value yet, or null if it must have one whenever this routine runs. */
    public @Nullable Global flagFor(Routine routine) {
        return early.test(routine) ? flag : null;
    }

    /** Names the routines that may run before it has a value, and returns the flag that they test and set. */
    public Global guardIn(Predicate<Routine> routines) {
        early = routines;
        if (flag == null) {
            flag = new Global("$initialised." + symbol, Primitive.BOOL, 0);
            flag.requireCell();
        }
        return flag;
    }

    /** Code that is compiled from now on can rely on its having a value. */
    public void markInitialised() {
        early = _ -> false;
    }

    /** False if only a script's top-level code names it, and never by address: it can then be a local there. */
    public boolean needsCell() {
        return needsCell;
    }

    public void requireCell() {
        needsCell = true;
    }

    /** False if only its declaration ever stores to it. What it holds then lives as long as the program. */
    public boolean reassigned() {
        return reassigned;
    }

    public void markReassigned() {
        reassigned = true;
    }

    @Override
    public String toString() {
        return Symbols.display(symbol);
    }
}
