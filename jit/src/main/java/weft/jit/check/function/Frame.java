package weft.jit.check.function;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.check.scope.Scope;
import weft.jit.check.scope.Symbol;
import weft.jit.tree.Local;

/** The parameters of one function or closure, and the variables that it captures from the functions around it. */
public final class Frame implements Symbol.Owner {
    private final String symbol;
    private final @Nullable Frame outer;
    private final List<Local> parameters = new ArrayList<>();
    private final Set<Local> captures = new LinkedHashSet<>();

    /** In a closure that captures by copy, its copy of each variable from outside; otherwise null. */
    private @Nullable Map<Local, Local> copies;

    private @Nullable Scope outliving;

    Frame(String symbol, @Nullable Frame outer) {
        this.symbol = symbol;
        this.outer = outer;
    }

    void addParameter(Local local) {
        parameters.add(local);
    }

    public List<Local> parameters() {
        return parameters;
    }

    List<Local> captures() {
        return List.copyOf(captures);
    }

    /**
     * Makes this closure capture read-only copies.
     *
     * @param outliving a scope whose variables outlive every call of the closure, so that their copies are borrowed
     * @return from each variable to its copy, which fills up as the body is checked
     */
    public Map<Local, Local> captureByCopy(@Nullable Scope outliving) {
        this.outliving = outliving;
        copies = new LinkedHashMap<>();
        return copies;
    }

    /** Whether a variable belongs to this function or to one around it. */
    public boolean canReach(Symbol.Variable variable) {
        return variable.owner() == this || (outer != null && outer.canReach(variable));
    }

    /** The variable as this function sees it, captured by each closure between here and its owner. */
    public Local reach(Symbol.Variable variable) {
        if (variable.owner() == this || outer == null) {
            return variable.local();
        }
        Local local = outer.reach(variable);
        if (copies != null) {
            local = copies.computeIfAbsent(local, original -> copyOf(original, variable));
        }
        local.markCaptured();
        captures.add(local);
        return local;
    }

    private Local copyOf(Local original, Symbol.Variable variable) {
        Local copy = new Local(original.name(), original.type(), false, original.span());
        if (outliving != null && outliving.sees(variable) && !original.ref()) {
            copy.markBorrowed(original, symbol);
        }
        return copy;
    }

    public boolean isCopy(Local local) {
        return (copies != null && copies.containsValue(local)) || (outer != null && outer.isCopy(local));
    }
}
