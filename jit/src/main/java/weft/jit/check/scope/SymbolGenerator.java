package weft.jit.check.scope;

import java.util.HashMap;
import java.util.Map;
import weft.jit.types.Symbols;

/**
 * Makes the symbols of declarations. A program's are numbered, since it may declare a name again, or one that the
 * library has.
 */
public final class SymbolGenerator {
    private final Map<String, Integer> generations = new HashMap<>();

    public String newSymbol(Namespace namespace, String name) {
        String qualified = namespace.qualify(name);
        return namespace.library
                ? qualified
                : Symbols.generation(qualified, generations.merge(qualified, 1, Integer::sum));
    }
}
